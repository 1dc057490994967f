"""How often the monsters catch a player in a typical place: the risk of later turns."""

from array import array

from ttm_editor.board.board import MAX_PLAYERS
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects, hunting
from ttm_editor.rules.monsters import MonsterDefinition

_MAX_TREASURES = 31
"""A player with more is taken to run the same risk."""
_MAX_RATE = 8.0


class TypicalCatchRate:
    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._weights, self._board = weights, tables.board
        self._distance = tables.span * weights.monster_distance + tables.pace.mean * weights.evasion
        self._rates = array("d", [-1.0]) * (MAX_PLAYERS * 2 * (_MAX_TREASURES + 1))
        """Negative until first asked for."""

    def rate(self, inside: int, treasures: int, big: bool) -> float:
        """Catches a round, each counted by the share of the haul that it takes."""
        treasures = min(treasures, _MAX_TREASURES)
        index = (treasures * 2 + big) * MAX_PLAYERS + inside - 1
        if self._rates[index] < 0:
            rate = 0.0
            for definition in self._board.monsters:
                rate += self._rate_of(definition, inside, treasures, big)
            if treasures and not big:
                rate *= effects.treasures_lost(self._board, treasures) / treasures
            self._rates[index] = min(self._weights.fear * rate, _MAX_RATE)
        return self._rates[index]

    def _rate_of(self, definition: MonsterDefinition, inside: int, treasures: int, big: bool) -> float:
        weights, wealth = self._weights, self._board.wealth(treasures, big)
        speed = max(definition.dice.mean + hunting.bonus(definition, wealth, big, 1), 0.0)
        share = speed * hunting.moves_per_round(definition, inside) / self._distance
        square = share * share
        awake = max(1 - (definition.wakes_in_round - 1) / self._board.rounds, 0.0)
        attention = self._attention(definition, inside, wealth, big)
        return awake * attention * square * (weights.danger_square + weights.danger_fourth * square)

    def _attention(self, definition: MonsterDefinition, inside: int, wealth: int, big: bool) -> float:
        """A factor on its catch rate: the higher, the more it hunts this player."""
        weights = self._weights
        if big:
            return weights.carrier_attention
        if hunting.reason_to_stay(definition, wealth, big, False) is not None:
            return weights.bystander
        sees = min(definition.sight / self._distance, 1.0)
        if hunting.ranks_by_wealth(definition):
            return sees * weights.wealth_attention
        return sees / (1 + weights.decoy * (inside - 1))
