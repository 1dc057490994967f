"""Read a finished game."""

from collections import defaultdict
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from ttm_editor.engine import events as ev
from ttm_editor.engine.game import Game
from ttm_editor.engine.table import ESCAPED, UNSEEN, Table
from ttm_editor.model.grid import Cell

PlaceKind = Literal["seat", "turn_order", "start"]
Place = tuple[PlaceKind, int | Cell]
"""A way of telling a game's players apart, and one of them: a number counted from 1, or a start block."""

Standing = tuple[bool, int]
"""Whether a player won, and how many did."""

Sightings = defaultdict[str, list[Any]]
"""Things seen in games, by kind. Lists are far quicker to count in one go than item by item."""

_ROUTINE = frozenset({ev.TurnBegan, ev.Rolled, ev.Hunted, ev.TrapLaid, ev.StartTaken, ev.RolledForFirst})


class Outcome(NamedTuple):
    """One game in numbers."""

    players: int
    escaped: int
    winners: int
    score: int
    margin: int
    """By how much the best score beat the next best of those who escaped."""
    rounds: int
    catches: int
    empty_catches: int
    big_taken: bool
    big_out: bool
    lead_changes: int
    standings: dict[Place, Standing]


def read_game(game: Game, seen: Sightings) -> Outcome:
    """Sum a game up, and add to `seen` where and when things happened in it."""
    table, footfall, deeds = game.table, seen["footfall"], []
    walked, routine = ev.Walked, _ROUTINE
    for event in game.events:
        if type(event) is walked:
            footfall += event.path
        elif type(event) not in routine:
            deeds.append(event)
    catches = [deed for deed in deeds if type(deed) is ev.Caught]
    hauls = [(catch.monster, catch.big or catch.treasures > 0) for catch in catches]
    escaped = [player for player in table.players if player.status == ESCAPED]
    scores = sorted(map(table.wealth, escaped))
    seen["hauls"] += hauls
    seen["catches"] += [catch.at for catch in catches]
    seen["traps"] += [deed.at for deed in deeds if type(deed) is ev.TrapSprung]
    seen["unflipped"] += [spot for spot, showing in table.cards.items() if showing == UNSEEN]
    seen["scores"] += scores
    leaders, big_taken = _follow(deeds, table, seen["leaving"])
    runner_up, score = [0, 0, *scores][-2:]
    return Outcome(
        players=len(table.players),
        escaped=len(escaped),
        winners=len(table.winners),
        score=score,
        margin=score - runner_up,
        rounds=table.round,
        catches=len(catches),
        empty_catches=[took for _, took in hauls].count(False),
        big_taken=big_taken,
        big_out=any(player.big for player in escaped),
        lead_changes=sum([before != after for before, after in pairwise(leaders)]),
        standings=_standings(table),
    )


def _follow(deeds: list[ev.Event], table: Table, leaving: list[int]) -> tuple[list[int], bool]:
    """The leaders in turn, and whether the big treasure was taken. Notes the round of each escape.

    A leader is the one wealthiest player at the end of a round and, at the last, the one winner.
    """
    worth, wealth = table.rules.big_treasure_value, [0] * len(table.players)
    leaders, round_now, big_taken = [], 0, False
    for deed in deeds:
        if type(deed) is ev.RoundBegan:
            round_now = deed.round
            if wealth.count(most := max(wealth)) == 1:
                leaders.append(wealth.index(most))
        elif type(deed) is ev.FoundTreasure:
            wealth[deed.seat] += 1
        elif type(deed) is ev.Caught:
            wealth[deed.seat] = 0
        elif type(deed) is ev.Escaped:
            leaving.append(round_now)
        elif type(deed) is ev.Took:
            wealth[deed.seat] += deed.treasures + worth * deed.big
            big_taken |= deed.big
        elif type(deed) is ev.Dropped:
            wealth[deed.seat] -= worth if deed.big else 1
        elif type(deed) is ev.Gave:
            card = worth if deed.big else 1
            wealth[deed.seat] -= card
            wealth[deed.to] += card
    if len(table.winners) == 1:
        leaders += table.winners
    return leaders, big_taken


def _standings(table: Table) -> dict[Place, Standing]:
    places: dict[Place, Standing] = {}
    for seat, player in enumerate(table.players):
        turn = (seat - table.first) % len(table.players)
        standing = seat in table.winners, len(table.winners)
        places["seat", seat + 1] = places["turn_order", turn + 1] = standing
        places["start", table.dungeon.cell(player.start)] = standing
    return places
