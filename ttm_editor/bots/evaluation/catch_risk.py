"""The risk that a monster, from where it stands, catches a player who ends a move on some block.

The engine says whom the monster would hunt and with what bonus, and its dice say how likely it is to arrive.
Only what the rivals do in between is estimated.
"""

from array import array
from functools import lru_cache

from ttm_editor.board.board import MAX_PLAYERS
from ttm_editor.board.distances import Distances
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.dice_odds import roll_odds
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import hunting
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.hunting import Sighting
from ttm_editor.engine.pieces import Monster, Player
from ttm_editor.rules.dice import Dice
from ttm_editor.rules.monsters import MonsterDefinition

_MAX_MOVES = 2 * MAX_PLAYERS
"""The most moves that one monster makes in two rounds."""
_NO_WEALTH = -1
"""Equal to no player's."""


class MonsterView:
    """What is known of a monster's moves before the player's next turn, whatever the player does."""

    def __init__(self, definition: MonsterDefinition, tables: BoardTables, weights: Weights) -> None:
        self.definition, self.weights, self.pace = definition, weights, tables.pace.mean
        self.flee_steps = round(weights.flee * self.pace)
        self.notice_range = round(weights.notice_range * self.pace)
        self.lowest_roll = max(definition.dice.lowest, 0)
        self._odds = _odds_by_moves(definition.dice)
        self._row_length = len(self._odds) // (_MAX_MOVES + 1)
        self.rivals = Sighting()
        """What it makes of the other players."""
        # The rest are placeholders until `update`.
        self.distances = self.from_rival = tables.exit_distances(frozenset())
        self.moves = 1
        self.switch_falloff = 0.0
        """The chance that it switches to the player halves at 1 / switch_falloff steps beyond its target."""
        self.moves_next = True
        """It moves before any rival does."""
        self.is_awake = True
        """It moves at least once before the player's next turn."""
        self.may_hunt_rival = False
        """It would hunt its first choice among the rivals, unless all were equally wealthy."""
        self.hunts_rival_among_equals = False
        """It hunts that rival even if all are equally wealthy."""
        self.common_rival_wealth = _NO_WEALTH
        """The wealth of each rival whom it sees, if they all have the same."""
        self.rival_bonus = 0
        self.rival_moves_first = True
        """That rival moves before the monster's last move."""

    def update(self, state: GameState, monster: Monster, players_inside: int) -> None:
        self.distances = state.board.distances.from_block(monster.at)
        self.moves = hunting.moves_per_round(self.definition, players_inside)
        self.switch_falloff = 1 / (self.weights.half_switch * self.pace * self.moves)
        self.moves_next = hunting.moves_now(state, monster)
        self.is_awake = hunting.is_awake(self.definition, state.round)
        if not self.is_awake and self.moves > 1 and state.first_in_round() is not state.player:
            self.is_awake = hunting.is_awake(self.definition, state.round + 1)
        self.rivals.look(state, monster, state.player)
        self.may_hunt_rival, self.common_rival_wealth = False, _NO_WEALTH
        if self.rivals.first_choice is not None:
            self._look_at_rival(state, self.definition, self.rivals.first_choice)

    def _look_at_rival(self, state: GameState, definition: MonsterDefinition, rival: Player) -> None:
        self.rival_moves_first = self.moves > 1 or state.has_yet_to_play(rival)
        self.may_hunt_rival = hunting.reason_to_stay(definition, rival.wealth, rival.big, False) is None
        if self.rivals.same_wealth:
            self.common_rival_wealth = rival.wealth
            self.hunts_rival_among_equals = (
                hunting.reason_to_stay(definition, rival.wealth, rival.big, True) is None
            )
        if self.may_hunt_rival:
            self.from_rival = state.board.distances.from_block(rival.at)
            self.rival_bonus = hunting.bonus(
                definition, rival.wealth, rival.big, self.rivals.players_near + 1
            )

    def covers(self, moves: int, distance: int) -> float:
        """The chance that its dice add up to a distance in so many moves."""
        return self._odds[moves * self._row_length + min(max(distance, 0), self._row_length - 1)]


class Threat:
    """One monster, against the player with one haul. Call `update` after the view's."""

    def __init__(self, view: MonsterView, wealth: int, big: bool) -> None:
        self.view, self._wealth = view, wealth
        definition = self.view.definition
        self._sight = hunting.sight(definition, big)
        self._priority = hunting.priority(definition, wealth, big)
        self._may_hunt_player = hunting.reason_to_stay(definition, wealth, big, False) is None
        self._hunts_player_among_equals = hunting.reason_to_stay(definition, wealth, big, True) is None
        self._bonuses = array(
            "i", [hunting.bonus(definition, wealth, big, near) for near in range(MAX_PLAYERS + 1)]
        )
        """By the number of players within its radius."""

        self.can_catch = False
        """If not, there is no risk on any block, and the fields below are not up to date."""
        self._target_within = 0
        """At this distance or less, the player is its first choice."""
        self._hunts_player = self._hunts_rival = False
        """What it does if that one is its first choice."""
        self._keeps_target = 1.0
        """The chance that the rivals do not become its target instead."""
        self._may_switch_to_player = False
        """It may switch from its first choice to the player, after that rival has moved."""
        self._bonus = self._bonus_lost_when_far = 0
        """What it adds to its dice in a round, and how much less if the player begins outside its radius."""
        self.sure_catch_range = -1
        """At this distance or less, even its lowest rolls catch the player. Negative if there is none."""
        self.next_round_risk = 0.0
        """After `risk_at`: the chance of a catch in the round after, if the player runs."""

    def update(self) -> None:
        view = self.view
        self.can_catch = view.is_awake and (self._may_hunt_player or view.may_hunt_rival)
        if not self.can_catch:
            return
        all_equal = self._wealth == view.common_rival_wealth
        self._hunts_player = self._hunts_player_among_equals if all_equal else self._may_hunt_player
        self._hunts_rival = view.hunts_rival_among_equals if all_equal else view.may_hunt_rival
        near = self._bonuses[view.rivals.players_near + 1]
        self._bonus = view.moves * near
        self._bonus_lost_when_far = near - self._bonuses[view.rivals.players_near]

        lead = self._priority - view.rivals.priority if view.rivals.players_seen else 1
        self._may_switch_to_player = lead == 0 and view.rival_moves_first and self._may_hunt_player
        if lead == 0:
            self._target_within = min(view.rivals.distance, self._sight)
        else:
            self._target_within = self._sight if lead > 0 else -1
        self._keeps_target = view.weights.keeps_target if lead == 0 and not view.moves_next else 1.0
        self.sure_catch_range = -1
        if self._hunts_player and self._keeps_target == 1:
            least_steps = view.moves * view.lowest_roll + self._bonus - self._bonus_lost_when_far
            self.sure_catch_range = min(least_steps, self._target_within, view.notice_range)

    def risk_at(self, block: int) -> float:
        """The chance of a catch before the player's next turn."""
        distance = self.view.distances.to[block]
        self.next_round_risk = 0.0
        if distance > self.view.notice_range:
            return 0.0
        if distance <= self._target_within and self._hunts_player:
            return self._risk_as_target(distance)
        return self._risk_as_bystander(block, distance)

    def _risk_as_target(self, distance: int) -> float:
        if distance > self.view.definition.radius:
            distance += self._bonus_lost_when_far
        self.next_round_risk = self.view.covers(
            2 * self.view.moves, distance + self.view.flee_steps - 2 * self._bonus
        )
        return self._keeps_target * self.view.covers(self.view.moves, distance - self._bonus)

    def _risk_as_bystander(self, block: int, distance: int) -> float:
        """It may run over the player on its way to a rival, or switch to the player later."""
        view = self.view
        in_the_way, detour = 0.0, 0
        if distance > self._target_within and self._hunts_rival:
            between = view.from_rival.to[block]
            detour = view.rivals.distance + between - distance if view.moves_next else 0
            if distance + between == view.rivals.distance:
                in_the_way = view.weights.in_the_way * view.covers(1, distance - view.rival_bonus)
        if not self._may_switch_to_player or distance > self._sight:
            return in_the_way
        arrives = view.covers(view.moves, distance + detour - self._bonus)
        lag = max(distance - view.rivals.distance, 0) * view.switch_falloff
        return max(in_the_way, view.weights.switches_to_equal / (1 + lag * lag) * arrives)


class CatchRisk:
    """All monsters, against the player with one haul. Call `update` after the views'."""

    def __init__(self, views: list[MonsterView], wealth: int, big: bool) -> None:
        self._threats = [Threat(view, wealth, big) for view in views]
        self.sure_catch_range = -1
        """The largest of any monster: see `Threat.sure_catch_range`."""
        self.from_sure_catcher: Distances | None = None
        """The distances from that monster. None if no catch is certain anywhere."""
        self.next_round_risk = 0.0
        """After `safety_at`: the chance of a catch in the round after, if the player runs."""

    def update(self) -> None:
        self.from_sure_catcher, self.sure_catch_range = None, -1
        for threat in self._threats:
            threat.update()
            if threat.can_catch and threat.sure_catch_range > self.sure_catch_range:
                self.from_sure_catcher, self.sure_catch_range = threat.view.distances, threat.sure_catch_range

    def safety_at(self, block: int) -> float:
        """The chance of no catch before the player's next turn."""
        safe = outruns = 1.0
        for threat in self._threats:
            if threat.can_catch:
                safe *= 1 - threat.risk_at(block)
                outruns *= 1 - threat.next_round_risk
        self.next_round_risk = 1 - outruns
        return safe


@lru_cache(maxsize=16)
def _odds_by_moves(dice: Dice) -> "array[float]":
    """For 0 to _MAX_MOVES rolls, a row with the chance of each total or more. Each row ends in 0."""
    totals = range(roll_odds(dice, _MAX_MOVES).highest + 2)
    rows = [roll_odds(dice, moves) for moves in range(_MAX_MOVES + 1)]
    return array("d", [row.at_least(total) for row in rows for total in totals])
