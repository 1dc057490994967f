from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import playable_boards
from ttm_editor.bots.walk_graph import ROOT, WalkGraph
from ttm_editor.engine.playable_board import PlayableBoard


def parents(graph, node):
    found, other = [graph.parent[node]], graph.first_other[node]
    while other:
        found.append(graph.other_parent[other])
        other = graph.next_other[other]
    return found


def walks_to(graph, node):
    if node == ROOT:
        return [()]
    step = graph.steps[node - 1]
    return [(*walk, step.index) for parent in parents(graph, node) for walk in walks_to(graph, parent)]


@settings(max_examples=40)
@given(playable_boards(house=True), st.data())
def test_its_layers_hold_each_walk_that_the_engine_allows_once(board, data):
    board = PlayableBoard(board)
    origin = data.draw(st.sampled_from(sorted(board.starts.values())))
    graph = WalkGraph(board.steps, origin, list(board.steps.from_block[origin]), 5)
    walks = [(step,) for step in board.steps.from_block[origin]]
    for length in range(1, 6):
        layer = range(graph.layer_start[length], graph.layer_start[length + 1])
        expected = [tuple(step.index for step in walk) for walk in walks]
        assert sorted(walk for node in layer for walk in walks_to(graph, node)) == sorted(expected)
        assert all(graph.block[node] == graph.steps[node - 1].to for node in layer)
        walks = [(*walk, step) for walk in walks for step in board.steps.after_step[walk[-1].index]]
