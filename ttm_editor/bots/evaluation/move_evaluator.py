"""The value of each way in which a move can end: on a block, outside, or on a trap."""

from array import array

from ttm_editor.bots.evaluation.block_survey import BlockSurvey
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.outlook import Outlook
from ttm_editor.bots.evaluation.prospect import Prospect
from ttm_editor.bots.weights import Weights
from ttm_editor.engine.game_state import GameState

_LITTLE_TO_LOSE = 2
"""With no more treasures, and time in hand, one trap is taken to be as bad as another."""


class MoveEvaluator:
    """Call `update` for each position. For each route, let `end` look at it, and then ask a `prospect`."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._weights = weights
        self.outlook = Outlook(tables, weights)
        self.end, self._trap = BlockSurvey(tables, weights), BlockSurvey(tables, weights)
        self._prospects: list[Prospect] = []
        self._serial = self._last_stale_serial = 0
        """It counts up each time that a prospect is filled."""
        self._trapped_serials = array("q", [0]) * tables.board.size
        self._trapped_values = array("d", [0.0]) * tables.board.size

    def update(self, state: GameState) -> None:
        self.outlook.update(state)
        self.end.update(self.outlook.from_exits)
        self._trap.update(self.outlook.from_exits)
        self._last_stale_serial = self._serial

    def prospect(self, state: GameState, treasures: int, big: bool) -> Prospect:
        """For at least as many treasures as the player holds. It is good until the next `update`."""
        index = 2 * (treasures - state.player.treasures) + big
        while index >= len(self._prospects):
            self._prospects.append(Prospect(self.outlook, self._weights))
        prospect = self._prospects[index]
        if prospect.serial <= self._last_stale_serial:
            prospect.fill(state, treasures, big)
            prospect.serial = self._serial = self._serial + 1
        return prospect

    def with_good_card(self, state: GameState, haul: Prospect) -> Prospect:
        if haul.richer is None:
            haul.richer = self.prospect(state, haul.treasures + self.outlook.cards.good_card_size, haul.big)
        return haul.richer

    def with_loot(self, state: GameState, haul: Prospect, block: int) -> Prospect:
        return self.prospect(
            state, haul.treasures + state.treasures_on(block), haul.big or block == state.big_at
        )

    def bad_card_value(self, haul: Prospect, block: int) -> float:
        """After flipping a card that gives no treasure."""
        has_little_to_lose = haul.treasures <= _LITTLE_TO_LOSE and not haul.big and self.outlook.has_time
        value = haul.typical_trapped_value if has_little_to_lose else self._trapped_value(haul, block)
        loss = self.outlook.cards.loss_per_bad_card
        return value - min(loss, 1.0) * max(value - self.outlook.values.restart, 0.0) if loss else value

    def _trapped_value(self, haul: Prospect, block: int) -> float:
        """Routes share their first cards, so the last answer for each block is kept."""
        if self._trapped_serials[block] != haul.serial:
            self._trap.look_at_trap(block)
            self._trapped_serials[block] = haul.serial
            self._trapped_values[block] = haul.value_at(self._trap, -1.0)
        return self._trapped_values[block]
