import json
import pickle
import random
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lab.boards import WHEEL, measure, varied, without_monsters
from tests.strategies import playable_boards
from ttm_editor import api
from ttm_editor.board.board import Board
from ttm_editor.board.grid import Cell, Grid
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.game import Game
from ttm_editor.engine.legal import legal_moves, step_named
from ttm_editor.engine.recording import events as ev
from ttm_editor.engine.recording.deal import dealt_cards, initial_state, shuffled_deal
from ttm_editor.engine.recording.logged_game import LoggedGame
from ttm_editor.engine.recording.record import Record, replay
from ttm_editor.errors import InputError
from ttm_editor.lab.output.csv_export import csv_bytes
from ttm_editor.lab.output.json_export import as_json, json_text
from ttm_editor.lab.output.result_text import page_of
from ttm_editor.lab.running.jobs import run_plan
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.lab.stats.game_counter import GameCounter
from ttm_editor.lab.stats.summary import Summary
from ttm_editor.lab.stats.tally import Tally
from ttm_editor.lab.studies.simulate import record_game, simulate


def counted(record):
    """The outcome of a recorded game, and its counts."""
    state, dice = initial_state(record.board, record.players, record.deal), DiceSource(None)
    counter, faces = GameCounter(state.board), iter(record.dice)
    game = Game(state, dealt_cards(state.board, record.deal), dice, counter)
    for move in record.moves:
        game.play(move)
        while dice.wanted:
            game.enter_dice([next(faces) for _ in range(dice.wanted[1].count)])
    return counter.outcomes[0], counter.counts()


def test_a_game_is_read_as_it_was_played():
    """Blue leads with a treasure and leaves. Orange overtakes with the big one, and gets out."""
    board = without_monsters(varied(Board(Grid.from_text("E.T.B.T.E")), movement__dice="1d6"))
    moves = ["start B1", "start H1", "roll", "east", "flip", "roll", "west", "flip", "face-down"]
    moves += ["roll", "west", "west", "roll", "west", "take", "roll", "east", "pass", "east"]
    dice = (6, 1, 1, 1, 2, 4, 4)
    outcome, seen = counted(Record(board, 2, {2: "treasure", 6: "trap"}, dice, tuple(moves)))
    assert (outcome.escaped, outcome.winners, outcome.score, outcome.margin, outcome.rounds) == (
        2,
        1,
        4,
        3,
        3,
    )
    assert (outcome.lead_changes, outcome.big_taken, outcome.big_out) == (1, True, True)
    assert [position for position, (won, _) in outcome.win_results.items() if won] == [
        ("seat", 2),
        ("turn_order", 2),
        ("start", Cell.parse("H1")),
    ]
    assert (seen["leaving"], seen["traps"], seen["unflipped"]) == ({2: 1, 3: 1}, {6: 1}, {})
    assert seen["footfall"] == Counter([2, 6, 1, 0, 5, 4, 5, 6, 7, 8])


@settings(max_examples=25)
@given(playable_boards(), st.sampled_from(["random", "grab2"]), st.integers(1, 12))
def test_the_metrics_are_those_of_the_replayed_games(board, bot, games):
    records = []
    result = run_plan(
        simulate(
            SimulationConfig.create(board, bots=bot), games, keep=lambda _, record: records.append(record)
        )
    )
    report, played = json.loads(json_text(result)), list(map(replay, records))
    states, events = [game.state for game in played], [event for game in played for event in game.events]
    scores = [state.players[state.winners[0]].wealth for state in states if state.winners]
    catches = [event for event in events if isinstance(event, ev.Caught)]
    escapes = [event for event in events if isinstance(event, ev.Escaped)]
    assert len(played) == report["games"] == games
    assert report["no_winner"] == pytest.approx(1 - len(scores) / games)
    assert report["winning_score_mean"] == (pytest.approx(sum(scores) / len(scores)) if scores else None)
    assert report["escape_rate"] == pytest.approx(len(escapes) / games / board.players)
    assert report["rounds_mean"] == pytest.approx(sum(state.round for state in states) / games)
    assert report["catches_mean"] == pytest.approx(len(catches) / games)
    assert sum(report["heat"]["catches"].values()) == pytest.approx(report["catches_mean"])
    assert sum(report["leaving_by_round"].values()) == pytest.approx(report["escape_rate"])
    by_monster = Counter(catch.monster for catch in catches)
    for monster, made in report["catches_by_monster"].items():
        assert made["catches_mean"] == pytest.approx(by_monster[monster] / games)
    for turn, entry in enumerate(report["by_turn_order"]):
        wins = [1 / len(t.winners) for t in states if (t.first + turn) % board.players in t.winners]
        assert entry["win"] == pytest.approx(sum(wins) / games)
    for entry in [*report["by_seat"], *report["by_turn_order"], *report["by_start"].values()]:
        assert 0 <= entry["low"] <= entry["win"] <= entry["high"] <= 1
    assert csv_bytes(result).startswith(b"table,")
    assert page_of(result).tables


@pytest.mark.parametrize("seed", range(15))
def test_lead_changes_follow_the_wealth_in_the_game_state(seed):
    """Players who move at random but never leave gain and lose treasure in every way there is."""
    board = varied(WHEEL, rounds=15, monsters__lost_treasure="dropped", angry__enabled=False)
    game, rng, leaders = LoggedGame.seeded(board, 4, seed), random.Random(seed), []
    state, graph = game.state, board.graph
    while not state.over:
        round_before, steps = state.round, {move: step_named(state, move) for move in legal_moves(state)}
        staying = [move for move, step in steps.items() if not step or step.to not in graph.exits]
        game.play(rng.choice(staying))
        wealth = [player.wealth for player in state.players]
        if state.round > round_before and wealth.count(max(wealth)) == 1:
            leaders.append(wealth.index(max(wealth)))
    changes = sum(before != after for before, after in pairwise(leaders))
    outcome, _ = counted(Record(board, 4, shuffled_deal(board, seed)).brought_up_to(game))
    assert outcome.lead_changes == changes > 0


def test_starts_are_dealt_evenly_among_the_seats_and_some_stay_free():
    config = SimulationConfig.create(varied(WHEEL, rounds=1), 2, "random")
    dealt = Counter(config.record(number).moves[:2] for number in range(1200))
    assert len(dealt) == 12
    assert all(65 < count < 135 for count in dealt.values())


def test_a_start_is_judged_by_the_games_in_which_it_was_taken():
    report = api.simulate(without_monsters(WHEEL), games=400, players=2, bots="grab1")
    assert sum(start["games"] for start in report["by_start"].values()) == 800
    assert [start["win"] for start in report["by_start"].values()] == pytest.approx([0.5] * 4, abs=0.1)


def test_a_bot_keeps_its_seat_and_the_seed_matters():
    report = api.simulate(without_monsters(WHEEL), games=60, bots=["random", "grab2"])
    assert report["players"] == 2
    assert report["by_seat"][1]["low"] > report["by_seat"][0]["high"]
    assert (
        report["heat"] != api.simulate(without_monsters(WHEEL), games=60, bots=report["bots"], seed=2)["heat"]
    )


def test_example_games_match_their_titles():
    config = SimulationConfig.create(WHEEL, bots="grab2")
    summary = run_plan(measure(config, 60))
    catches = {}
    for example in summary.examples:
        outcome, _ = counted(run_plan(record_game(config, example.number)))
        assert (outcome.catches, outcome.score) == (example.catches, example.score)
        catches[example.key] = outcome.catches
    distribution = summary.distribution("catches_mean")
    assert (catches["fewest_catches"], catches["most_catches"]) == (min(distribution), max(distribution))
    assert catches["typical"] == pytest.approx(summary.metrics["catches_mean"].value, abs=2)


def test_side_games_seat_one_bot_against_the_rest_unless_only_baseline_bots_play():
    sides = as_json(run_plan(simulate(SimulationConfig.create(WHEEL, 3), 5)))["side_games"]
    assert sides["skill_random"]["bots"] == ["balanced", "random", "random"]
    assert sides["grab2"]["bots"] == ["grab2", "balanced", "balanced"]
    assert not run_plan(simulate(SimulationConfig.create(WHEEL, bots="random"), 5)).side_games


def test_starts_are_not_called_even_where_no_one_wins():
    tally = Tally(40)
    tally.counts["no_winner"][True, 1] = 40
    for block in WHEEL.graph.starts:
        tally.counts["start", WHEEL.graph.cell(block)][False, 0] = 40
    assert Summary(SimulationConfig.create(WHEEL), tally).metrics["start_gap"] is None


def test_a_failed_save_is_recorded_and_every_game_is_still_played():
    config = SimulationConfig.create(WHEEL, bots="random")
    report = run_plan(simulate(config, 20, keep=lambda number, _: "disk full" if number == 7 else None))
    assert (report.summary.games, report.summary.tally.save_error) == (20, "disk full")


def test_a_tally_can_be_searched_and_iterated():
    tally = Tally(1)
    tally.counts["scores"][3] = 1
    assert ("scores" in tally, "traps" in tally, list(tally)) == (True, False, ["scores"])


def test_an_interval_stays_within_the_possible_values():
    config = SimulationConfig.create(varied(WHEEL, rounds=1), bots="random")
    assert run_plan(measure(config, 5)).metrics["rounds_mean"].high == 1
    assert run_plan(measure(config, 1)).metrics["catches_mean"].low == 0


def test_a_tally_hardly_grows_with_the_games():
    config = SimulationConfig.create(WHEEL, bots="random")
    few, many = (len(pickle.dumps(run_plan(measure(config, games)).tally)) for games in (150, 1200))
    assert many < 2 * few


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"games": 0}, "games must be from 1"),
        ({"players": 5}, "2 to 4 players"),
        ({"players": 4, "bots": ["random", "bold"]}, "not 2 bots for 4 players"),
        ({"bots": []}, "not 0 bots"),
        ({"bots": "clever"}, "no bot 'clever'"),
    ],
)
def test_what_cannot_be_played_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        api.simulate(WHEEL, **options)
