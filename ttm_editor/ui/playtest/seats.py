"""Who sits at the table, and a new game for them."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ttm_editor.bots.roster import BOTS
from ttm_editor.engine.luck import shuffled_deal
from ttm_editor.engine.record import Record
from ttm_editor.engine.setup import require_seats
from ttm_editor.engine.story import SEAT_NAMES
from ttm_editor.model.board import MIN_PLAYERS, Board
from ttm_editor.render.user_text import one_line

LONGEST_NAME = 24
SETTING = "playtest/seats"

_SEEDS = 1_000_000
"""Few enough that a seed is easy to note down."""


class Seat(NamedTuple):
    name: str
    bot: str | None = None
    """None for a person."""


def kind_of(bot: str | None) -> str:
    return f"{bot.capitalize()} bot" if bot else "Person"


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def tidy_name(name: str, seat: int) -> str:
    """One short line; the pawn's colour if that leaves nothing."""
    return one_line(name, LONGEST_NAME) or SEAT_NAMES[seat]


def known_bot(name: str | None) -> str | None:
    """The bot of that name, in any case. A file may name one that only a later release has."""
    return name.lower() if name and name.lower() in BOTS else None


def seats_of(record: Record) -> list[Seat]:
    """A person stands in for a bot that is not known."""
    names, bots = record.names or SEAT_NAMES, record.bots or (None,) * record.players
    return [Seat(tidy_name(names[seat], seat), known_bot(bots[seat])) for seat in range(record.players)]


def seated(record: Record, seats: Sequence[Seat]) -> Record:
    bots = tuple(seat.bot for seat in seats)
    return replace(record, names=tuple(seat.name for seat in seats), bots=bots if any(bots) else ())


def recalled(remembered: Sequence[object], board: Board) -> list[Seat]:
    """As many of the seats in the settings as the board has room for; failing those, its usual people."""
    seats: list[Seat] = []
    for entry in remembered[: board.most_players]:
        match entry:
            case [str(name), str() | None as bot]:
                seats.append(Seat(tidy_name(name, len(seats)), known_bot(bot)))
    return seats if len(seats) >= MIN_PLAYERS else [Seat(name) for name in SEAT_NAMES[: board.usual_players]]


def new_game(board: Board, seats: Sequence[Seat], seed: int) -> Record:
    """Raises InputError if the board is a draft, or has too few start blocks."""
    require_seats(board, len(seats))
    return seated(Record(board, len(seats), shuffled_deal(board, seed), seed=seed), seats)
