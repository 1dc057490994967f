from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from ttm_editor.lab.generator import fairest as module
from ttm_editor.lab.generator.build import Generated, generate
from ttm_editor.lab.generator.fairest import fairest
from ttm_editor.lab.generator.recipe import Recipe
from ttm_editor.lab.jobs import run
from ttm_editor.model.board import Board
from ttm_editor.model.errors import InputError
from ttm_editor.model.grid import Grid
from ttm_editor.model.rules import Angry, Deck, Greedy, Rules
from ttm_editor.model.symmetry import Symmetry

SMALL = Recipe(11, 11, Symmetry.NONE, seed=5, rules=Rules(rounds=6))
PEACEFUL = Rules(rounds=6, deck=Deck(4, 0), greedy=Greedy(enabled=False), angry=Angry(enabled=False))


def hall(west, east):
    """Two starts, too far from the big treasure and from each other to matter."""
    return Board(Grid.from_text(f"E.{west}{'.' * 30}B{'.' * 30}{east}.E"), PEACEFUL, players=2)


def offer(monkeypatch, boards):
    left = iter(boards)
    monkeypatch.setattr(module, "generate", lambda recipe: Generated(recipe, next(left)))


def test_one_try_is_the_recipes_own_dungeon_and_plays_no_game():
    choice = run(fairest(SMALL))
    assert choice.generated == generate(SMALL)
    assert choice.summary is None


@pytest.mark.parametrize("place", range(3))
def test_the_fair_one_is_kept_wherever_it_comes(monkeypatch, place):
    fair, boards = hall("TT", "TT"), [hall("TTTT", ""), hall("", "TTTT")]
    boards.insert(place, fair)
    offer(monkeypatch, boards)
    choice = run(fairest(SMALL, tries=3, games=40))
    assert choice.generated.board == fair
    assert "fairest of 3: in 160 fresh games, its start imbalance is" in choice.notes[-1]


def test_a_dungeon_that_no_one_leaves_does_not_pass_for_fair(monkeypatch):
    lopsided = hall("TTTT", "")
    offer(monkeypatch, [hall("TT", "TT"), lopsided])
    played = module.Trial.play

    def bury_everyone(trial, number):
        game = played(trial, number)
        if trial.board != lopsided:
            game.table.winners = ()
        return game

    monkeypatch.setattr(module.Trial, "play", bury_everyone)
    assert run(fairest(SMALL, tries=2, games=20)).generated.board == lopsided


def test_the_winner_is_made_again_by_its_own_seed_whoever_played_the_games():
    progress = []
    alone = run(fairest(SMALL, tries=4, games=4), progress=lambda job: progress.append(job.total))
    with ThreadPoolExecutor(1) as pool:
        pooled = run(fairest(SMALL, tries=4, games=4), pool)
    assert (pooled.generated, pooled.notes) == (alone.generated, alone.notes)
    assert generate(replace(SMALL, seed=alone.generated.recipe.seed)) == alone.generated
    assert set(progress) == {4 + 4 * 4 + 2 * 8 + 16}


def test_twins_are_played_only_once():
    assert run(fairest(Recipe(5, 5), tries=12, games=2)).among == 2


def test_rules_that_no_try_meets_get_the_reason():
    with pytest.raises(InputError, match="room for only"):
        run(fairest(replace(SMALL, width=7, keep_deck=True), tries=3))
