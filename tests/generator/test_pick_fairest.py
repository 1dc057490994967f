from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ttm_editor.board.board import Board
from ttm_editor.board.editing.symmetry import Symmetry
from ttm_editor.board.grid import Grid
from ttm_editor.bots.play_game import play_from_seed
from ttm_editor.bots.registry import make_bots
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.playable_board import playable
from ttm_editor.errors import InputError
from ttm_editor.generator import pick_fairest as module
from ttm_editor.generator.build import GeneratedBoard, generate
from ttm_editor.generator.options import GeneratorOptions
from ttm_editor.generator.pick_fairest import pick_fairest
from ttm_editor.lab.running.jobs import run_plan
from ttm_editor.lab.running.simulation_config import SimulationConfig
from ttm_editor.rules.rules import Deck, Rules

SMALL = GeneratorOptions(11, 11, Symmetry.NONE, seed=5, rules=Rules(rounds=6))
WEST, EAST, NO_ONE = slice(1), slice(1, 2), slice(0)


def fake_winners(monkeypatch, winners):
    """Generate one dungeon for each list. Its games are won by the listed starts in turn."""
    boards = [
        Board(Grid.from_text(f"E.{'.' * length}B.E"), Rules(rounds=1, deck=Deck(0, 0)))
        for length in range(len(winners))
    ]
    left = iter(boards)

    def fake_play(config, numbers, listener):
        turns = winners[boards.index(config.board)]
        for number in numbers:
            game = play_from_seed(playable(config.board), make_bots(config.bots), number, Listener())
            players = sorted(game.state.players, key=lambda player: player.start)
            game.state.winners = tuple(player.seat for player in players[turns[number % len(turns)]])
            listener.on_end(game.state)

    monkeypatch.setattr(module, "generate", lambda options: GeneratedBoard(options, next(left)))
    monkeypatch.setattr(SimulationConfig, "play", fake_play)
    return boards


def test_one_try_uses_the_given_seed_and_plays_no_game():
    choice = run_plan(pick_fairest(SMALL))
    assert choice.generated == generate(SMALL)
    assert choice.summary is None


@pytest.mark.parametrize("index", range(3))
def test_the_fair_dungeon_is_kept_whatever_its_index(monkeypatch, index):
    winners = [[WEST], [WEST, EAST, EAST, EAST]]
    winners.insert(index, [WEST, EAST])
    boards = fake_winners(monkeypatch, winners)
    choice = run_plan(pick_fairest(SMALL, tries=3, games=4))
    assert choice.generated.board == boards[index]
    assert "fairest of 3: in 16 fresh games, its start imbalance is 0.0" in choice.notes[-1]


@pytest.mark.parametrize("deadly", [[NO_ONE], [WEST, *[NO_ONE] * 7]])
def test_a_dungeon_that_few_escape_does_not_count_as_fair(monkeypatch, deadly):
    _, unfair = fake_winners(monkeypatch, [deadly, [WEST, WEST, WEST, EAST]])
    assert run_plan(pick_fairest(SMALL, tries=2, games=8)).generated.board == unfair


def test_fairness_is_not_claimed_where_no_one_gets_out(monkeypatch):
    fake_winners(monkeypatch, [[NO_ONE], [NO_ONE]])
    assert "its fairness is unknown" in run_plan(pick_fairest(SMALL, tries=2, games=2)).notes[-1]


def test_the_winner_can_be_generated_again_from_its_seed():
    progress = []
    alone = run_plan(pick_fairest(SMALL, tries=4, games=4), progress=lambda job: progress.append(job.total))
    with ThreadPoolExecutor(1) as pool:
        pooled = run_plan(pick_fairest(SMALL, tries=4, games=4), pool)
    assert (pooled.generated, pooled.notes) == (alone.generated, alone.notes)
    assert generate(replace(SMALL, seed=alone.generated.options.seed)) == alone.generated
    assert set(progress) == {4 + 4 * 4 + 2 * 8 + 16}


def test_identical_dungeons_are_played_only_once():
    assert run_plan(pick_fairest(GeneratorOptions(5, 5), tries=12, games=2)).among == 2


def test_the_error_is_raised_if_every_try_fails():
    with pytest.raises(InputError, match="room for only"):
        run_plan(pick_fairest(replace(SMALL, width=7, keep_deck=True), tries=3))
