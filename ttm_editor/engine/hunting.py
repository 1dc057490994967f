"""Whom a monster hunts, how far it moves and which way it goes (rules 14 to 18, and 28).

Of the players whom it sees, a monster's target is the one of highest `priority`; of several, the nearest; of
those, the first in seat order from the player whose turn came last. It hunts them unless it has a
`reason_to_stay`.
"""

from typing import Final, Literal, assert_never

from ttm_editor.board.distances import UNREACHABLE, Distances
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import Monster, Player
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.rules.monsters import ANY_SIGHT, Hunts, MonsterDefinition

StayReason = Literal["asleep", "no-one-inside", "out-of-sight", "no-treasure", "below-threshold", "all-equal"]

_WEALTHIEST: Final = Hunts.WEALTHIEST
_NEAREST: Final = Hunts.NEAREST
_ABOVE_ANY_WEALTH = 1_000_000


class Sighting:
    """What a monster makes of the players, from where it stands. `look` fills it in."""

    def __init__(self) -> None:
        self.players_near = 0
        """Those within its radius, in sight or not (rule 17)."""
        self.least_distance = 0
        """To the nearest exposed player, in sight or not."""
        self.players_seen = 0
        self.same_wealth = True
        """All whom it sees are equally wealthy."""
        self.first_choice: Player | None = None
        self.distance = self.priority = 0
        """Of its first choice."""

    def look(self, state: GameState, monster: Monster, left_out: Player | None) -> None:
        """At every player but the one who is left out."""
        definition, from_monster = monster.definition, state.board.distances.from_block(monster.at)
        self.players_near, self.players_seen, self.same_wealth, self.first_choice = 0, 0, True, None
        self.least_distance = UNREACHABLE
        for player in state.players:
            if player is not left_out and is_exposed(state, player):
                distance = from_monster.to[player.at]
                self.least_distance = min(self.least_distance, distance)
                self.players_near += distance <= definition.radius
                if distance <= sight(definition, player.big):
                    self._see(state, player, distance, priority(definition, player.wealth, player.big))

    def _see(self, state: GameState, player: Player, distance: int, rank: int) -> None:
        self.players_seen += 1
        if self.first_choice is not None:
            self.same_wealth = self.same_wealth and player.wealth == self.first_choice.wealth
            if not self._is_preferred(state, player, distance, rank):
                return
        self.first_choice, self.distance, self.priority = player, distance, rank

    def _is_preferred(self, state: GameState, player: Player, distance: int, rank: int) -> bool:
        """To the first choice so far (rule 18)."""
        if rank != self.priority:
            return rank > self.priority
        if distance != self.distance:
            return distance < self.distance
        seat = state.player.seat
        return self.first_choice is None or state.turns_after(seat, player) < state.turns_after(
            seat, self.first_choice
        )

    def choose_target(self, state: GameState, monster: Monster) -> Player | None:
        """Look at every player. Returns whom it would hunt if it moved now; None if it would stay put."""
        self.look(state, monster, None)
        return self.first_choice if self.why_it_stays(state, monster.definition) is None else None

    def why_it_stays(self, state: GameState, definition: MonsterDefinition) -> StayReason | None:
        """None if it hunts its first choice."""
        if not is_awake(definition, state.round):
            return "asleep"
        if self.first_choice is None:
            return "out-of-sight" if state.players_inside() else "no-one-inside"
        all_equal = self.players_seen > 1 and self.same_wealth
        return reason_to_stay(definition, self.first_choice.wealth, self.first_choice.big, all_equal)


def sighting_of(state: GameState, monster: Monster) -> Sighting:
    sighting = Sighting()
    sighting.look(state, monster, None)
    return sighting


def choose_target(state: GameState, monster: Monster) -> Player | None:
    """Whom it would hunt if it moved now; None if it would stay put."""
    return Sighting().choose_target(state, monster)


def moves_now(state: GameState, monster: Monster) -> bool:
    """Whether it moves after the present player's turn (rule 14)."""
    return monster.definition.moves_every_turn or state.next_in_round() is None


def moves_per_round(definition: MonsterDefinition, players_inside: int) -> int:
    """Rule 14."""
    return players_inside if definition.moves_every_turn else 1


def is_awake(definition: MonsterDefinition, round: int) -> bool:
    """Rule 28.1."""
    return round >= definition.wakes_in_round


def is_exposed(state: GameState, player: Player) -> bool:
    """Whether the monsters count a player at all (rules 15 and 24)."""
    return player.inside and not state.board.is_sanctuary[player.at]


def sight(definition: MonsterDefinition, big: bool) -> int:
    """How far off it sees a player with or without the big treasure (rules 28.2 and 28.3)."""
    return ANY_SIGHT if big else definition.sight


def priority(definition: MonsterDefinition, wealth: int, big: bool) -> int:
    """Of a player who holds this much (rules 15 to 17)."""
    if big:
        return _ABOVE_ANY_WEALTH
    if definition.hunts is _WEALTHIEST:
        return wealth
    if definition.hunts is _NEAREST:
        return 0
    assert_never(definition.hunts)


def ranks_by_wealth(definition: MonsterDefinition) -> bool:
    """If not, only distance tells its targets apart, the big treasure aside."""
    return priority(definition, 1, False) != priority(definition, 0, False)


def reason_to_stay(
    definition: MonsterDefinition, wealth: int, big: bool, all_equal: bool
) -> StayReason | None:
    """Why it leaves alone a first choice who holds this much (rules 15 and 16); None if it hunts.

    `all_equal` says that it sees two or more players, who are all equally wealthy.
    """
    if big:
        return None
    if definition.hunts is _WEALTHIEST and not wealth:
        return "no-treasure"
    if wealth < definition.threshold and not definition.moves_below_threshold:
        return "below-threshold"
    return "all-equal" if definition.hunts is _WEALTHIEST and all_equal else None


def bonus(definition: MonsterDefinition, wealth: int, big: bool, players_near: int) -> int:
    """What it adds to its dice against a target who holds this much (rules 16 and 17)."""
    if wealth < definition.threshold and not big:
        return 0
    return definition.bonus_per_treasure * wealth + definition.bonus_per_player * players_near


def bonus_against(state: GameState, monster: Monster, target: Player) -> int:
    return bonus(monster.definition, target.wealth, target.big, sighting_of(state, monster).players_near)


def next_block(board: PlayableBoard, block: int, from_goal: Distances) -> int:
    """Rule 18: the first of north, east, south, west and the passage that brings a monster closer."""
    distance = from_goal.to[block]
    for step in board.steps.from_block[block]:
        if from_goal.to[step.to] < distance and not step.leads_out:
            return step.to
    return block
