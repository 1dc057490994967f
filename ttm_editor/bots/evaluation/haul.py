"""The value of ending a move on a block with a haul: the best plan from there, less the risk of a catch."""

from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.block_survey import BlockSurvey
from ttm_editor.bots.evaluation.catch_risk import CatchRisk
from ttm_editor.bots.evaluation.haul_values import HaulValues
from ttm_editor.bots.evaluation.turn_context import TurnContext
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.pieces import NOWHERE

_MAX_REGRETTED = 4
"""The wealth beyond which a loss is regretted no more."""


class Haul:
    """One haul, in the position that a context describes. Call `update` after the context's."""

    def __init__(
        self, context: TurnContext, weights: Weights, treasures: int, big: bool, has_raided: bool
    ) -> None:
        self._context, self._weights = context, weights
        self.treasures, self.big = treasures, big
        self.has_raided = has_raided
        """The haul includes the loot that is most worth a raid."""
        wealth = context.board.wealth(treasures, big)
        self._risk = CatchRisk(context.monsters, wealth, big)
        self._prospects = _Prospects(context, weights, treasures, big, has_raided)
        regretted = min(wealth - treasures + effects.treasures_lost(context.board, treasures), _MAX_REGRETTED)
        self._regret = weights.regret * regretted * regretted
        """What a catch costs for its own sake."""

        self.serial = 0
        """`MoveEvaluator` numbers each update."""
        self.richer: Haul | None = None
        """The haul after one more good card, once `MoveEvaluator` has updated it."""
        self.value_outside = 0.0
        self.typical_value = 0.0
        """The value in a typical place inside."""
        self._caught = 0.0
        """The value after a catch."""
        self._catch_is_worst_case = False
        """No shield would take a catch, and every place with time to leave is worth at least as much."""

    def update(self) -> None:
        values = self._context.values
        self._prospects.update(values)
        self._risk.update()
        self.richer = None
        self.value_outside = values.restart_value + self._prospects.escape_gain
        self.typical_value = values.restart_value + values.best_gain(self.treasures, self.big)
        self._caught = self._context.caught_value + values.after_catch_gain(self.treasures, self.big)
        least_uncaught = values.restart_value + self._prospects.search_gain
        self._catch_is_worst_case = self._context.unshielded == 1 and self._caught <= least_uncaught

    def value_at(self, place: BlockSurvey, needed: float) -> float:
        """If it cannot be above `needed`, that may be returned without a closer look at the monsters."""
        if self._has_fixed_catch_value(place):
            return self._caught - self._regret
        in_time = self._prospects.in_time(place.exit_distance)
        restart, gain = self._context.values.restart_value * in_time, self._prospects.gain(place) * in_time
        caught = min(self._caught, restart + gain) - self._regret if self._regret else self._caught
        if place.is_catch:
            return caught
        if restart + gain <= needed and caught <= needed:
            return needed
        if place.is_sanctuary:
            return restart + gain
        safe = self._risk.safety_at(place.block)
        gain *= 1 - place.next_round_weight * self._risk.next_round_risk
        if self._weights.fear != 1:
            safe /= safe + self._weights.fear * (1 - safe)
        return restart + gain - self._context.unshielded * (1 - safe) * (restart + gain - caught)

    def _has_fixed_catch_value(self, place: BlockSurvey) -> bool:
        """Whether a catch is certain there, and its value does not depend on the place."""
        if self._risk.from_sure_catcher is None:
            return False
        if self._risk.from_sure_catcher.to[place.block] > self._risk.sure_catch_range:
            return False
        has_time = place.exit_distance <= self._prospects.surely_in_time
        return has_time and self._catch_is_worst_case and not place.is_sanctuary


class _Prospects:
    """What a haul can gain from a place, if the player is not caught before the next turn."""

    def __init__(
        self, context: TurnContext, weights: Weights, treasures: int, big: bool, has_raided: bool
    ) -> None:
        self._context, self._weights = context, weights
        self._treasures, self._big, self._has_raided = treasures, big, has_raided
        self.escape_gain = self.search_gain = 0.0
        """The gain on getting out, and on searching from a block with no card near."""
        self.surely_in_time = 0
        """A distance that the turns left are sure enough to cover."""
        self._trip = self._richer_trip = context.values.trips.with_haul(0, False)
        """The second is after one more good card."""
        self._players_inside = self._good_card_size = 0
        """Those two trips are looked up again when these change."""

        self._is_filled = False
        """Whether the fields below are up to date. They are filled in when a gain is first asked for."""
        self._max_card_gain = 0.0
        """The most that a card nearby adds to a search."""
        self._richer_escape_gain = 0.0
        """The gain on getting out after one more flip."""
        self._extra_card_weight = 0.0
        """From 0 to 1: how much it counts that such a card lies on the way out."""
        self._raid_gain, self._raid_exit_distance = 0.0, 0
        """The gain on reaching the loot; the way out from there, lengthened by the loot's weight."""
        self._raider_trip = self._trip

    def update(self, values: HaulValues) -> None:
        self.escape_gain = values.escape_gain(self._treasures, self._big)
        self.search_gain = values.search_gain(self._treasures, self._big)
        if values.now.inside != self._players_inside or values.now.good_card_size != self._good_card_size:
            self._players_inside, self._good_card_size = values.now.inside, values.now.good_card_size
            self._trip = values.trips.with_haul(self._treasures, self._big)
            self._richer_trip = values.trips.with_haul(self._treasures + self._good_card_size, self._big)
        self.surely_in_time = int(self._context.surely_in_time / self._trip.slowness)
        self._is_filled = False

    def in_time(self, distance: int) -> float:
        """The chance that the turns left cover a distance."""
        if distance <= self.surely_in_time:
            return 1.0
        laden = int(distance * self._trip.slowness)
        return self._context.pace.arrives(laden, self._context.turns)

    def gain(self, place: BlockSurvey) -> float:
        """That of the best plan: to search or raid, to leave, or to take one more card on the way out.

        It is never less than `search_gain`.
        """
        if not self._is_filled:
            self._fill_next_card(self._context.values)
            self._fill_raid(self._context)
            self._is_filled = True
        place.look_for_card()
        best = self.search_gain + self._max_card_gain * place.card_nearness
        if self._raid_gain > best:
            best += self._weights.raid * max(self._raid_gain_from(place) - best, 0.0)
        best = max(best, self.escape_gain * self._trip.survival(place.exit_distance))
        if self._extra_card_weight and place.has_card:
            grab = self._richer_escape_gain * self._richer_trip.survival(place.exit_distance_by_card)
            grab *= self.in_time(place.exit_distance_by_card)
            best += self._extra_card_weight * max(grab - best * self._weights.grab_loss, 0.0)
        return best

    def _fill_next_card(self, values: HaulValues) -> None:
        treasures = self._treasures + self._good_card_size
        good, escape = values.now.good_chance, values.escape_gain(treasures, self._big)
        added = max(good * values.best_gain(treasures, self._big) - self.search_gain, 0.0)
        self._max_card_gain = self._weights.near_card * added
        self._richer_escape_gain = good * escape
        without = max(self.escape_gain, 0.0)
        added_share = 1 - without / escape if escape > without else 0.0
        self._extra_card_weight = self._weights.grab_and_go * added_share

    def _fill_raid(self, context: TurnContext) -> None:
        self._raid_gain = 0.0
        if context.loot_block != NOWHERE and not self._has_raided:
            treasures, big = self._treasures + context.loot_treasures, self._big or context.loot_has_big
            self._raider_trip = context.values.trips.with_haul(treasures, big)
            distance, escape = context.loot_exit_distance, context.values.escape_gain(treasures, big)
            self._raid_gain = escape * self._raider_trip.survival(distance)
            self._raid_exit_distance = int(distance * self._raider_trip.slowness / self._trip.slowness)

    def _raid_gain_from(self, place: BlockSurvey) -> float:
        """The last steps to the loot use up part of the raiding move, so they count at a raider's risk."""
        distance = self._context.from_loot.to[place.block] + place.penalty
        turns = distance / self._context.pace.mean
        run_up = min(turns, self._weights.run_up)
        catches = run_up * self._raider_trip.rate * self._weights.run_up_risk
        catches += (turns - run_up) * (self._trip.rate + self._weights.raid_delay)
        in_time = self.in_time(distance + self._raid_exit_distance)
        return self._raid_gain * dice_odds.survival(catches) * in_time
