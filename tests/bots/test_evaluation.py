"""Estimates that no staged move shows plainly."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.house_settings import CALM, monster
from tests.staging import board_of, spot, stage
from tests.strategies import playable_boards
from ttm_editor.bots.evaluation.board_tables import tables_of
from ttm_editor.bots.evaluation.catch_risk import CatchRisk
from ttm_editor.bots.evaluation.move_evaluator import MoveEvaluator
from ttm_editor.bots.play_game import play_from_seed
from ttm_editor.bots.registry import make_bots, weights_with
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.playable_board import playable

HALL = "E.T.......B.......T.E\n#########.###########\n#########E###########"


def evaluator_of(state):
    evaluator = MoveEvaluator(tables_of(state.board), weights_with({}))
    evaluator.update(state)
    return evaluator


def test_a_pile_that_has_been_taken_is_not_raided_again():
    board = board_of(HALL, **CALM)
    state = stage(board, "E1", "U1 2 out").state
    state.ground[spot(board, "F1")] = 9
    evaluator = evaluator_of(state)
    held = evaluator.held(state)
    with_pile = evaluator.with_loot(state, held, spot(board, "F1"))
    hauls = (held, with_pile, evaluator.with_good_card(with_pile))
    assert [haul.has_raided for haul in hauls] == [False, True, True]


@pytest.mark.parametrize(("first_player", "is_safe"), [("A1 out", True), ("B1", False)])
def test_a_monster_that_wakes_next_round_is_a_risk_only_if_it_then_moves_before_the_player(
    first_player, is_safe
):
    board = board_of(HALL, **CALM, **monster("dragon", dice="1d2+30", wakes_in_round=2))
    state = stage(board, first_player, "H1", "T1", dragon="I1").state
    state.player = state.players[1]
    risk = CatchRisk(evaluator_of(state).context.monsters, 0, False)
    risk.update()
    assert (risk.safety_at(spot(board, "H1")) == 1) is is_safe


@pytest.mark.parametrize(("dice", "sure_catch_range"), [("1d6", 2), ("2d6+3", 10), ("1d6-3", 0)])
def test_a_catch_is_certain_as_far_as_the_lowest_rolls_before_the_next_turn_reach(dice, sure_catch_range):
    board = board_of(HALL, **CALM, **monster("dragon", hunts="wealthiest", dice=dice))
    state = stage(board, "H1 3", "T1", dragon="K1").state
    risk = CatchRisk(evaluator_of(state).context.monsters, 3, False)
    risk.update()
    assert risk.sure_catch_range == sure_catch_range


class SureCatchChecker(Listener):
    def on_turn(self, state):
        monsters = evaluator_of(state).context.monsters
        for wealth, big in [(0, False), (3, False), (state.board.wealth(1, True), True)]:
            risk = CatchRisk(monsters, wealth, big)
            risk.update()
            distances = risk.from_sure_catcher.array if risk.from_sure_catcher else []
            within = [block for block, distance in enumerate(distances) if distance <= risk.sure_catch_range]
            assert [block for block in within if risk.safety_at(block) > 0] == []


@settings(max_examples=25)
@given(playable_boards(), st.integers(0, 1000))
def test_no_block_on_which_a_catch_counts_as_certain_has_any_safety(board, seed):
    play_from_seed(playable(board), make_bots(["grab2", "random"]), seed, SureCatchChecker())


def test_a_haul_is_worth_the_same_after_one_that_takes_its_place_in_the_cache():
    board = board_of(HALL, **CALM)
    poor, rich = (stage(board, f"E1 {treasures}", "U1 2 out").state for treasures in (1, 129))

    def value(evaluator, state):
        evaluator.update(state)
        return evaluator.held(state).value_outside

    shared = evaluator_of(poor)
    values = [value(shared, state) for state in (poor, rich, poor)]
    assert values == [value(evaluator_of(state), state) for state in (poor, rich, poor)]
    assert values[0] < values[1]
