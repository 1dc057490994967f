"""The steps that are open to a walker (rule 11), and a monster's path (rule 18)."""

from itertools import pairwise

import pytest
from hypothesis import given

from tests.staging import board_of, play, spot, stage
from tests.strategies import playable_grids
from ttm_editor.board.board import Board
from ttm_editor.board.graph import BoardGraph
from ttm_editor.board.grid import BlockKind, Grid
from ttm_editor.engine.hunting import next_block
from ttm_editor.engine.playable_board import playable
from ttm_editor.engine.recording.events import Hunted
from ttm_editor.engine.steps import StepGraph


def directions(steps):
    return tuple(step.direction for step in steps)


def path(board, origin, goal):
    blocks, from_goal = [origin], board.graph.distances.from_block(goal)
    while (block := next_block(playable(board), blocks[-1], from_goal)) != blocks[-1]:
        blocks.append(block)
    return blocks


def named_path(rows, origin, goal):
    board = board_of(rows)
    return " ".join(map(board.graph.name, path(board, spot(board, origin), spot(board, goal))))


def test_a_move_may_begin_in_any_direction():
    assert directions(StepGraph(BoardGraph(Grid.from_text("..."))).from_block[1]) == ("east", "west")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [("...", ("east",)), ("..#", ("west",)), ("..E", ("east", "west")), ("..E #.#", ("east", "south"))],
)
def test_a_walker_turns_back_only_where_the_other_ways_are_exits(rows, expected):
    steps = StepGraph(BoardGraph(Grid.from_text(rows)))
    (east,) = steps.from_block[0]
    assert directions(steps.after_step[east.index]) == expected


def test_a_monster_goes_round_an_exit():
    assert named_path(".E. ... B.E", "A1", "C1") == "A1 A2 B2 C2 C1"


def test_a_monster_avoids_an_exit_that_lies_on_an_equally_short_path():
    assert named_path("E.. ... B.E", "A2", "B1") == "A2 B2 B1"


def test_a_monster_prefers_north_then_east():
    rows = "...E .B.# ...E"
    assert named_path(rows, "A3", "C1") == "A3 A2 A1 B1 C1"
    assert named_path(rows, "C1", "C1") == "C1"


@pytest.mark.parametrize(("roll", "end"), [(2, 60), (15, 47), (16, 46), (17, 45), (40, 22), (100, 1)])
def test_a_monster_follows_a_long_path_as_far_as_it_rolled(roll, end):
    board = board_of(
        "E.B" + "." * 60 + "E", greedy__enabled=False, angry__dice="1d100", angry__bonus_per_player=0
    )
    game = stage(board, "B1", "A1 out", angry=board.graph.name(62))
    game.state.player.penalty = 2
    play(game, "roll", (1, 1), roll)
    (hunt,) = (event for event in game.events if isinstance(event, Hunted))
    assert hunt.path == list(range(62, end - 1, -1))
    assert game.state.monster_named("angry").at == end


@given(playable_grids() | playable_grids(house=True))
def test_a_path_is_a_shortest_one(grid):
    board = Board(grid)
    graph = board.graph
    floor = [block for block, kind in enumerate(graph.kinds) if kind not in BlockKind.ROCK + BlockKind.EXIT]
    for goal in floor[::9]:
        for origin in floor:
            blocks = path(board, origin, goal)
            assert (len(blocks), blocks[-1]) == (graph.distances[goal][origin] + 1, goal)
            assert all(after in graph.neighbours[before] for before, after in pairwise(blocks))
