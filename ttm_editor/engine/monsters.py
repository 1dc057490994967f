"""Whom the monsters hunt (rules 15 to 18), and what a catch does (rule 19)."""

from ttm_editor.engine.events import Caught, Reason
from ttm_editor.engine.table import GREEDY, Monster, Player, Table
from ttm_editor.model.dice import Dice

Aim = tuple[Player, Reason, Dice, int]
"""A monster's target, why it is that one, the dice that the monster rolls and the bonus that it adds."""


def aim(table: Table, monster: Monster) -> Aim | None:
    """What a monster would do if it moved now; None if it would stay put."""
    inside = table.inside()
    if not inside:
        return None
    return _aim_greedy(table, inside) if monster == GREEDY else _aim_angry(table, inside)


def _aim_greedy(table: Table, inside: list[Player]) -> Aim | None:
    rules = table.rules.greedy
    most = 0
    for player in inside:
        if player.big:
            return player, "big-treasure", rules.dice, rules.bonus_per_treasure * table.wealth(player)
        if player.treasures > most:
            most = player.treasures
    roused = most >= rules.threshold
    if not most or not (roused or rules.below_threshold == "moves"):
        return None
    wealthiest = [player for player in inside if player.treasures == most]
    target = wealthiest[0]
    if len(wealthiest) > 1:
        if len(wealthiest) == len(inside):
            return None
        distances, at = table.dungeon.distances, table.monsters[GREEDY]
        target = min(wealthiest, key=lambda player: distances[player.at][at])
    return target, "wealthiest", rules.dice, rules.bonus_per_treasure * most if roused else 0


def _aim_angry(table: Table, inside: list[Player]) -> Aim:
    rules = table.rules.angry
    distances, at = table.dungeon.distances, table.monsters["angry"]
    nearest, carrier, least, bonus = inside[0], None, None, 0
    for player in inside:
        distance = distances[player.at][at]
        if distance <= rules.radius:
            bonus += rules.bonus_per_player
        if least is None or distance < least:
            nearest, least = player, distance
        if player.big:
            carrier = player
    if carrier:
        return carrier, "big-treasure", rules.dice, bonus
    return nearest, "nearest", rules.dice, bonus


def respawn_spot(table: Table, player: Player, caught_at: int) -> int:
    if table.rules.monsters.respawn == "own":
        return player.start
    return min(table.dungeon.starts, key=table.dungeon.distances[caught_at].__getitem__)


def catch(table: Table, monster: Monster, player: Player, *, walked_into: bool) -> Caught | None:
    """Take all that a player holds and send them to a start block. None if that changes nothing."""
    at, treasures, big = player.at, player.treasures, player.big
    sent_to = respawn_spot(table, player, at)
    if sent_to == at and not treasures and not big:
        return None
    dropped = table.rules.monsters.lost_treasure == "dropped"
    if dropped and treasures:
        table.ground[at] = table.ground.get(at, 0) + treasures
    if big:
        table.big_at = at if dropped else table.dungeon.big_blocks[0]
    player.at, player.treasures, player.big = sent_to, 0, False
    return Caught(monster, player.seat, at, treasures, big, sent_to, walked_into)
