"""For each block of a board, the card blocks that are nearest to it."""

from array import array

from ttm_editor.board.distances import Distances
from ttm_editor.bots.route_search import RouteSummary
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.playable_board import PlayableBoard

NO_ENTRY = -1
_CARDS_A_BLOCK = 12


class NearbyCards:
    """A table with a row for each block. A row lists the nearest first; of equals, the nearest to an exit."""

    def __init__(self, board: PlayableBoard, from_exits: Distances) -> None:
        self.card = array("H", [0]) * (board.size * _CARDS_A_BLOCK)
        self.distance = array("H", [0]) * (board.size * _CARDS_A_BLOCK)
        """For each entry: a card block, and how far that is from the row's block."""
        self._count = array("B", [0]) * board.size
        self._fill(board, sorted(board.card_blocks, key=from_exits.array.__getitem__))

    def distances_from(self, block: int) -> list[int]:
        first = block * _CARDS_A_BLOCK
        return [self.distance[entry] for entry in range(first, first + self._count[block])]

    def nearest_unseen(self, state: GameState, block: int, route: RouteSummary | None) -> int:
        """The first entry in a block's row that has an unseen card which is not on the route, or NO_ENTRY."""
        first = block * _CARDS_A_BLOCK
        for entry in range(first, first + self._count[block]):
            card = self.card[entry]
            if state.unseen[card] and (route is None or not route.passes(card)):
                return entry
        return NO_ENTRY

    def _fill(self, board: PlayableBoard, cards: list[int]) -> None:
        """A breadth-first search from all cards at once. A card does not spread past a full row."""
        queue, queued = array("I", [0]) * len(self.card), 0
        for card in cards:
            queue[queued] = self._add(card, card, 0)
            queued += 1
        visited = 0
        while visited < queued:
            entry = queue[visited]
            visited += 1
            for step in board.steps.from_block[entry // _CARDS_A_BLOCK]:
                if not step.leads_out and self._has_room_for(step.to, self.card[entry]):
                    queue[queued] = self._add(step.to, self.card[entry], self.distance[entry] + 1)
                    queued += 1

    def _has_room_for(self, block: int, card: int) -> bool:
        """Whether a block's row is not full, and does not list the card yet."""
        if self._count[block] == _CARDS_A_BLOCK:
            return False
        first = block * _CARDS_A_BLOCK
        for entry in range(first, first + self._count[block]):  # noqa: SIM110 - generators compile badly
            if self.card[entry] == card:
                return False
        return True

    def _add(self, block: int, card: int, distance: int) -> int:
        entry = block * _CARDS_A_BLOCK + self._count[block]
        self.card[entry], self.distance[entry] = card, distance
        self._count[block] += 1
        return entry
