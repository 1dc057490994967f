"""How likely the monsters are to catch a player, and the player to get out."""

from collections.abc import Callable
from math import ceil
from statistics import fmean

from ttm_editor.bots.odds import at_least
from ttm_editor.bots.survey import Scale
from ttm_editor.bots.temperament import Temperament
from ttm_editor.model.dungeon import UNREACHABLE, Memo

Curve = list[float]
"""A chance for each distance."""

MOST_FLIGHT = 8
"""How far beyond the board's own distances, and a trap's penalty, a curve goes on."""

_MOST_CACHED_CHANCES = 200_000
_MOST_TURNS = 60


class Danger:
    """The odds on one board while so many players are inside, as one temperament feels them."""

    def __init__(self, scale: Scale, temperament: Temperament, inside: int) -> None:
        self._scale = scale
        self._rules = rules = scale.rules
        self._length = scale.furthest + min(rules.trap_penalty, rules.movement.dice.highest) + MOST_FLIGHT + 1
        most = max(_MOST_CACHED_CHANCES // self._length, 32)
        self.k = temperament
        self._fear = temperament.fear
        self._alone = inside == 1
        self.hunts = inside if rules.monsters.move_after == "turn" else 1
        """How often the monsters move between two turns of a player."""
        self._greedy = Memo(lambda key: self._curve(self._evades_greedy, *key), most)
        self.angry = Memo(lambda decoy: self._curve(self._evades_angry, decoy), most)
        """`angry[decoy][distance]` is the chance to last until the next turn, where `decoy` is how far Angry is
        from the nearest other player, or None if it hunts this one regardless."""
        self.carrying = Memo(lambda key: self._curve(self.carries_out, *key), most)
        """`carrying[wealth, big][distance]` is the chance to cover a distance uncaught, from the next turn."""
        self.in_time = Memo(lambda turns: self._curve(self._gets_there, turns), most)
        """`in_time[turns][distance]` is the chance to cover a distance in so many turns."""
        self.raiding = Memo(lambda key: self._curve(self.raid, *key), most)
        """`raiding[turns, getaway][distance]` is the chance to fetch the big treasure from so far, and get out."""
        self.survival = Memo(self._survival, most)
        """`survival[wealth, big]` is the chance to last a round in a typical place."""

    def greedy(self, wealth: int, big: bool, lead: int) -> Curve:
        """The chance that Greedy spares a player until their next turn; `lead` is the richest rival's wealth."""
        rules = self._rules.greedy
        roused = big or wealth >= rules.threshold
        if not rules.enabled or not wealth or not (roused or rules.below_threshold == "moves"):
            return self._greedy[0, 0, 0.0]
        bonus = rules.bonus_per_treasure * wealth if roused else 0
        if big or wealth > lead:
            return self._greedy[self.hunts, bonus, 1.0 if big or self._alone else self.k.first]
        # It goes for the rival first.
        return self._greedy[max(self.hunts - 1, 1), bonus, self.k.tied if wealth == lead else self.k.second]

    def _evades_greedy(self, hunts: int, bonus: int, share: float, distance: int) -> float:
        return self._felt(share * at_least(distance - hunts * bonus, self._rules.greedy.dice, hunts))

    def _evades_angry(self, decoy: int, distance: int) -> float:
        rules, hunts = self._rules.angry, self.hunts
        if not rules.enabled:
            return 1.0
        hunts_from_afar = ceil(max(distance - rules.radius, 0) / rules.dice.mean)
        bonus = rules.bonus_per_player * max(hunts - hunts_from_afar, 0)
        caught = at_least(distance - bonus, rules.dice, hunts)
        if decoy != UNREACHABLE:
            # The others move too, so it is never sure who will be the nearest.
            lag = max(distance - decoy + self.k.lead, 0) / (self.k.blur * hunts)
            caught *= self.k.angry / (1 + lag * lag)
        return self._felt(caught)

    def _felt(self, caught: float) -> float:
        return float((1 - caught) ** self._fear)

    def _survival(self, haul: tuple[int, bool]) -> float:
        wealth, big = haul
        span = self._scale.span
        distances = [
            min(round(span * share * (self.k.bigspan if big else self.k.span)), self._length)
            for share in (0.5, 0.75, 1, 1.25, 1.5)
        ]
        greedy = self.greedy(wealth, big, 0)
        angry = self.angry[UNREACHABLE if big or self._alone else round(span * self.k.decoy)]
        spared = fmean(greedy[d] for d in distances) * fmean(angry[d] for d in distances)
        return min(max(spared, self.k.floor), self.k.ceil)

    def _gets_there(self, turns: int, distance: int) -> float:
        return at_least(distance, self._rules.movement.dice, turns) if turns else 0.0

    def carries_out(self, wealth: int, big: bool, distance: int) -> float:
        survival, dice = self.survival[wealth, big], self._rules.movement.dice
        chance = arrived = 0.0
        soonest = max(ceil(distance / dice.highest), 1)
        for turns in range(soonest, soonest + _MOST_TURNS):
            by_then = at_least(distance, dice, turns)
            chance += (by_then - arrived) * survival ** (turns - 1)
            if (arrived := by_then) > 0.999:
                break
        # Even where it costs nothing, nearer is better: that keeps a bot from dawdling.
        return chance * (1 - 0.02 * distance / (distance + dice.highest))

    def raid(self, turns: int, getaway: int, distance: int) -> float:
        pace, big = self._rules.movement.dice.mean, self._rules.big_treasure_value
        run_up = min(distance, round(pace * self.k.runup))
        approach = (self.survival[0, False] * self.k.approach) ** ((distance - run_up) / pace)
        escape = self.carrying[big, True][min(run_up + getaway, self._length)]
        return float(approach * escape * self._gets_there(turns, distance + getaway))

    def _curve(self, chance: Callable[..., float], *given: object) -> Curve:
        """Exact nearby; further off, straight lines join ever sparser points."""
        curve = [chance(*given, 0)]
        while (known := len(curve) - 1) < self._length:
            gap = max(known // 12, 1)
            near, far = curve[-1], chance(*given, known + gap)
            curve += [far] * gap if near == far else [near + (far - near) * (n + 1) / gap for n in range(gap)]
        return curve
