"""The value of ending a move on a block with a haul: the best plan from there, less the risk of a catch."""

from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.block_survey import BlockSurvey
from ttm_editor.bots.evaluation.catch_risk import CatchRisk
from ttm_editor.bots.evaluation.haul_values import HaulValues
from ttm_editor.bots.evaluation.outlook import Outlook
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import NOWHERE

_MAX_REGRETTED = 4
"""The wealth beyond which a loss is regretted no more."""


class Prospect:
    """One haul, in the position that an outlook describes. `fill` says which haul."""

    def __init__(self, outlook: Outlook, weights: Weights) -> None:
        self._outlook, self._weights = outlook, weights
        self._risk = CatchRisk(outlook.monsters)
        self.treasures, self.big = 0, False
        self.serial = 0
        self.richer: Prospect | None = None
        """For its owner to set: a number for this filling, and the haul after one more good card."""
        self.value_outside = self.typical_trapped_value = 0.0
        """On getting out, and where a trap ends the move in a typical place."""
        self._escape = self._search = 0.0
        """The gain on getting out, and on searching from a block with no card near."""
        self._lure = 0.0
        """The most that a card nearby adds to a search."""
        self._richer_escape = self._card_adds = 0.0
        """The gain on getting out after one more flip, and how much it counts that this is within reach."""
        self._raid, self._raid_way_out = 0.0, 0
        """The gain on reaching the loot; the way out from there, lengthened by the loot's weight."""
        self._getaway = outlook.values.getaways.with_haul(0, False)
        self._richer_getaway = self._raider_getaway = self._getaway
        """After one more good card, and after taking the loot."""
        self._surely_in_time = 0
        """A distance that the turns left are sure enough to cover."""
        self._caught = self._regret = 0.0
        """The value after a catch, and what the loss costs for its own sake."""

    def fill(self, state: GameState, treasures: int, big: bool) -> None:
        values, weights = self._outlook.values, self._weights
        self.treasures, self.big, self.richer = treasures, big, None
        wealth = state.board.wealth(treasures, big)
        self._escape, self._search = values.escape(treasures, big), values.search(treasures, big)
        self.value_outside = values.restart + self._escape
        self.typical_trapped_value = values.restart + weights.trapped_search * values.best(treasures, big)
        self._getaway = values.getaways.with_haul(treasures, big)
        self._surely_in_time = int(self._outlook.surely_in_time / self._getaway.slowness)

        self._caught = self._outlook.caught_value + values.after_catch(treasures, big)
        regretted = min(wealth - treasures + effects.treasures_lost(state.board, treasures), _MAX_REGRETTED)
        self._regret = weights.regret * regretted * regretted
        self._fill_next_card(values, treasures + values.now.good_card_size, big)
        self._fill_raid(state, values, treasures, big)
        self._risk.update(wealth, big)

    def _fill_next_card(self, values: HaulValues, treasures: int, big: bool) -> None:
        good, escape, without = values.now.good_chance, values.escape(treasures, big), max(self._escape, 0.0)
        self._lure = self._weights.lure * max(good * values.best(treasures, big) - self._search, 0.0)
        self._richer_escape, self._richer_getaway = good * escape, values.getaways.with_haul(treasures, big)
        self._card_adds = self._weights.grab_and_go * (1 - without / escape) if escape > without else 0.0

    def _fill_raid(self, state: GameState, values: HaulValues, treasures: int, big: bool) -> None:
        loot, self._raid = self._outlook.loot_block, 0.0
        if loot != NOWHERE and not (big and loot == state.big_at):
            treasures, big = treasures + state.treasures_on(loot), big or loot == state.big_at
            self._raider_getaway = values.getaways.with_haul(treasures, big)
            way_out = self._outlook.loot_way_out
            self._raid = values.escape(treasures, big) * self._raider_getaway.survival(way_out)
            self._raid_way_out = int(way_out * self._raider_getaway.slowness / self._getaway.slowness)

    def value_at(self, place: BlockSurvey, needed: float) -> float:
        """If it cannot be above `needed`, that is returned without a look at the monsters."""
        in_time = self._in_time(place.way_out)
        restart, gain = self._outlook.values.restart * in_time, self._gain(place) * in_time
        caught = min(self._caught, restart + gain) - self._regret if self._regret else self._caught
        if place.is_catch:
            return caught
        if restart + gain <= needed and caught <= needed:
            return needed
        if place.is_sanctuary:
            return restart + gain
        safe = self._risk.safety_at(place.block)
        gain *= 1 - place.exposure * self._risk.pursuit
        if self._weights.fear != 1:
            safe /= safe + self._weights.fear * (1 - safe)
        return restart + gain - self._outlook.unshielded * (1 - safe) * (restart + gain - caught)

    def _gain(self, place: BlockSurvey) -> float:
        """Of the best plan: to search or raid, to leave, or to take one more card on the way out."""
        best = self._search + self._lure * place.lure
        if self._raid > best:
            best += self._weights.raid * max(self._raid_gain(place) - best, 0.0)
        best = max(best, self._escape * self._getaway.survival(place.way_out))
        if self._card_adds and place.has_card:
            grab = self._richer_escape * self._richer_getaway.survival(place.way_out_by_card)
            grab *= self._in_time(place.way_out_by_card)
            best += self._card_adds * max(grab - best * self._weights.grab_loss, 0.0)
        return best

    def _raid_gain(self, place: BlockSurvey) -> float:
        """The run-up is part of the raiding move, and so takes steps from the getaway."""
        distance = self._outlook.from_loot.to[place.block] + place.penalty
        turns = distance / self._outlook.pace.mean
        run_up = min(turns, self._weights.run_up)
        catches = run_up * self._raider_getaway.rate * self._weights.run_up_risk
        catches += (turns - run_up) * (self._getaway.rate + self._weights.raid_delay)
        return self._raid * dice_odds.survival(catches) * self._in_time(distance + self._raid_way_out)

    def _in_time(self, distance: int) -> float:
        """The chance that the turns left cover a distance."""
        if distance <= self._surely_in_time:
            return 1.0
        laden = int(distance * self._getaway.slowness)
        return self._outlook.pace.arrives(laden, self._outlook.turns)
