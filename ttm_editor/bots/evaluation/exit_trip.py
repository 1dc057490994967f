"""Carrying a haul to an exit: how slow that is, and how likely it is to end without a catch."""

from array import array

from ttm_editor.board.board import MAX_PLAYERS
from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.rounded_position import RoundedPosition
from ttm_editor.bots.evaluation.typical_catch_rate import TypicalCatchRate
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects

_MAX_TREASURES = 63
"""A greater haul counts as this many."""


class ExitTrip:
    def __init__(self, tables: BoardTables, weights: Weights, rate: float, wealth: int) -> None:
        self.rate = rate
        """The typical catches a round."""
        pace = tables.pace.mean
        self.slowness = pace / max(pace - effects.encumbrance(tables.board, wealth), pace / 10)
        """How long a walk takes, against one with nothing."""
        self._max_distance = tables.max_distance
        self._survival = array("d", [0.0]) * (self._max_distance + 1)
        for distance in range(self._max_distance + 1):
            laden = int(distance * self.slowness)
            turns = tables.pace.extra_turns(laden)
            catches = turns * rate * weights.carry_risk + (turns + 1) * weights.impatience
            self._survival[distance] = dice_odds.survival(catches)

    def survival(self, distance: int) -> float:
        """The chance of no catch in the turns that a distance takes, besides the next one."""
        return self._survival[min(distance, self._max_distance)]


class ExitTrips:
    """One for each haul and number of players inside, made on demand."""

    def __init__(
        self, tables: BoardTables, weights: Weights, rates: TypicalCatchRate, now: RoundedPosition
    ) -> None:
        self._tables, self._weights, self._rates, self._now = tables, weights, rates, now
        self._made: list[ExitTrip | None] = [None] * (MAX_PLAYERS * 2 * (_MAX_TREASURES + 1))

    def with_haul(self, treasures: int, big: bool) -> ExitTrip:
        treasures = min(treasures, _MAX_TREASURES)
        index = (treasures * 2 + big) * MAX_PLAYERS + self._now.inside - 1
        trip = self._made[index]
        if trip is None:
            trip = self._made[index] = self._make(treasures, big)
        return trip

    def _make(self, treasures: int, big: bool) -> ExitTrip:
        rate = self._rates.rate(self._now.inside, treasures, big)
        return ExitTrip(self._tables, self._weights, rate, self._tables.board.wealth(treasures, big))
