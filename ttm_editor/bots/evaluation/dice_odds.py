"""What dice are likely to show, and how long a walk takes."""

from array import array
from functools import lru_cache

from ttm_editor.rules.dice import Dice

_EXACT_TURNS = 4
_SLOWEST = 0.1
"""The pace that is assumed where the dice never give a step."""
_SURE = 0.995


class RollOdds:
    """For the total of so many rolls. A negative roll counts as 0 (rule 30)."""

    def __init__(self, dice: Dice, rolls: int) -> None:
        self.highest = rolls * max(dice.highest, 0)
        chances = _chances(dice, rolls)
        tail = array("d", [0.0]) * (self.highest + 2)
        for total in range(self.highest, -1, -1):
            is_sure = total <= rolls * max(dice.lowest, 0)
            tail[total] = 1.0 if is_sure else min(tail[total + 1] + chances[total], 1.0)
        self._tail = tail
        """The chance of each total or more, from 0 up to the first that cannot be rolled."""

    def at_least(self, total: int) -> float:
        return self._tail[min(max(total, 0), self.highest + 1)]


@lru_cache(maxsize=64)
def roll_odds(dice: Dice, rolls: int) -> RollOdds:
    return RollOdds(dice, rolls)


@lru_cache(maxsize=64)
def _chances(dice: Dice, rolls: int) -> "array[float]":
    """The chance of each total, from 0 up."""
    return _with_one_more_roll(_chances(dice, rolls - 1), dice) if rolls else array("d", [1.0])


def _with_one_more_roll(before: "array[float]", dice: Dice) -> "array[float]":
    result = array("d", [0.0]) * (len(before) + max(dice.highest, 0))
    after, ways = result, dice.ways()
    throws = sum(ways.values())
    for roll, count in ways.items():
        steps, chance = max(roll, 0), count / throws
        for total in range(len(before)):
            after[total + steps] += before[total] * chance
    return result


class Pace:
    """How fast a player covers a distance."""

    def __init__(self, dice: Dice) -> None:
        self._odds = [roll_odds(dice, turns) for turns in range(_EXACT_TURNS + 1)]
        self.mean = max(dice.mean_steps(), _SLOWEST)
        self._sure_distances = [-1]
        for odds in self._odds[1:]:
            distances = range(odds.highest + 1)
            self._sure_distances.append(max([each for each in distances if odds.at_least(each) > _SURE]))
        self._tabulated = int(2 * self.mean)
        extra_turns = array("d", [0.0]) * (self._tabulated + 1)
        for distance in range(self._tabulated + 1):
            for odds in self._odds[1:]:
                extra_turns[distance] += 1 - odds.at_least(distance)
        self._extra_turns = extra_turns

    def arrives(self, distance: int, turns: int) -> float:
        """The chance to cover a distance within so many turns."""
        if turns <= _EXACT_TURNS:
            return self._odds[turns].at_least(distance)
        return self._odds[_EXACT_TURNS].at_least((distance * _EXACT_TURNS + turns - 1) // turns)

    def sure_distance(self, turns: int) -> int:
        """The greatest distance that so many turns cover all but surely; negative if there is no turn."""
        if turns <= _EXACT_TURNS:
            return self._sure_distances[turns]
        distance = self._sure_distances[_EXACT_TURNS]
        return distance * turns // _EXACT_TURNS

    def extra_turns(self, distance: int) -> float:
        """How many turns besides the first it takes, on average."""
        if distance <= self._tabulated:
            return self._extra_turns[distance]
        return self._extra_turns[self._tabulated] + (distance - self._tabulated) / self.mean

    def typical_rolls(self, count: int) -> list[int]:
        """Totals that stand for equal shares of all rolls, from low to high."""
        totals, total = [], 0
        for index in range(count):
            while self.arrives(total + 1, 1) > 1 - (index + 0.5) / count:
                total += 1
            totals.append(total)
        return totals


def survival(catches: float) -> float:
    """The chance of none, where so many are expected: near exp(-catches), but alike on every system."""
    return 1 / (1 + catches * (1 + catches * (0.5 + catches * 0.125)))
