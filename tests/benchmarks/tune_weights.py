"""Set the bots' weights by self-play, and write them to ttm_editor/bots/tuned_weights.py.

The method is simultaneous perturbation (SPSA). Each match moves every weight up or down at random, and plays
that bot against its mirror image on one of many generated boards, under the written rules or a variant. The
weights then move toward the side that did better. No bundled board is used, and no seed from 1000 up.
"""

import math
from argparse import ArgumentParser
from functools import cache, partial
from pathlib import Path
from random import Random

from ttm_editor import with_rules
from ttm_editor.board.editing.symmetry import Symmetry
from ttm_editor.bots import tuned_weights
from ttm_editor.bots.play_game import play_from_seed
from ttm_editor.bots.registry import weights_with
from ttm_editor.bots.strategist import Strategist
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.generator.build import generate
from ttm_editor.generator.options import GeneratorOptions
from ttm_editor.generator.styles import Style
from ttm_editor.lab.running.workers import WorkerPool

BOARDS = 120
VARIANTS = {
    "rounds": [10, 14],
    "trap_penalty": [0, 5],
    "big_treasure_value": [2, 7],
    "movement.dice": ["1d8", "3d4", "3d6"],
    "movement.stop_early": [True],
    "monsters.lost_treasure": ["dropped"],
    "monsters.walk_into": ["caught"],
    "monsters.respawn": ["nearest"],
    "monsters.takes": ["half"],
    "tie_break": ["first_out", "last_out"],
    "greedy.enabled": [False],
    "greedy.threshold": [3, 4],
    "greedy.dice": ["1d4"],
    "angry.enabled": [False],
    "angry.dice": ["1d4"],
    "angry.bonus_per_player": [0, 1],
}
SHARES = {
    *("keeps_target", "in_the_way", "switches_to_equal", "next_round_risk"),
    *("rival_skill", "rival_tie", "restart", "stay", "near_card", "trapped_nearness"),
    *("grab_and_go", "grab_loss", "raid"),
}
"""Weights that must stay between 0 and 1. They are tuned as log-odds, and the others as logarithms."""

ESCAPE_VALUE, ROUND_COST = 0.1, 0.004
"""A player scores their share of the win, this for getting out, and less this for each round spent inside.
Without that cost, the bots learn to wait for rounds on end, for a gain too small to measure."""
DEALS_A_MATCH, MATCHES_A_BOARD, BOARDS_A_STEP = 8, 10, 4
PERTURBATION, LEARNING_RATE = 0.3, 0.06


@cache
def board(number):
    random = Random(number)
    width, height = random.choice([15, 17, 19, 21, 23, 25, 29]), random.choice([15, 17, 19, 21, 23])
    symmetry = random.choice(
        [each for each in Symmetry if each is not Symmetry.QUARTER_TURN or width == height]
    )
    dungeon = generate(GeneratorOptions(width, height, symmetry, random.choice(list(Style)), number)).board
    changed = random.sample(sorted(VARIANTS), random.choice([0, 0, 1, 2, 3]))
    rules = {key: random.choice(VARIANTS[key]) for key in changed}
    return with_rules(dungeon, {"monsters.move_after": random.choice(["turn", "round"]), **rules})


def coordinates_of(weights):
    return {name: math.log(w / (1 - w)) / 2 if name in SHARES else math.log(w) for name, w in weights.items()}


def weights_at(point):
    return {name: 1 / (1 + math.exp(-2 * x)) if name in SHARES else math.exp(x) for name, x in point.items()}


class Scorer(Listener):
    def __init__(self):
        self.scores = [0.0] * 4

    def before_escape(self, state):
        self.scores[state.seat] += ESCAPE_VALUE + ROUND_COST * (state.board.rounds - state.round)

    def on_end(self, state):
        for seat in state.winners:
            self.scores[seat] += 1 / len(state.winners)


def lead(playable, first, second, random):
    """By how much two bots outscore two others, in a game. Each deal is played from both sides."""
    total = 0.0
    for _ in range(DEALS_A_MATCH):
        seed, order = random.getrandbits(40), random.sample(range(4), 4)
        for sign, bots in ((1, first + second), (-1, second + first)):
            scorer = Scorer()
            play_from_seed(playable, [bots[index] for index in order], seed, scorer)
            total += sign * sum(s if index < 2 else -s for index, s in zip(order, scorer.scores, strict=True))
    return total / (2 * DEALS_A_MATCH)


def gradient(point, seed):
    """The sum of several matches on one board."""
    random, total = Random(seed), dict.fromkeys(point, 0.0)
    playable = PlayableBoard(board(random.randrange(1, BOARDS + 1)))
    for _ in range(MATCHES_A_BOARD):
        change = {name: random.choice((-PERTURBATION, PERTURBATION)) for name in point}
        sides = (weights_at({name: x + sign * change[name] for name, x in point.items()}) for sign in (1, -1))
        first, second = ([Strategist(weights_with(side)) for _ in range(2)] for side in sides)
        result = lead(playable, first, second, random)
        for name in point:
            total[name] += result * change[name]
    return total


def tune(weights, steps, seed):
    """Returns the mean of the second half of the path, which is less noisy than its end."""
    point, path = coordinates_of(weights), []
    with WorkerPool() as workers:
        for step in range(steps):
            seeds = [f"{seed}/{step}/{index}" for index in range(BOARDS_A_STEP)]
            rate = LEARNING_RATE * (1 - 0.7 * step / steps)
            for slope in workers.map(partial(gradient, point), seeds):
                point = {name: x + rate * slope[name] for name, x in point.items()}
            path.append(point)
    later = path[steps // 2 :]
    return weights_at({name: sum(each[name] for each in later) / len(later) for name in point})


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    steps = max(options.games // (2 * DEALS_A_MATCH * MATCHES_A_BOARD * BOARDS_A_STEP), 1)
    tuned = tune(tuned_weights.TUNED, steps, options.seed)
    lines = "".join(f'    "{name}": {weight:.3g},\n' for name, weight in tuned.items())
    Path(tuned_weights.__file__).write_text(
        f'"""{tuned_weights.__doc__}"""\n\nTUNED = {{\n{lines}}}\n', "utf-8"
    )
    print(lines)


if __name__ == "__main__":
    main()
