from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ttm_editor.bots.evaluation.dice_odds import Pace, roll_odds
from ttm_editor.rules.dice import Dice


@given(st.integers(1, 2), st.integers(2, 7), st.integers(-8, 3), st.integers(1, 2), st.integers(-2, 30))
def test_odds_match_a_count_of_all_throws(count, sides, modifier, rolls, total):
    steps = [max(sum(faces) + modifier, 0) for faces in product(range(1, sides + 1), repeat=count)]
    throws = [sum(each) for each in product(steps, repeat=rolls)]
    expected = sum(throw >= total for throw in throws) / len(throws)
    assert roll_odds(Dice(count, sides, modifier), rolls).at_least(total) == pytest.approx(expected)


def test_the_odds_of_the_greatest_dice_are_symmetric():
    odds = roll_odds(Dice(10, 100), 8)
    assert odds.at_least(4040) + odds.at_least(4041) == pytest.approx(1)


def test_a_walk_takes_one_more_turn_for_each_roll_that_falls_short():
    pace = Pace(Dice(1, 6))
    assert [pace.extra_turns(distance) for distance in (1, 2)] == pytest.approx([0, 1 / 6])
    assert pace.extra_turns(107) - pace.extra_turns(100) == pytest.approx(2)


def test_dice_that_never_give_a_step_never_arrive():
    assert Pace(Dice(1, 6, -6)).arrives(1, 20) == 0


def test_typical_rolls_stand_for_equal_shares():
    assert Pace(Dice(1, 6)).typical_rolls(6) == [1, 2, 3, 4, 5, 6]
    assert Pace(Dice(2, 6)).typical_rolls(5) == [4, 6, 7, 8, 10]
