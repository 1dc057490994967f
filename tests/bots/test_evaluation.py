"""Estimates that no staged move shows plainly."""

import pytest

from tests.engine.house_settings import CALM, monster
from tests.staging import board_of, spot, stage
from ttm_editor.bots.evaluation.board_tables import tables_of
from ttm_editor.bots.evaluation.catch_risk import CatchRisk
from ttm_editor.bots.evaluation.move_evaluator import MoveEvaluator
from ttm_editor.bots.registry import weights_with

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
    hauls = (held, with_pile, evaluator.with_good_card(state, with_pile))
    assert [haul.has_raided for haul in hauls] == [False, True, True]


@pytest.mark.parametrize(("first_player", "is_safe"), [("A1 out", True), ("B1", False)])
def test_a_monster_that_wakes_next_round_is_a_risk_only_if_it_then_moves_before_the_player(
    first_player, is_safe
):
    board = board_of(HALL, **CALM, **monster("dragon", dice="1d2+30", wakes_in_round=2))
    state = stage(board, first_player, "H1", "T1", dragon="I1").state
    state.player = state.players[1]
    risk = CatchRisk(evaluator_of(state).context.monsters)
    risk.update(0, False)
    assert (risk.safety_at(spot(board, "H1")) == 1) is is_safe
