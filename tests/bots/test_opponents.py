"""Staged positions in which one choice is plainly right."""

from statistics import fmean

import pytest

from tests.bots.matches import make_bot, played, result
from tests.staging import board_of, play, ruled, spot, stage
from ttm_editor.board.grid import BlockKind
from ttm_editor.engine.pieces import NOWHERE
from ttm_editor.engine.recording import events as ev
from ttm_editor.engine.recording.state_json import state_of
from ttm_editor.files.board_file import load_board
from ttm_editor.files.paths import classic_path

#       ABCDEFGHIJKLMNOPQRSTUVWXYZ, then AA to AG
HALL = "E.T.T...........B...........T.T.E"
CLASSIC = load_board(classic_path())
CALM = {"greedy__enabled": False, "angry__enabled": False}


@pytest.fixture(params=["cautious", "balanced", "bold", "expert"])
def bot(request):
    return make_bot(request.param, 1)


def move(bot, game, *dice):
    """Roll, and let the bot walk. Returns where it ends, and what it holds."""
    play(game, "roll", dice)
    while game.state.seat == 0 and game.state.phase in ("way", "loot", "card", "trap"):
        game.play(bot.choose(game.state))
    player = state_of(game)["players"][0]
    return player["at"], game.state.players[0].wealth


def test_it_leaves_with_a_winning_score_and_risks_no_trap_on_the_way(bot):
    game = stage(board_of(HALL), "F1 3", "AG1 2 out", cards={"E1": "trap", "C1": "trap"})
    assert move(bot, game, 3, 3) == ("A1", 3)


def test_it_does_not_leave_with_a_losing_score_while_there_is_time(bot):
    game = stage(board_of(HALL, **CALM), "B1 1", "AG1 2 out", cards={"C1": "treasure", "E1": "treasure"})
    assert move(bot, game, 2, 2) == ("F1", 3)


def test_it_saves_its_life_in_the_last_round(bot):
    game = stage(board_of(HALL), "D1", "AG1 5 out", cards={"C1": "trap", "E1": "treasure"}, round=20)
    assert move(bot, game, 2, 2) == ("A1", 0)


def test_in_the_last_round_it_gambles_on_the_card_that_wins(bot):
    game = stage(board_of(HALL), "D1 1", "AG1 2 out", cards={"C1": "treasure"}, round=20)
    assert move(bot, game, 2, 2) == ("A1", 2)


def test_it_turns_back_in_time(bot):
    game = stage(board_of(HALL, **CALM), "M1 1", "AG1 out", round=19)
    assert move(bot, game, 3, 3) == ("G1", 1)


def test_it_remembers_a_trap_that_was_put_back(bot):
    board = board_of(HALL, **CALM)
    game = stage(board, "B1", "AG1 4 out", cards={"C1": "trap", "E1": "treasure"})
    game.state.reveal_card(spot(board, "C1"), game.cards[spot(board, "C1")])
    assert move(bot, game, 2, 2) == ("F1", 1)


def test_it_counts_cards_and_flips_none_when_only_traps_are_left(bot):
    board = board_of(HALL, **CALM, deck__treasures=1, deck__traps=2)
    game = stage(board, "B1 1", "AG1 3 out", cards={"C1": "trap", "E1": "trap"})
    game.state.cards_seen[0] = 1
    assert move(bot, game, 3, 3) == ("H1", 1)


@pytest.mark.parametrize(("greedy", "end"), [("F1", "U1"), ("AB1", "M1")])
def test_it_keeps_a_haul_out_of_a_monsters_reach(bot, greedy, end):
    board = board_of(HALL.replace("B", ".").replace("E.T.T", "E.B.T"), angry__enabled=False)
    assert move(bot, stage(board, "Q1 3", "AG1 2 out", greedy=greedy), 2, 2) == (end, 3)


def test_it_does_not_walk_into_a_monster_that_would_catch_it(bot):
    game = stage(
        board_of(HALL, monsters__walk_into="caught", angry__enabled=False), "F1 1", "AG1 out", greedy="D1"
    )
    assert move(bot, game, 3, 3) == ("L1", 1)


def test_it_goes_round_an_open_trap(bot):
    board = board_of("E.T...B........E #.#.############ #...############", **CALM)
    assert move(bot, stage(board, "E1 2", "P1 1 out", cards={"C1": "trap-up"}), 4, 4) == ("A1", 2)


def test_it_stops_early_out_of_harms_way_where_it_may(bot):
    board = board_of(HALL, movement__stop_early=True)
    game = stage(board, "Q1 3", "AG1 2 out", greedy="F1", angry="Y1")
    assert move(bot, game, 3, 3) in [("P1", 3), ("R1", 3)]


def test_it_snatches_the_big_treasure_when_the_monsters_are_away(bot):
    game = stage(board_of(HALL), "R1", "AG1 2 out", greedy="AF1", angry="AF1")
    assert move(bot, game, 6, 6) == ("F1", 4)


def test_it_leaves_the_big_treasure_when_that_would_only_draw_the_monsters(bot):
    game = stage(board_of(HALL, angry__enabled=False), "R1 1", "AG1 out", greedy="Q1")
    assert bot.choose(play(game, "roll", (2, 2), "west").state) == "leave"


def test_it_picks_up_what_others_have_lost(bot):
    board = board_of(HALL, **CALM)
    game = stage(board, "J1", "AG1 5 out")
    game.state.ground[spot(board, "H1")] = 6
    assert move(bot, game, 1, 2) == ("G1", 6)


def test_it_goes_a_long_way_for_a_pile_that_wins(bot):
    board = board_of(HALL, **CALM)
    game = stage(board, "B1", "AG1 2 big out", round=14)
    game.state.ground[spot(board, "Y1")] = 8
    assert move(bot, game, 3, 4) == ("I1", 0)


@pytest.mark.parametrize("seed", range(8))
def test_it_heads_for_the_last_card_past_many_empty_blocks_and_many_exits(seed):
    corridor = "B" + "." * 10 + "T" * 13 + "." * 37 + "T"
    exits = "".join("E" if block == "." and column % 2 else "#" for column, block in enumerate(corridor))
    board = board_of(f"{exits}\n{corridor}", **CALM)
    game = stage(board, "J2", "A2 out", cards={"BJ2": "treasure"})
    game.state.big_at = NOWHERE
    assert move(make_bot("balanced", seed), game, 1, 2) == ("M2", 0)


@pytest.mark.parametrize("stop_early", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_a_move_too_long_to_search_at_once_still_leads_out_in_the_last_round(stop_early, seed):
    rows = ["E" + "." * 39 + "E", *["." * 41] * 39, "B" + "." * 40]
    board = board_of("\n".join(rows), movement__dice="10d10", movement__stop_early=stop_early, **CALM)
    game = stage(board, "U31 3", "AO1 2 out", round=20)
    move(make_bot("balanced", seed), game, *[6] * 10)
    assert game.state.players[0].escaped


def test_it_plans_a_move_past_hundreds_of_cards():
    rows = ["E." + "T" * 125 + "."]
    for turn in range(7):
        rows += ["#" * 127 + "." if turn % 2 == 0 else "." + "#" * 127, "." + "T" * 126 + "."]
    rows += [".B.E".ljust(128, "#")]
    deck = {"deck__treasures": 999, "deck__traps": 999}
    board = board_of("\n".join(rows), movement__dice="10d100+99", **deck, **CALM)
    cards = {str(cell): "trap" for cell in board.grid.find(BlockKind.TREASURE_TRAP)[:999]}
    game = stage(board, "B1", "D16 2 out", cards=cards)
    assert move(make_bot("balanced", 1), game, *[80] * 10) == ("C1", 0)


def test_it_drops_a_spare_treasure_to_put_greedy_to_sleep(bot):
    game = stage(board_of(HALL, angry__enabled=False, greedy__dice="4d6"), "P1 2", "AG1 out")
    assert bot.choose(game.state) == "drop treasure"


def test_it_keeps_a_treasure_that_it_needs_to_win(bot):
    game = stage(board_of(HALL, angry__enabled=False, greedy__dice="1d4"), "N1 2", "AG1 1 out")
    assert bot.choose(game.state) == "roll"


def test_it_drops_the_big_treasure_when_it_can_win_without(bot):
    game = stage(board_of(HALL, angry__enabled=False, greedy__dice="4d6"), "P1 1 big", "AG1 out")
    assert bot.choose(game.state) == "drop big"


def test_it_gives_the_big_treasure_to_a_rival_whom_the_monsters_will_catch(bot):
    board = board_of(HALL, angry__enabled=False, greedy__dice="4d6", deck__treasures=3)
    game = stage(board, "N1 3 big", "S1")
    assert bot.choose(game.state) == "give big to 2"


@pytest.mark.parametrize(("rival", "side"), [("H1 3", "face-up"), ("AF1 3", "face-down")])
def test_it_lays_a_trap_open_only_in_a_rivals_way(bot, rival, side):
    game = stage(board_of(HALL, **CALM), "D1", rival, cards={"E1": "trap"})
    assert bot.choose(play(game, "roll", (1, 1), "east", "flip").state) == side


@pytest.mark.parametrize(("rivals", "least"), [("random", 0.85), ("grab2", 0.3), ("grab4", 0.3)])
@pytest.mark.parametrize("move_after", ["turn", "round"])
def test_balanced_beats_the_yardsticks(rivals, least, move_after):
    board = ruled(CLASSIC, monsters__move_after=move_after)
    wins, escapes = zip(*[result(board, "balanced", rivals, seed) for seed in range(100)], strict=True)
    assert fmean(wins) >= least
    assert fmean(escapes) >= 0.85


def test_the_bolder_a_bot_the_longer_it_stays_and_the_more_it_loses():
    board = ruled(CLASSIC, monsters__move_after="round")
    turns, losses = [], []
    for name in ("cautious", "balanced", "bold"):
        events = [event for seed in range(300) for event in played(board, [name] * 4, seed).events]
        turns.append(sum(isinstance(event, ev.TurnBegan) for event in events))
        losses.append(sum(event.treasures + event.big for event in events if isinstance(event, ev.Caught)))
    assert turns[0] < turns[1] < turns[2]
    assert losses[0] < losses[1] < losses[2]
