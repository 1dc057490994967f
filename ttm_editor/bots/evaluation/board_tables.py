"""What the bots work out once about a board: the ways out, the cards near each block, typical distances."""

from array import array
from functools import lru_cache

from ttm_editor.board.distances import UNREACHABLE, Distances
from ttm_editor.bots.evaluation.dice_odds import Pace
from ttm_editor.bots.evaluation.nearby_cards import NearbyCards
from ttm_editor.bots.walk_graph import WalkGraphs
from ttm_editor.engine.playable_board import PlayableBoard

_MAX_CACHED_DISTANCES = 500_000


class BoardTables:
    """Shared by all bots on a board, on any thread: each entry depends on its key alone."""

    def __init__(self, board: PlayableBoard) -> None:
        self.board = board
        self.walk_graphs = WalkGraphs(board)
        self.pace = Pace(board.dice)
        self._from_exits = board.distances.from_nearest(board.graph.exits)
        self._around_traps: dict[frozenset[int], Distances] = {}
        self.nearby_cards = NearbyCards(board, self._from_exits)

        from_big = [steps for steps in board.distances[board.big_block] if steps != UNREACHABLE]
        self.blocks = len(from_big)
        self.span = sum(from_big) / len(from_big)
        """The mean distance from the big treasure's block."""
        places = board.card_blocks or (board.big_block,)
        self.typical_exit_distance = sum([self._from_exits.array[block] for block in places]) / len(places)
        """The mean distance from a card to an exit."""
        self.big_exit_distance = self._from_exits.to[board.big_block]
        self.longest_exit_distance = (
            max([self._from_exits.array[block] for block in places]) + board.trap_penalty
        )
        """From any card, for a player who has sprung a trap."""
        farthest = max([steps for steps in self._from_exits.array if steps != UNREACHABLE])
        self.max_distance = 2 * farthest + 2 * int(self.pace.mean)
        """Tables that are indexed by a distance end here. It allows for penalties and detours."""
        self.trap_delay = self.pace.mean / 2 + min(board.trap_penalty, self.pace.mean)
        """The steps that a trap costs: the rest of the move, and the penalty."""

    def exit_distances(self, open_traps: frozenset[int]) -> Distances:
        """Each block's distance from an exit, where an open trap on the way counts as its delay."""
        if not open_traps:
            return self._from_exits
        distances = self._around_traps.get(open_traps)
        if distances is None:
            if len(self._around_traps) * self.board.size > _MAX_CACHED_DISTANCES:
                self._around_traps = {}
            distances = self._around_traps[open_traps] = self._exit_distances_past(open_traps)
        return distances

    def _exit_distances_past(self, open_traps: frozenset[int]) -> Distances:
        """A breadth-first search that visits a block again whenever it finds a shorter way to it."""
        result = array("H", [UNREACHABLE]) * self.board.size
        steps, delays = result, array("i", [0]) * self.board.size
        for block in open_traps:
            delays[block] = int(self.trap_delay)
        queue = list(self.board.graph.exits)
        for block in queue:
            steps[block] = 0
        for block in queue:
            further = steps[block] + 1 + delays[block]
            for step in self.board.steps.from_block[block]:
                if further < steps[step.to]:
                    steps[step.to] = further
                    queue.append(step.to)
        return Distances(result)


@lru_cache(maxsize=2)
def tables_of(board: PlayableBoard) -> BoardTables:
    return BoardTables(board)
