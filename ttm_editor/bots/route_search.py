"""For each block on which a move can end, the route there that passes the most unseen cards and loot.

The search goes once through the move's `WalkGraph`, and keeps what the best walk to each node has found. A
*find* is a node whose block has an unseen card or loot. It links to the walk's find before it.
"""

from array import array

from ttm_editor.bots.walk_graph import ROOT, WalkGraph, WalkGraphs
from ttm_editor.engine import legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.phases import CARD, LOOT
from ttm_editor.engine.pieces import NOWHERE
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.engine.steps import Step

_NO_FIND, _STOPPED, _FIRST_FIND = 0, 1, 2
"""Finds are numbered. The first two numbers stand for none so far, and for a walk that has had to end."""
_EXIT, _HAZARD, _LOOT = 1, 2, 4
"""The marks of a block."""
_TIE_BITS = 6


class RouteSummary:
    """One route, as `RouteSearch.describe` fills it in."""

    def __init__(self, blocks: int) -> None:
        self.index = 0
        self.has_steps = False
        self.end = 0
        """Its last block."""
        self.leads_out = self.meets_hazard = False
        self.finds = array("I", [0]) * blocks
        self.find_count = 0
        """The blocks on it that have an unseen card or loot, the last first."""
        self.has_loot = False
        self.steps_after = 0
        """The steps that the move goes on for, if it is too long to search at once."""

    def passes(self, block: int) -> bool:
        """Whether a block is one of its finds."""
        for index in range(self.find_count):  # noqa: SIM110 - a generator is slow when compiled
            if self.finds[index] == block:
                return True
        return False


class RouteSearch:
    def __init__(self, board: PlayableBoard, graphs: WalkGraphs) -> None:
        self._graphs = graphs
        self._graph = WalkGraph(board.steps, 0, [], 0)
        self._marks = array("B", [0]) * board.size
        for block in board.graph.exits:
            self._marks[block] = _EXIT
        self._marked, self._marked_count = array("I", [0]) * board.size, 0
        """The blocks whose marks are for one search."""
        self._key = 0
        self._picks_up = False
        self._steps_not_searched = 0
        self._make_arrays(1)
        self._next_find = _FIRST_FIND
        self.passes_card = False
        """Whether any route has an unseen card."""

        self.count = 0
        """The number of routes."""
        self._end_node, self._end_find = array("I", [0]) * board.size, array("I", [0]) * board.size
        self._route_to = array("I", [0]) * board.size
        """By block. It is never cleared: an entry counts only if that route ends on the block."""

    def _make_arrays(self, nodes: int) -> None:
        self._last_find = array("I", [0]) * nodes
        """For each node, the last find of the best walk to it."""
        finds = _FIRST_FIND + nodes
        self._find_node, self._find_before = array("I", [0]) * finds, array("I", [0]) * finds
        self._find_block = array("I", [0]) * finds
        self._score = array("q", [0]) * finds
        """The most wealth that a find and those before it could give, and in its low bits a tie-break."""
        self._score[_STOPPED] = -1

    def run(self, state: GameState, steps: int, key: int) -> None:
        """Search for the player to play. The key decides between equally good routes."""
        if legal.must_end_here(state):
            steps = 0
        graph = self._graph = self._graphs.of_move(state, steps)
        if len(self._last_find) < graph.size:
            self._make_arrays(2 * graph.size)
        self._key, self._picks_up = key, legal.may_pick_up(state)
        self._next_find, self.count, self.passes_card = _FIRST_FIND, 0, False
        self._mark_blocks(state)
        has_find_underfoot = state.phase is LOOT or state.phase is CARD
        self._last_find[ROOT] = (
            self._add_find(ROOT, state.player.at, _NO_FIND, 0) if has_find_underfoot else _NO_FIND
        )

        self._steps_not_searched, steps = max(steps - graph.depth, 0), min(steps, graph.depth)
        first_end, nodes = graph.layer_start[steps], graph.layer_start[steps + 1]
        self._walk(state, graph, nodes)
        if state.board.may_stop_early and steps:
            first_end = ROOT if legal.may_stop(state) else ROOT + 1
        for node in range(first_end, nodes):
            if self._last_find[node] != _STOPPED:
                self._add_end(graph, node, self._last_find[node])

    def describe(self, index: int, route: RouteSummary) -> None:
        node, find = self._end_node[index], self._end_find[index]
        route.index, route.has_steps, route.end = index, node != ROOT, self._graph.block[node]
        marks = self._marks[route.end]
        route.leads_out, route.meets_hazard = marks & _EXIT != 0, marks & _HAZARD != 0
        route.find_count, route.has_loot, route.steps_after = 0, False, self.steps_after(index)
        while find != _NO_FIND:
            route.finds[route.find_count] = block = self._find_block[find]
            route.find_count += 1
            route.has_loot |= self.has_loot(block)
            find = self._find_before[find]

    def has_loot(self, block: int) -> bool:
        """Loot that the player has just left does not count."""
        return self._marks[block] & _LOOT != 0

    def steps_after(self, index: int) -> int:
        """See `RouteSummary.steps_after`."""
        if not self._steps_not_searched:
            return 0
        node = self._end_node[index]
        is_stopped = self._marks[self._graph.block[node]] & (_EXIT | _HAZARD) != 0
        return 0 if is_stopped or self._graph.length[node] < self._graph.depth else self._steps_not_searched

    def write_steps(self, index: int, steps: list[Step]) -> int:
        """Write a route's steps over the start of a list, which grows if it must. Returns how many."""
        graph, node, find = self._graph, self._end_node[index], self._end_find[index]
        length = graph.length[node]
        while len(steps) < length:
            steps.append(graph.steps[0])
        for place in range(length - 1, -1, -1):
            steps[place] = graph.steps[node - 1]
            if self._find_node[find] == node:
                find = self._find_before[find]
            node = self._any_parent_with(graph, node, find)
        return length

    def _mark_blocks(self, state: GameState) -> None:
        for index in range(self._marked_count):
            self._marks[self._marked[index]] &= _EXIT
        self._marked_count = 0
        for block in legal.hazards(state):
            self._mark(block, _HAZARD)
        if state.ground:
            for block in state.ground:
                self._mark(block, _LOOT)
        if state.big_at != NOWHERE:
            self._mark(state.big_at, _LOOT)
        if state.phase is CARD:  # The question about loot came first.
            self._marks[state.player.at] &= _HAZARD

    def _mark(self, block: int, mark: int) -> None:
        if not self._marks[block]:
            self._marked[self._marked_count] = block
            self._marked_count += 1
        self._marks[block] |= mark

    def _walk(self, state: GameState, graph: WalkGraph, nodes: int) -> None:
        for node in range(ROOT + 1, nodes):
            find, other = self._last_find[graph.parent[node]], graph.first_other[node]
            while other:
                other_find, other = self._last_find[graph.other_parent[other]], graph.next_other[other]
                find = other_find if self._score[other_find] > self._score[find] else find
            block = graph.block[node]
            if (state.unseen[block] or self._marks[block]) and find != _STOPPED:
                find = self._enter(state, graph, node, find)
            self._last_find[node] = find

    def _enter(self, state: GameState, graph: WalkGraph, node: int, find: int) -> int:
        """A walk comes to a block that has a card or a mark. Returns its last find after that."""
        block = graph.block[node]
        marks = self._marks[block]
        wealth = state.unseen[block] + (state.wealth_on(block) if marks & _LOOT else 0)
        is_caught = marks & _HAZARD != 0 and legal.is_caught_on_entering(state, block)
        if wealth and self._picks_up and not is_caught and not self._has_found(find, block):
            find = self._add_find(node, block, find, wealth)
            self.passes_card |= state.unseen[block] != 0
        if marks & (_EXIT | _HAZARD):
            self._add_end(graph, node, find)
            return _STOPPED
        return find

    def _has_found(self, find: int, block: int) -> bool:
        while find != _NO_FIND:
            if self._find_block[find] == block:
                return True
            find = self._find_before[find]
        return False

    def _add_find(self, node: int, block: int, before: int, wealth: int) -> int:
        find = self._next_find
        self._find_node[find], self._find_block[find], self._find_before[find] = node, block, before
        self._score[find] = (self._wealth(before) + wealth) << _TIE_BITS | self._tie_break(node)
        self._next_find += 1
        return find

    def _wealth(self, find: int) -> int:
        return self._score[find] >> _TIE_BITS

    def _tie_break(self, node: int) -> int:
        """A random number of _TIE_BITS bits. Ties go by it, so that no direction is favoured."""
        return (self._key * (node + 1) & 0x7FFFFFFF) >> (31 - _TIE_BITS)

    def _add_end(self, graph: WalkGraph, node: int, find: int) -> None:
        block = graph.block[node]
        index = self._route_to[block]
        if index >= self.count or graph.block[self._end_node[index]] != block:
            index = self._route_to[block] = self.count
            self.count += 1
        elif not self._beats(graph, node, find, index):
            return
        self._end_node[index], self._end_find[index] = node, find

    def _beats(self, graph: WalkGraph, node: int, find: int, index: int) -> bool:
        """Whether a walk finds more than the route to the same block, or as much in fewer steps."""
        other, lead = self._end_node[index], self._wealth(find) - self._wealth(self._end_find[index])
        if lead:
            return lead > 0
        if graph.length[node] != graph.length[other]:
            return graph.length[node] < graph.length[other]
        return self._tie_break(node) > self._tie_break(other)

    def _any_parent_with(self, graph: WalkGraph, node: int, find: int) -> int:
        """Of a node's parents, one whose best walk has this last find."""
        chosen, other = graph.parent[node], graph.first_other[node]
        while other:
            parent, other = graph.other_parent[other], graph.next_other[other]
            is_better = self._last_find[chosen] != find or self._tie_break(parent) > self._tie_break(chosen)
            if is_better and self._last_find[parent] == find:
                chosen = parent
        return chosen
