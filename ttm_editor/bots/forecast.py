"""How likely a player is to get out with a given score, reckoned from a board's scale alone."""

from math import sqrt

from ttm_editor.bots.danger import Danger
from ttm_editor.bots.survey import Scale
from ttm_editor.bots.temperament import Temperament
from ttm_editor.model.dungeon import Memo

_MOST_CACHED = 40_000


class Forecast:
    def __init__(self, scale: Scale, temperament: Temperament) -> None:
        self.scale = scale
        self.k = temperament
        self.dangers = Memo(lambda inside: Danger(scale, temperament, inside), 4)
        """By the number of players inside."""
        self.reach = Memo(self._reach, _MOST_CACHED)
        """`reach[turns, treasures, inside, big_left, wealth, goal]` is the chance to get from `wealth` to an
        escape with `goal` or more, trying again after each catch."""
        self._runs = Memo(self._run, _MOST_CACHED)

    def _reach(self, question: tuple[int, int, int, bool, int, int]) -> float:
        turns, treasures, inside, big_left, wealth, goal = question
        best = 0.0
        for raid in (False, True) if big_left else (False,):
            chance, time = self._runs[treasures, inside, wealth, goal, raid]
            chance *= _within(time, turns)
            again, time = self._runs[treasures, inside, 0, goal, raid]
            tries = self.k.retry * max(turns - time * 0.75, 0) / max(min(time, 4), 1)
            if needed := max(goal - raid * self.scale.rules.big_treasure_value, 0):
                tries = min(tries, treasures / inside / (needed * self.k.waste + 0.5))
            best = max(best, 1 - (1 - chance) * (1 - again * _within(time, turns)) ** tries)
        return best

    def _run(self, question: tuple[int, int, int, int, bool]) -> tuple[float, float]:
        """The chance to get from a wealth to a goal and out without a catch, and the turns that it takes."""
        treasures, inside, wealth, goal, raid = question
        scale, danger = self.scale, self.dangers[inside]
        rules, pace = scale.rules, scale.rules.movement.dice.mean
        gathered = max(goal - raid * rules.big_treasure_value, wealth)
        needed = gathered - wealth
        time = (scale.way_in + scale.getaway if raid else scale.way_out) / pace
        if needed > treasures:
            return 0.0, time
        if raid:
            chance = min(
                self.k.raid * danger.raid(rules.rounds, scale.getaway, round(pace * self.k.runup)),
                self.k.ceil,
            )
        else:
            chance = danger.carries_out(gathered, False, round(scale.way_out * self.k.leg))
            chance *= sqrt(danger.survival[gathered, False])
        if needed:
            good = max(rules.deck.treasures, 1) / max(rules.deck.size, 1)
            search = self.k.search * sqrt(scale.blocks * good / (treasures - (needed - 1) / 2))
            each = (search + (1 - good) * (pace / 2 + min(rules.trap_penalty, pace))) / good / pace
            # Greedy sleeps through the first finds, and the empty-handed have nothing to lose.
            quiet = min(max(rules.greedy.threshold - wealth, 0), needed)
            chance *= danger.survival[0, False] ** (each * (quiet - (not wealth)))
            chance *= danger.survival[(wealth + quiet + gathered) // 2, False] ** (each * (needed - quiet))
            if inside > 1:
                chance /= 1 + (needed * inside / (self.k.share * treasures)) ** 3
            time += each * needed
        return chance, time


def _within(time: float, turns: int) -> float:
    """The chance that what takes `time` turns on average is done in `turns`."""
    return 1 / (1 + (time / turns) ** 5) if turns else 0.0
