"""The player aid's example is what the engine plays."""

import re
from dataclasses import replace

import pytest
from hypothesis import example, given

from tests.render.print_kit.house_boards import CLASSIC, EVERYTHING, LIMITS, with_settings
from tests.strategies import playable_boards
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.game import Game
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.phases import MONSTER_DICE
from ttm_editor.render.print_kit.player_aid.worked_move import stage_move
from ttm_editor.render.print_kit.player_aid.worked_move_text import describe_move
from ttm_editor.rules.monsters import monsters_in_play


class Witness(Listener):
    def __init__(self):
        self.caught = []

    def before_hunt(self, state, monster, steps):
        self.steps = steps

    def before_catch(self, state, monster, player):
        self.caught.append(player.seat)


def faces_for(total, dice):
    share, spare = divmod(total, dice.count)
    return [share + (index < spare) for index in range(dice.count)]


def classic_with(settings):
    return replace(CLASSIC, rules=with_settings(settings))


@given(playable_boards(house=True))
@example(EVERYTHING)
@example(LIMITS)
@example(classic_with("greedy.dice=1d6-99"))
@example(classic_with("greedy.dice=2d6-9"))
def test_the_engine_plays_the_move_as_printed(board):
    move = stage_move(board)
    awake = [each for each in monsters_in_play(board.rules) if each.wakes_in_round <= board.rules.rounds]
    assert bool(move) == bool(awake)
    if not move:
        return
    state, monster, witness, source = move.state, move.monster, Witness(), DiceSource(None)
    printed = move.steps, move.walked[-1], move.caught
    for player in state.players:
        player.start = state.graph.starts[0] if player.at != state.graph.starts[0] else state.graph.starts[1]
    state.monsters[:], state.phase, state.player = [monster], MONSTER_DICE, state.players[-1]
    source.roll(source.dice_of(monster.name), monster.definition.dice)
    Game(state, {}, source, witness).enter_dice(faces_for(move.rolled, monster.definition.dice))
    assert (witness.steps, monster.at, witness.caught) == printed


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("", "Greedy is on J10. Blue, on H7, holds 3 treasures. Orange, on J7, holds 1 treasure."),
        ("", "The die shows 4, plus 3 for Blue’s wealth: 7 steps."),
        ("", "It goes to J9, J8, J7, I7, H7, and stops on its target’s block, with 2 steps unused."),
        ("", "It catches Orange and Blue."),
        ("greedy.dice=1d6-3", "shows 4, less 3 for the modifier, plus 3 for Blue’s wealth: 4 steps."),
        ("greedy.dice=1d6-3", "1 step short of its target.Catch. It catches Orange."),
        ("greedy.enabled=no", "plus 4 for the players within 6 steps: 8 steps."),
        ("greedy.wakes_in_round=4", "It is round 4."),
        ("greedy.sight=2", "who is the wealthiest, and is 2 steps away"),
        ("angry.enabled=no deck.treasures=0", "who carries the big treasure"),
    ],
)
def test_the_words_follow_the_rules(settings, words):
    assert words in re.sub("<.*?>", "", describe_move(stage_move(classic_with(settings))))
