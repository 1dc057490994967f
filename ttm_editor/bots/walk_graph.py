"""All the walks that can begin in one place, whatever lies on the board.

Walks that take the same step at the same time have the same ways open afterwards, so they share a node. Its
parents are the nodes from which they came. A node is known by its index in parallel arrays.
"""

from array import array

from ttm_editor.engine import legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.engine.steps import Step, StepGraph

ROOT = 0
"""The walk of no steps."""
_MAX_NODES = 12_000
"""No layer is begun beyond this. It allows 20 steps in an open hall, and keeps an index within 16 bits."""
_MAX_CACHED_NODES = 800_000
_LARGE_BOARD = 64 * 64
"""With more cells, few moves begin in the same place and memory is short, so an eighth as many are cached."""


class WalkGraph:
    """Its nodes are in layers, by their number of steps."""

    def __init__(self, graph: StepGraph, origin: int, first_steps: list[Step], max_steps: int) -> None:
        layers = _layers(graph, first_steps, max_steps)
        self.max_steps, self.depth = max_steps, len(layers)
        """The steps asked for, and those that it has. It has fewer if it would have too many nodes."""
        self.steps = [step for layer in layers for step in layer]
        """The last step of each node but the root, which has none. So node n has `steps[n - 1]`."""
        self.size = len(self.steps) + 1
        self.block = array("H", [origin]) * self.size
        self.length = array("H", [0]) * self.size
        """A node's number of steps."""
        self.parent, self.first_other = array("H", [ROOT]) * self.size, array("I", [0]) * self.size
        """A node's first parent, and where the list of any others begins. 0 ends a list."""
        links = len(first_steps) + sum([len(graph.after_step[step.index]) for step in self.steps])
        entries = 1 + links - len(self.steps)
        self.other_parent, self.next_other = array("H", [0]) * entries, array("I", [0]) * entries
        """The entries of those lists: one for each link that is not to a first parent. Entry 0 is unused."""
        self._entries = 1
        self.layer_start = array("I", [ROOT]) * (len(layers) + 2)
        """By the number of steps. One more entry ends the last layer."""
        self.layer_start[1] = ROOT + 1
        node_of_step = array("H", [0]) * len(graph.steps)
        for length, layer in enumerate(layers, 1):
            self._add_layer(graph, length, layer, node_of_step)

    def _add_layer(
        self, graph: StepGraph, length: int, layer: list[Step], node_of_step: "array[int]"
    ) -> None:
        node = self.layer_start[length]
        for step in layer:
            self.block[node], self.length[node], node_of_step[step.index] = step.to, length, node
            node += 1
        self.layer_start[length + 1] = node
        if length == 1:
            return
        for parent in range(self.layer_start[length - 1], self.layer_start[length]):
            for step in graph.after_step[self.steps[parent - 1].index]:
                self._add_parent(node_of_step[step.index], parent)

    def _add_parent(self, node: int, parent: int) -> None:
        if self.parent[node] == ROOT:
            self.parent[node] = parent
            return
        self.other_parent[self._entries], self.next_other[self._entries] = parent, self.first_other[node]
        self.first_other[node] = self._entries
        self._entries += 1


class WalkGraphs:
    """The graphs of one board, made on demand. Shared by all bots, on any thread."""

    def __init__(self, board: PlayableBoard) -> None:
        self._board = board
        self._max_nodes = _MAX_CACHED_NODES // (8 if board.size > _LARGE_BOARD else 1)
        self._forget()

    def of_move(self, state: GameState, steps: int) -> WalkGraph:
        """For the player to play, with at least so many steps."""
        index = state.player.at if state.last_step is None else self._board.size + state.last_step.index
        graph = self._graphs[index]
        if graph is None or graph.max_steps < steps:
            if self._nodes > self._max_nodes:
                self._forget()
            self._nodes -= 0 if graph is None else graph.size
            graph = self._graphs[index] = WalkGraph(
                self._board.steps, state.player.at, list(legal.open_steps(state)), steps
            )
            self._nodes += graph.size
        return graph

    def _forget(self) -> None:
        self._graphs: list[WalkGraph | None] = [None] * (self._board.size + len(self._board.steps.steps))
        """For the start of a move on each block, and then for going on after each step."""
        self._nodes = 0


def _layers(graph: StepGraph, first_steps: list[Step], max_steps: int) -> list[list[Step]]:
    """The steps that can be a walk's first, its second, and so on."""
    layers, nodes = [first_steps], len(first_steps)
    layer_of_step = array("H", [0]) * len(graph.steps)
    while len(layers) < max_steps and nodes <= _MAX_NODES:
        layer = []
        for last in layers[len(layers) - 1]:
            for step in graph.after_step[last.index]:
                if layer_of_step[step.index] != len(layers):
                    layer_of_step[step.index] = len(layers)
                    layer.append(step)
        layers.append(layer)
        nodes += len(layer)
    return layers
