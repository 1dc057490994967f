"""The house rules' points that tests/house-scenarios.yaml leaves out, in the order of the rules."""

from collections import Counter

import pytest

from tests.engine.house_settings import CALM, card, monster
from tests.staging import board_of, play, spot, stage
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.legal import legal_moves
from ttm_editor.engine.recording import events as ev
from ttm_editor.engine.recording.deal import shuffled_deal
from ttm_editor.engine.recording.logged_game import LoggedGame
from ttm_editor.engine.recording.state_json import state_of
from ttm_editor.rules.dice import Dice

#       ABCDEFGHIJKLMNOPQRSTUVWXY
HALL = "E.T.T.......B.......T.T.E"
PIT = "E....P......B...........E"
SANCTUARY = "E....S......B...........E"
PASSAGE = "E...1.......B.......1...E"
ONLY_ANGRY = {"greedy__enabled": False, "angry__bonus_per_player": 0}
ONLY_GREEDY = {"angry__enabled": False}
SOLID = {"monsters__walk_into": "caught"}
ASLEEP = {"greedy__wakes_in_round": 9, "angry__wakes_in_round": 9}


def blue(game, *keys):
    player = state_of(game)["players"][0]
    return tuple(player[key] for key in keys)


def happened(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def with_shields(game, count):
    game.state.players[0].shields = count
    return game


def stand_still(game, *monster_dice):
    game.state.player.penalty = 2
    return play(game, "roll", (1, 1), *monster_dice)


# Blocks


def test_a_monster_that_is_not_in_the_game_takes_no_lair():
    board = board_of("E.L.B.L.L.E", greedy__enabled=False, **monster("ghost"))
    assert state_of(LoggedGame.seeded(board, 2, 0))["monsters"] == {"angry": "C1", "ghost": "G1"}


def test_with_no_lair_an_extra_monster_begins_on_the_big_treasure():
    game = LoggedGame.seeded(board_of(HALL, **monster("ghost")), 2, 0)
    assert state_of(game)["monsters"] == {"greedy": "M1", "angry": "M1", "ghost": "M1"}


@pytest.mark.parametrize("kind", "LPS1")
def test_a_house_block_is_no_start_block_and_takes_no_card(kind):
    board = board_of(f".{kind}.## .E.B. ..{kind}.E")
    assert [board.graph.name(at) for at in board.graph.starts] == ["C2", "E2"]
    assert shuffled_deal(board, 1) == {}


@pytest.mark.parametrize("kind", "LPS1")
def test_treasure_can_be_dropped_on_a_house_block(kind):
    game = play(stage(board_of(f"E.{kind}.B.{kind}.E", **CALM), "C1 1", "H1"), "drop treasure")
    assert state_of(game)["ground"]["C1"] == {"treasures": 1, "big": False}


def test_treasure_on_a_pit_is_taken_before_it_springs():
    game = stage(board_of(PIT, **CALM), "E1", "X1")
    game.state.ground[spot(game.state.board, "F1")] = 2
    play(game, "roll", (3, 3), "east", "take")
    assert (*blue(game, "at", "treasures", "penalty"), game.state.seat) == ("F1", 2, 2, 1)


def test_a_pit_springs_for_a_player_who_has_dropped_a_card_and_is_no_card():
    game = play(stage(board_of(PIT, **CALM), "E1 1", "X1"), "drop treasure", "roll", (3, 3), "east")
    assert (*blue(game, "at", "penalty"), state_of(game)["cards"]) == ("F1", 2, {})


def test_a_pit_does_nothing_to_a_player_who_sets_out_from_it():
    game = play(stage(board_of(PIT, **CALM), "F1", "X1"), "roll", (1, 2), "east")
    assert blue(game, "at", "penalty") == ("I1", 0)


def test_a_monster_walks_over_a_sanctuary_and_catches_no_one_on_it():
    game = stand_still(stage(board_of(SANCTUARY, **ONLY_ANGRY), "F1 2", "C1", angry="H1"), 3)
    assert (*blue(game, "at", "treasures"), state_of(game)["monsters"]) == ("F1", 2, {"angry": "E1"})


def test_walking_into_a_monster_on_a_sanctuary_costs_nothing():
    game = with_shields(stage(board_of(SANCTUARY, **SOLID, **ASLEEP), "E1 2", "X1", angry="F1"), 1)
    assert blue(play(game, "roll", (1, 2), "east"), "at", "treasures", "shields") == ("H1", 2, 1)


def test_the_big_treasure_on_a_sanctuary_draws_no_monster():
    game = stand_still(stage(board_of(SANCTUARY, **ONLY_GREEDY), "F1 big", "X1 2"), 1)
    assert [(hunt.target, hunt.bonus) for hunt in happened(game, ev.Hunted)] == [(1, 2)]


def test_a_player_on_a_sanctuary_is_no_part_of_equal_wealth():
    game = stand_still(stage(board_of(SANCTUARY, **ONLY_GREEDY), "F1 2", "X1 2"), 1)
    assert [hunt.target for hunt in happened(game, ev.Hunted)] == [1]


def test_a_sanctuary_does_not_save_a_player_from_the_collapse():
    game = stand_still(stage(board_of(SANCTUARY), "F1 2", "Y1 out", round=20))
    assert (*blue(game, "status"), game.state.winners) == ("buried", (1,))


def test_a_passage_at_a_dead_end_must_be_taken():
    game = play(stage(board_of("E..B..1.E #1#######", **CALM), "B1", "H1"), "roll", (1, 1), "south")
    assert blue(game, "at") == ("G1",)


def test_a_monster_takes_a_passage_only_if_no_other_way_is_as_short():
    board = board_of("E.1B..E ##.#### ##.1###", **ONLY_ANGRY)
    game = stand_still(stage(board, "C3", "G1 out", angry="C1"), 1)
    assert state_of(game)["monsters"] == {"angry": "C2"}


@pytest.mark.parametrize(("give_range", "may_give"), [(2, False), (3, True)])
def test_a_gift_is_measured_through_a_passage(give_range, may_give):
    game = stage(board_of(PASSAGE, give_range=give_range), "D1 1", "V1")
    assert ("give treasure to 2" in legal_moves(game.state)) == may_give


def test_the_nearest_start_is_measured_through_a_passage():
    board = board_of("E.....1.B...........1.E", monsters__respawn="nearest", **ONLY_ANGRY)
    assert blue(stand_still(stage(board, "G1 1", "W1 out"), 6), "at") == ("V1",)


# Cards


def flip(effects, player="D1", dice=(1, 2)):
    """Blue flips a card with these effects at E1, on the first step of a move."""
    game = stage(board_of(HALL, **CALM, **card("gem", **effects)), player, "X1", cards={"E1": "gem"})
    return play(game, "roll", dice, "east", "flip")


def test_extra_cards_are_shuffled_in_with_the_others():
    board = board_of(HALL, deck__treasures=2, deck__traps=2, **card("ruby", count=4), **card("none", count=0))
    dealt = Counter(name for seed in range(500) for name in shuffled_deal(board, seed).values())
    assert dealt == pytest.approx({"treasure": 500, "trap": 500, "ruby": 1000}, rel=0.1)


def test_a_card_has_all_its_effects_at_once_and_leaves_the_game():
    game = flip({"treasures": 2, "steps": 3, "shields": 2, "penalty": 4})
    assert blue(game, "treasures", "at", "shields", "penalty") == (2, "J1", 2, 4)
    assert state_of(game)["cards"] == {}


def test_a_thief_never_touches_the_big_treasure():
    assert blue(flip({"treasures": -9}, "D1 1 big"), "treasures", "big") == (0, True)


def test_lost_steps_stop_at_0_and_do_not_count_against_the_next_roll():
    game = flip({"steps": -9})
    assert (*blue(game, "at", "penalty"), game.state.seat) == ("E1", 0, 1)


def test_a_negative_penalty_is_a_bonus_for_one_roll():
    game = play(stand_still(flip({"penalty": -3})), "roll", (1, 1))
    assert (game.state.steps_left, *blue(game, "penalty")) == (5, 0)


def test_a_player_who_has_dropped_a_card_flips_no_extra_card():
    game = stage(board_of(HALL, **CALM, **card("boots", steps=4)), "D1 1", "X1", cards={"E1": "boots"})
    assert blue(play(game, "drop treasure", "roll", (1, 1), "east"), "at") == ("F1",)


def test_a_walker_gives_up_one_shield_for_two_monsters_and_then_takes_the_loot():
    game = with_shields(stage(board_of(HALL, **SOLID, **ASLEEP), "L1 1", "X1"), 2)
    play(game, "roll", (1, 2), "east", "take")
    assert blue(game, "at", "treasures", "big", "shields") == ("O1", 1, True, 1)
    assert not happened(game, ev.Caught)


def test_a_walker_needs_a_shield_for_each_block_with_a_monster():
    game = with_shields(stage(board_of(HALL, **SOLID, **ASLEEP), "F1 1", "X1", angry="G1", greedy="H1"), 1)
    assert blue(play(game, "roll", (3, 3), "east"), "at", "treasures", "shields") == ("B1", 0, 0)


def test_a_shield_is_spent_to_keep_a_place_even_with_no_treasure():
    game = with_shields(stage(board_of(HALL, **ONLY_ANGRY), "K1", "X1"), 1)
    assert blue(stand_still(game, 6), "at", "shields") == ("K1", 0)


def test_no_shield_is_spent_where_a_catch_changes_nothing():
    game = with_shields(stage(board_of(HALL, **ONLY_ANGRY), "B1", "X1", angry="C1"), 1)
    assert (*blue(stand_still(game, 6), "shields"), len(happened(game, ev.Spared))) == (1, 1)


def test_where_a_catch_changes_nothing_a_walker_with_a_shield_still_stops():
    game = with_shields(stage(board_of(HALL, **SOLID, **ASLEEP), "C1", "X1", angry="B1"), 1)
    play(game, "roll", (3, 3), "west")
    assert (*blue(game, "at", "shields"), game.state.seat) == ("B1", 1, 1)


def test_shields_are_no_wealth_and_cannot_be_handed_over():
    game = with_shields(stage(board_of(HALL, **ONLY_GREEDY), "K1", "X1"), 5)
    assert legal_moves(game.state) == ("roll",)
    assert stand_still(game).state.seat == 1


# Monsters


@pytest.mark.parametrize("names", [("wolf", "bat"), ("bat", "wolf")])
def test_extra_monsters_move_after_angry_in_the_order_written(names):
    game = stage(board_of(HALL, **monster(names[0]), **monster(names[1])), "B1", "X1 3")
    assert [hunt.monster for hunt in happened(stand_still(game, 1, 1, 1, 1), ev.Hunted)] == [
        "greedy",
        "angry",
        *names,
    ]


def test_a_sleeping_monster_catches_a_player_who_walks_into_it():
    game = play(stage(board_of(HALL, **SOLID, **ASLEEP), "L1 1", "X1"), "roll", (1, 1), "east")
    assert blue(game, "at", "treasures") == ("B1", 0)


@pytest.mark.parametrize(("round", "hunts"), [(8, False), (9, True)])
def test_a_sleeping_monster_ignores_even_the_big_treasure_until_its_round(round, hunts):
    game = stand_still(stage(board_of(HALL, **ASLEEP), "M1 big", "X1", round=round))
    assert (game.dice_source.wanted is not None) == hunts


def test_the_big_treasure_is_hunted_out_of_sight_and_below_the_threshold_with_the_full_bonus():
    board = board_of(HALL, **ONLY_GREEDY, greedy__sight=1, greedy__threshold=9)
    game = stand_still(stage(board, "B1 big", "N1 9"), 1)
    assert [(hunt.target, hunt.bonus) for hunt in happened(game, ev.Hunted)] == [(0, 4)]


def test_a_player_out_of_sight_adds_to_the_bonus():
    game = stand_still(stage(board_of(HALL, greedy__enabled=False, angry__sight=2), "K1", "S1"), 1)
    assert [hunt.bonus for hunt in happened(game, ev.Hunted)] == [4]


def test_a_player_out_of_sight_is_caught_on_the_way_to_the_big_treasure():
    game = stand_still(stage(board_of(HALL, **ONLY_ANGRY, angry__sight=1), "I1 1", "B1 big"), 6)
    assert blue(game, "at", "treasures") == ("B1", 0)


def test_a_nearest_player_below_the_threshold_keeps_the_monster_from_a_wealthier_one():
    game = stand_still(stage(board_of(HALL, **ONLY_ANGRY, angry__threshold=2), "K1 1", "P1 5"))
    assert (game.state.seat, game.dice_source.wanted) == (1, None)


def test_below_the_threshold_a_monster_has_its_modifier_and_neither_bonus():
    ghost = monster(
        "ghost", dice="1d6+2", threshold=2, below_threshold="moves", bonus_per_treasure=1, bonus_per_player=1
    )
    game = stand_still(stage(board_of(HALL, **CALM, **ghost), "G1 1", "X1"), 1)
    assert state_of(game)["monsters"] == {"ghost": "J1"}


def test_the_spelling_of_a_name_does_not_change_its_dice():
    def faces(name):
        source = DiceSource(1)
        return [source.roll(source.dice_of(name), Dice(1, 100)) for _ in range(9)]

    assert faces("Old Dragon") == faces("old dragon") != faces("ghost")


@pytest.mark.parametrize(
    ("takes", "held", "kept"), [("half", 1, 0), ("half", 4, 2), ("one", 0, 0), ("one", 1, 0), ("one", 4, 3)]
)
def test_a_partial_catch_always_takes_the_big_treasure_and_drops_only_what_it_takes(takes, held, kept):
    board = board_of(HALL, **ONLY_ANGRY, monsters__takes=takes, monsters__lost_treasure="dropped")
    game = stand_still(stage(board, f"K1 {held} big", "X1"), 6)
    assert blue(game, "at", "treasures", "big") == ("B1", kept, False)
    assert state_of(game)["ground"] == {"K1": {"treasures": held - kept, "big": True}}


# Moving and winning


@pytest.mark.parametrize(
    ("dice", "penalty", "wealth", "steps"),
    [("2d6-5", -4, "0", 1), ("2d6+3", 4, "0", 1), ("2d6-9", 0, "0", 0), ("2d6+5", 0, "1 big", 5)],
)
def test_only_the_whole_sum_of_a_roll_stops_at_0(dice, penalty, wealth, steps):
    game = stage(board_of(HALL, **CALM, movement__dice=dice, movement__encumbrance=2), f"H1 {wealth}", "X1")
    game.state.player.penalty = penalty
    assert happened(play(game, "roll", (1, 1)), ev.Rolled)[0].steps == steps


def test_a_card_dropped_before_the_roll_weighs_nothing():
    game = stage(board_of(HALL, **CALM, movement__encumbrance=2), "H1 4", "X1")
    assert play(game, "drop treasure", "roll", (3, 3)).state.steps_left == 5


def test_a_monsters_bonus_is_added_before_its_roll_stops_at_0():
    game = stand_still(stage(board_of(HALL, greedy__enabled=False, angry__dice="1d6-2"), "H1", "X1"), 1)
    assert state_of(game)["monsters"] == {"angry": "L1"}


@pytest.mark.parametrize(("at", "end"), [("M1", "B1"), ("L1", "L1")])
def test_a_monster_with_0_steps_catches_only_on_its_own_block(at, end):
    game = stand_still(stage(board_of(HALL, **ONLY_ANGRY, angry__dice="1d6-9"), f"{at} 1", "X1"), 6)
    assert (*blue(game, "at"), state_of(game)["monsters"]) == (end, {"angry": "M1"})


def test_without_gifts_a_card_can_still_be_dropped():
    game = stage(board_of(HALL, gifts=False), "H1 1 big", "I1")
    assert legal_moves(game.state) == ("roll", "drop treasure", "drop big")


@pytest.mark.parametrize(
    ("tie_break", "winners"), [("shared", (1, 2)), ("first_out", (1,)), ("last_out", (2,))]
)
def test_a_tie_break_decides_only_among_the_wealthiest(tie_break, winners):
    board = board_of("##E## ##.## E.B.E ##.## ##E##", **CALM, tie_break=tie_break)
    game = stage(board, "C2 1", "B3 2", "D3 2", "C4 1")
    for way in ("north", "west", "east", "south"):
        play(game, "roll", (1, 1), way)
    assert game.state.winners == winners
