"""The value of ending a move on a block with a haul: the best plan from there, less the risk of a catch."""

from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.block_survey import BlockSurvey
from ttm_editor.bots.evaluation.catch_risk import CatchRisk
from ttm_editor.bots.evaluation.haul_values import HaulValues
from ttm_editor.bots.evaluation.turn_context import TurnContext
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import NOWHERE

_MAX_REGRETTED = 4
"""The wealth beyond which a loss is regretted no more."""


class Haul:
    """One haul, in the position that a context describes. `fill` says which haul."""

    def __init__(self, context: TurnContext, weights: Weights) -> None:
        self._context, self._weights = context, weights
        self._risk = CatchRisk(context.monsters)
        self.treasures, self.big = 0, False
        self.has_raided = False
        """The haul includes the loot that is most worth a raid."""
        self.serial = 0
        """`MoveEvaluator` numbers each filling."""
        self.richer: Haul | None = None
        """The haul after one more good card, once `MoveEvaluator` has made it."""
        self.value_outside = 0.0
        self.typical_value = 0.0
        """The value in a typical place inside."""
        self._escape_gain = self._search_gain = 0.0
        """The gain on getting out, and on searching from a block with no card near."""
        self._max_card_gain = 0.0
        """The most that a card nearby adds to a search."""
        self._richer_escape_gain = 0.0
        """The gain on getting out after one more flip."""
        self._extra_card_weight = 0.0
        """From 0 to 1: how much it counts that such a card lies on the way out."""
        self._raid_gain, self._raid_exit_distance = 0.0, 0
        """The gain on reaching the loot; the way out from there, lengthened by the loot's weight."""
        self._trip = context.values.trips.with_haul(0, False)
        self._richer_trip = self._raider_trip = self._trip
        """After one more good card, and after taking the loot."""
        self._surely_in_time = 0
        """A distance that the turns left are sure enough to cover."""
        self._caught = self._regret = 0.0
        """The value after a catch, and what the loss costs for its own sake."""

    def fill(self, state: GameState, treasures: int, big: bool, has_raided: bool) -> None:
        values, weights = self._context.values, self._weights
        self.treasures, self.big, self.has_raided, self.richer = treasures, big, has_raided, None
        wealth = state.board.wealth(treasures, big)
        self._escape_gain = values.escape_gain(treasures, big)
        self._search_gain = values.search_gain(treasures, big)
        self.value_outside = values.restart_value + self._escape_gain
        self.typical_value = values.restart_value + values.best_gain(treasures, big)
        self._trip = values.trips.with_haul(treasures, big)
        self._surely_in_time = int(self._context.surely_in_time / self._trip.slowness)

        self._caught = self._context.caught_value + values.after_catch_gain(treasures, big)
        regretted = min(wealth - treasures + effects.treasures_lost(state.board, treasures), _MAX_REGRETTED)
        self._regret = weights.regret * regretted * regretted
        self._fill_next_card(values, treasures + values.now.good_card_size, big)
        self._fill_raid(state, values, treasures, big)
        self._risk.update(wealth, big)

    def _fill_next_card(self, values: HaulValues, treasures: int, big: bool) -> None:
        """`treasures` includes that card's."""
        good, escape = values.now.good_chance, values.escape_gain(treasures, big)
        added = max(good * values.best_gain(treasures, big) - self._search_gain, 0.0)
        self._max_card_gain = self._weights.near_card * added
        self._richer_escape_gain = good * escape
        self._richer_trip = values.trips.with_haul(treasures, big)
        without = max(self._escape_gain, 0.0)
        added_share = 1 - without / escape if escape > without else 0.0
        self._extra_card_weight = self._weights.grab_and_go * added_share

    def _fill_raid(self, state: GameState, values: HaulValues, treasures: int, big: bool) -> None:
        loot, self._raid_gain = self._context.loot_block, 0.0
        if loot != NOWHERE and not self.has_raided:
            treasures, big = treasures + state.treasures_on(loot), big or loot == state.big_at
            self._raider_trip = values.trips.with_haul(treasures, big)
            distance = self._context.loot_exit_distance
            self._raid_gain = values.escape_gain(treasures, big) * self._raider_trip.survival(distance)
            self._raid_exit_distance = int(distance * self._raider_trip.slowness / self._trip.slowness)

    def value_at(self, place: BlockSurvey, needed: float) -> float:
        """If it cannot be above `needed`, that is returned without a look at the monsters."""
        in_time = self._in_time(place.exit_distance)
        restart, gain = self._context.values.restart_value * in_time, self._gain(place) * in_time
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

    def _gain(self, place: BlockSurvey) -> float:
        """The gain of the best plan: to search or raid, to leave, or to take one more card on the way out."""
        best = self._search_gain + self._max_card_gain * place.card_nearness
        if self._raid_gain > best:
            best += self._weights.raid * max(self._raid_gain_from(place) - best, 0.0)
        best = max(best, self._escape_gain * self._trip.survival(place.exit_distance))
        if self._extra_card_weight and place.has_card:
            grab = self._richer_escape_gain * self._richer_trip.survival(place.exit_distance_by_card)
            grab *= self._in_time(place.exit_distance_by_card)
            best += self._extra_card_weight * max(grab - best * self._weights.grab_loss, 0.0)
        return best

    def _raid_gain_from(self, place: BlockSurvey) -> float:
        """The last steps to the loot use up part of the raiding move, so they count at a raider's risk."""
        distance = self._context.from_loot.to[place.block] + place.penalty
        turns = distance / self._context.pace.mean
        run_up = min(turns, self._weights.run_up)
        catches = run_up * self._raider_trip.rate * self._weights.run_up_risk
        catches += (turns - run_up) * (self._trip.rate + self._weights.raid_delay)
        in_time = self._in_time(distance + self._raid_exit_distance)
        return self._raid_gain * dice_odds.survival(catches) * in_time

    def _in_time(self, distance: int) -> float:
        """The chance that the turns left cover a distance."""
        if distance <= self._surely_in_time:
            return 1.0
        laden = int(distance * self._trip.slowness)
        return self._context.pace.arrives(laden, self._context.turns)
