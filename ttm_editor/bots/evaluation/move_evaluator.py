"""The value of each way in which a move can end: on a block, outside, or on a trap."""

from array import array

from ttm_editor.bots.evaluation.block_survey import BlockSurvey
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.haul import Haul
from ttm_editor.bots.evaluation.turn_context import TurnContext
from ttm_editor.bots.weights import Weights
from ttm_editor.engine.game_state import GameState

_LITTLE_TO_LOSE = 2
"""With no more treasures, and time in hand, a trap counts as a stop in a typical place."""
_HAULS_KEPT = 512
"""Slots in the cache, four for each number of treasures. Hauls 128 treasures apart share one."""


class MoveEvaluator:
    """Call `update` for each position. For each route, let `end` look at it, and then ask a haul."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._weights = weights
        self.context = TurnContext(tables, weights)
        self.end, self._trap = BlockSurvey(tables, weights), BlockSurvey(tables, weights)
        self._hauls: list[Haul | None] = [None] * _HAULS_KEPT
        self._serial = 0
        """Each update of a haul gets the next serial number."""
        self._last_stale_serial = 0
        """Hauls with this number or a lower one were updated for an earlier position."""
        self._trapped_serials = array("q", [0]) * tables.board.size
        self._trapped_values = array("d", [0.0]) * tables.board.size

    def update(self, state: GameState) -> None:
        self.context.update(state)
        self.end.update(self.context.from_exits)
        self._trap.update(self.context.from_exits)
        self._last_stale_serial = self._serial

    def held(self, state: GameState) -> Haul:
        """What the player holds. This and the hauls made from it are valid until the next `update`."""
        return self._haul(state.player.treasures, state.player.big, False)

    def with_good_card(self, haul: Haul) -> Haul:
        if haul.richer is None:
            treasures = haul.treasures + self.context.cards.good_card_size
            haul.richer = self._haul(treasures, haul.big, haul.has_raided)
        return haul.richer

    def with_loot(self, state: GameState, haul: Haul, block: int) -> Haul:
        treasures, big = haul.treasures + state.treasures_on(block), haul.big or block == state.big_at
        return self._haul(treasures, big, haul.has_raided or block == self.context.loot_block)

    def bad_card_value(self, haul: Haul, block: int) -> float:
        """After flipping a card that gives no treasure."""
        has_little_to_lose = haul.treasures <= _LITTLE_TO_LOSE and not haul.big and self.context.has_time
        value = haul.typical_value if has_little_to_lose else self._trapped_value(haul, block)
        loss = self.context.cards.loss_per_bad_card
        return value - min(loss, 1.0) * max(value - self.context.values.restart_value, 0.0) if loss else value

    def _haul(self, treasures: int, big: bool, has_raided: bool) -> Haul:
        index = (4 * treasures + 2 * big + has_raided) % _HAULS_KEPT
        haul = self._hauls[index]
        if haul is None or haul.treasures != treasures:
            haul = self._hauls[index] = Haul(self.context, self._weights, treasures, big, has_raided)
        if haul.serial <= self._last_stale_serial:
            haul.update()
            haul.serial = self._serial = self._serial + 1
        return haul

    def _trapped_value(self, haul: Haul, block: int) -> float:
        """Routes share their first cards, so the last answer for each block is kept."""
        if self._trapped_serials[block] != haul.serial:
            self._trap.look_at_trap(block)
            self._trapped_serials[block] = haul.serial
            self._trapped_values[block] = haul.value_at(self._trap, -1.0)
        return self._trapped_values[block]
