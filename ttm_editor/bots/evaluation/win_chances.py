"""The chance to collect each score in a rounded position, and the share of the win that it can expect."""

from array import array
from math import sqrt

from ttm_editor.bots.evaluation import dice_odds
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.rounded_position import TOO_LATE, RoundedPosition
from ttm_editor.bots.evaluation.typical_catch_rate import TypicalCatchRate
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects

_LOOK_AHEAD = 3
"""How many good cards beyond the best score in sight are considered."""
_NEXT_HUNT = 0.3
"""For how much of a round a rival is exposed before their next turn."""


class WinChances:
    """`update` fills it in."""

    def __init__(self, tables: BoardTables, weights: Weights, rates: TypicalCatchRate) -> None:
        self._tables, self._weights, self._rates = tables, weights, rates
        self.exit_turns = 0.5 + tables.pace.extra_turns(
            round(tables.typical_exit_distance * weights.last_leg)
        )
        """For how many rounds a player is exposed between the last treasure and an exit."""
        self._typical_half_rolls_out = round(2 * tables.typical_exit_distance / tables.pace.mean)
        self._lost_to_a_tie = min(2 * weights.rival_tie * (1 - effects.share_of_tie(tables.board, 0, 1)), 1.0)
        self.search_turns = 0.0
        self.max_treasures = self.max_wealth = 0
        """The most that is considered."""
        self._inside_later = 1
        self._make_arrays(1)

    def _make_arrays(self, length: int) -> None:
        self._supply = array("d", [1.0]) * length
        """The chance that time and cards are enough to find so many more treasures."""
        self._by_cards = array("d", [1.0]) * length
        """As `escapes_with`, without the big treasure."""
        self._escapes_with = array("d", [1.0]) * length
        self._shares = array("d", [1.0]) * length

    def update(self, now: RoundedPosition) -> None:
        board = self._tables.board
        # The risks of later rounds are for one player fewer: by then this one or another has left.
        self._inside_later = max(now.inside - 1, 1)
        leader = board.wealth(now.leader_treasures, now.leader_has_big)
        highest_known = max(now.held, now.best_score, leader, 1) + 2 * now.on_ground
        self.max_treasures = highest_known + _LOOK_AHEAD * now.good_card_size
        self.max_wealth = (
            max(self.max_treasures, board.wealth(now.held + _LOOK_AHEAD, True)) + now.escape_bonus
        )
        if len(self._escapes_with) < self.max_wealth + 2:
            self._make_arrays(2 * self.max_wealth + 2)
        self.search_turns = self._turns_to_find_a_treasure(now)
        self._fill_escapes_with(now)
        self._fill_shares(now)

    def escapes_with(self, wealth: int) -> float:
        """The chance that an empty-handed player gets out with this wealth or more."""
        return self._escapes_with[wealth]

    def win_share(self, wealth: int) -> float:
        """The share of the win that an escape with this wealth can expect."""
        return self._shares[min(wealth, self.max_wealth)]

    def finds_another(self, found: int) -> float:
        """The chance that time and cards are enough for one more treasure, after so many."""
        return self._supply[found + 1] / self._supply[found] if self._supply[found] else 0.0

    def _turns_to_find_a_treasure(self, now: RoundedPosition) -> float:
        tables, good, size = self._tables, now.good_chance, now.good_card_size
        cards = max(now.treasures_left / (good * size), 1.0)
        spacing = sqrt(tables.blocks / cards)
        steps = self._weights.search * spacing + (1 - good) * tables.trap_delay
        return steps / tables.pace.mean / (1.0 if now.on_ground else good * size)

    def _fill_escapes_with(self, now: RoundedPosition) -> None:
        weights, big_value, left = self._weights, self._tables.board.big_treasure_value, now.treasures_left
        spare_turns = weights.time_use * max(now.turns + 0.5 - self.exit_turns, 0.0)
        # How many more treasures a player finds, as often as not, if never caught.
        competition = sqrt(now.inside)
        findable = min(weights.supply * left / competition, spare_turns / self.search_turns)
        raid = self._raid_chance(now.turns) if now.big_is_inside else 0.0
        catches = 0.0
        for goal in range(1, self.max_wealth + 2):
            supply = succeeds = 0.0
            if goal <= left and findable:
                share, rate = goal / findable, self._rates.rate(self._inside_later, goal, False)
                supply = 1 / (1 + share * share * share)
                retries = weights.retry * (findable - goal) * 2 / (goal + 1)
                succeeds = _any_succeeds(dice_odds.survival(catches + self.exit_turns * rate), retries)
                catches += self.search_turns * rate
            self._supply[goal], self._by_cards[goal] = supply, supply * succeeds
            self._escapes_with[goal] = max(supply * succeeds, raid * self._by_cards[max(goal - big_value, 0)])

    def _raid_chance(self, turns: int) -> float:
        """That a given player, sooner or later, gets out with the big treasure."""
        tables, weights, rivals = self._tables, self._weights, self._inside_later - 1
        raids = turns * tables.pace.mean / (tables.span + tables.big_exit_distance)
        exposure = weights.raid_exposure * tables.big_exit_distance / tables.pace.mean
        attempt = dice_odds.survival(exposure * self._rates.rate(self._inside_later, 0, True))
        succeeds = _any_succeeds(attempt, weights.raid_retry * (raids - 1))
        in_time = raids * raids * raids * raids
        return in_time / (1 + in_time) * succeeds / (1 + succeeds * rivals * 0.5)

    def _fill_shares(self, now: RoundedPosition) -> None:
        board, best, scorers = self._tables.board, now.best_score, now.best_scorers
        for wealth in range(self.max_wealth + 1):
            self._shares[wealth] = 0.0 if wealth < best else 1.0
        if scorers:
            self._shares[best] = effects.share_of_tie(board, scorers, 0)
        if now.inside > 1:
            self._allow_for_rival(best, now.leader_treasures, now.leader_has_big, now.leader_half_rolls_out)
        if now.inside > 2:
            exit_distance = self._typical_half_rolls_out if now.turns > 1 else TOO_LATE
            self._allow_for_rival(best, now.second_wealth, False, exit_distance)
        if now.inside > 3:
            self._allow_for_rival(best, 0, False, TOO_LATE)

    def _allow_for_rival(self, least: int, treasures: int, big: bool, half_rolls_out: int) -> None:
        """Lower each wealth's share of the win by the chance that a rival inside beats or matches it."""
        weights, pace, inside = self._weights, self._tables.pace, self._inside_later
        wealth = self._tables.board.wealth(treasures, big) if half_rolls_out != TOO_LATE else 0
        steps_out = int(max(half_rolls_out, 0) * pace.mean / 2 + 0.5)
        turns_out = _NEXT_HUNT + pace.extra_turns(steps_out)
        keeps_haul = dice_odds.survival(turns_out * self._rates.rate(inside, treasures, big))
        reaches_one_less = 0.0
        for goal in range(least, self.max_wealth + 2):
            more = goal - wealth
            uncaught = keeps_haul if wealth and more <= 0 else 0.0
            if wealth and more > 0:
                catches = more * self.search_turns * self._rates.rate(inside, treasures + more // 2, big)
                catches += self.exit_turns * self._rates.rate(inside, treasures + more, big)
                uncaught = self._supply[more] * dice_odds.survival(catches)
            reaches = uncaught + (1 - uncaught) * self._escapes_with[goal]
            if goal > least:  # An escape with one less is beaten by this goal, and matched by the last.
                lost = reaches + self._lost_to_a_tie * max(reaches_one_less - reaches, 0.0)
                self._shares[goal - 1] *= 1 - lost * (
                    weights.rival_skill + (1 - weights.rival_skill) * lost * lost
                )
            reaches_one_less = reaches


def _any_succeeds(chance: float, retries: float) -> float:
    return 1 - (1 - chance) * dice_odds.survival(chance * retries) if retries > 0 else chance
