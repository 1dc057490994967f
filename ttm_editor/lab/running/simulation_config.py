"""A board, its bots and a seed: they define a numbered series of games, each playable on its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from ttm_editor.board.board import Board
from ttm_editor.bots.play_game import play_from_seed
from ttm_editor.bots.registry import DEFAULT_BOT, make_bots
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.playable_board import playable, require_seats
from ttm_editor.engine.recording.deal import shuffled_deal
from ttm_editor.engine.recording.record import Record
from ttm_editor.engine.rng import RandomStream
from ttm_editor.errors import InputError
from ttm_editor.rules.rules import Rules
from ttm_editor.text_format import pluralise

DEFAULT_SEED = 1
MAX_GAMES = 10**9


@dataclass(frozen=True)
class SimulationConfig:
    board: Board
    bots: tuple[str, ...]
    seed: int = DEFAULT_SEED

    @classmethod
    def create(
        cls,
        board: Board,
        players: int | None = None,
        bots: str | Sequence[str] = DEFAULT_BOT,
        seed: int = DEFAULT_SEED,
    ) -> Self:
        """`bots` names one for all seats, or one for each. Raises InputError if the game cannot be played."""
        names = (bots,) if isinstance(bots, str) else tuple(bots)
        if players is None:
            players = len(names) if len(names) > 1 else board.default_players
        require_seats(board, players)
        if len(names) not in (1, players):
            named = pluralise(len(names), "bot")
            raise InputError(
                f"Name one bot for all seats, or one for each: not {named} for {players} players."
            )
        make_bots(names)
        return cls(board, names * (players // len(names)), seed)

    @property
    def players(self) -> int:
        return len(self.bots)

    def with_rules(self, rules: Rules) -> Self:
        return replace(self, board=replace(self.board, rules=rules))

    def game_seed(self, number: int) -> int:
        stream = RandomStream(self.seed, f"game {number}")
        return (stream.number(0) << 16) ^ stream.number(1)

    def play(self, numbers: Iterable[int], listener: Listener) -> None:
        board, bots = playable(self.board), make_bots(self.bots)
        for number in numbers:
            play_from_seed(board, bots, self.game_seed(number), listener, is_recorded=False)

    def record(self, number: int, listener: Listener | None = None) -> Record:
        """Play one game, and keep its moves and dice."""
        seed = self.game_seed(number)
        game = play_from_seed(playable(self.board), make_bots(self.bots), seed, listener or Listener())
        record = Record(self.board, self.players, shuffled_deal(self.board, seed), bots=self.bots, seed=seed)
        return record.brought_up_to(game)
