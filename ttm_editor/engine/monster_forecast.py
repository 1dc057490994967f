"""What a monster would do if it moved now, and why: for the log, the windows and the kit."""

from dataclasses import dataclass
from typing import Literal

from ttm_editor.engine import hunting
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import Monster, Player
from ttm_editor.rules.monsters import Hunts

HuntReason = Literal["big-treasure"] | Hunts
TargetTieBreak = Literal["nearer", "moved-last", "plays-sooner"]


@dataclass(frozen=True)
class Tie:
    """Other players were as wealthy, or as near, as a monster's target."""

    others: tuple[int, ...]
    decided_by: TargetTieBreak


@dataclass(frozen=True)
class MonsterForecast:
    monster: str
    target: int
    """A seat."""
    reason: HuntReason
    tie: Tie | None
    wealth_bonus: int
    crowd_bonus: int
    """For the target's wealth, and for the players within its radius."""
    min_steps: int
    max_steps: int
    path: list[int]
    """From the monster's block to the target's, but never onto an exit, where a playtest may show a pawn."""

    @property
    def distance(self) -> int:
        return len(self.path) - 1


def forecast_monster(state: GameState, monster: Monster) -> MonsterForecast | None:
    """None if it would stay put, and outside the rounds of the game."""
    if not state.round or (target := hunting.choose_target(state, monster)) is None:
        return None
    definition, bonus = monster.definition, hunting.bonus_against(state, monster, target)
    wealth_bonus = hunting.bonus(definition, target.wealth, target.big, 0)
    path, from_target = [monster.at], state.board.distances.from_block(target.at)
    while (block := hunting.next_block(state.board, path[-1], from_target)) != path[-1]:
        path.append(block)
    return MonsterForecast(
        monster.name,
        target.seat,
        "big-treasure" if target.big else definition.hunts,
        _tie(state, monster, target),
        wealth_bonus,
        bonus - wealth_bonus,
        max(definition.dice.lowest + bonus, 0),
        max(definition.dice.highest + bonus, 0),
        path,
    )


def blocks_in_reach(state: GameState, forecast: MonsterForecast) -> set[int]:
    """Those on which the monster's longest move could catch a player."""
    distances = state.board.distances[forecast.path[0]]
    near = {block for block, steps in enumerate(distances) if steps <= forecast.max_steps}
    return near - state.graph.exits - state.graph.sanctuaries


def why_monster_stays(state: GameState, monster: Monster) -> hunting.StayReason | None:
    """None if it would hunt. A player on a sanctuary is out of its sight."""
    return hunting.sighting_of(state, monster).why_it_stays(state, monster.definition)


def _tie(state: GameState, monster: Monster, target: Player) -> Tie | None:
    def priority(player: Player) -> int:
        return hunting.priority(monster.definition, player.wealth, player.big)

    distances = state.board.distances.from_block(monster.at)
    rivals = [
        each
        for each in state.players
        if each is not target
        and hunting.is_exposed(state, each)
        and distances.to[each.at] <= hunting.sight(monster.definition, each.big)
    ]
    equals = [player for player in rivals if priority(player) == priority(target)]
    as_near = [player for player in equals if distances.to[player.at] == distances.to[target.at]]
    tied = equals if hunting.ranks_by_wealth(monster.definition) else as_near
    if not tied:
        return None
    seats = tuple(player.seat for player in tied)
    if not as_near:
        return Tie(seats, "nearer")
    return Tie(seats, "moved-last" if target is state.player else "plays-sooner")
