from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.strategies import playable_boards
from ttm_editor.bots.evaluation.board_tables import tables_of
from ttm_editor.bots.route_search import RouteSearch, RouteSummary
from ttm_editor.engine.legal import legal_moves, open_steps
from ttm_editor.engine.phases import Phase
from ttm_editor.engine.recording.logged_game import LoggedGame
from ttm_editor.engine.route_finder import RouteFinder


def blocks_walked(state, steps):
    """From the player's own. Each step must be open after the one before it."""
    allowed = open_steps(state)
    for step in steps:
        assert step in allowed
        allowed = state.board.steps.after_step[step.index]
    return [state.player.at, *(step.to for step in steps)]


@settings(max_examples=40)
@given(playable_boards(), st.integers(0, 1000))
def test_it_finds_a_route_to_each_block_on_which_the_engine_says_a_move_can_end(board, seed):
    game, random = LoggedGame.seeded(board, 2, seed), Random(seed)
    state, steps = game.state, []
    search, route = (
        RouteSearch(state.board, tables_of(state.board).walk_graphs),
        RouteSummary(state.board.size),
    )
    while not state.over and len(game.moves) < 80:
        if state.phase is Phase.WAY:
            search.run(state, state.steps_left, seed)
            ends = []
            for index in range(search.count):
                search.describe(index, route)
                ends.append(route.end)
                finds = list(route.finds[: route.find_count])
                assert len(finds) == len(set(finds))
                length = search.write_steps(index, steps)
                blocks = blocks_walked(state, steps[:length])
                assert blocks[-1] == route.end
                assert set(finds) <= set(blocks[1:])
            assert sorted(ends) == sorted(RouteFinder(state).ends)
        game.play(random.choice(legal_moves(state)))
