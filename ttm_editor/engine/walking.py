"""A player's move, from the first step to the last (rules 11 to 13).

Each function runs on to the player's next choice, which it puts on the table, and returns whether the move
has ended instead.
"""

from ttm_editor.engine import moves
from ttm_editor.engine.events import Escaped, Event, FoundTreasure, Took, TrapLaid, TrapSprung, Walked
from ttm_editor.engine.monsters import catch
from ttm_editor.engine.table import ESCAPED, NOWHERE, OPEN_TRAP, SEEN_TRAP, UNSEEN, Player, Table


def walk(table: Table, events: list[Event], way: str | None = None) -> bool:
    """Walk on, first in the `way` that the player chose, if they did."""
    steps = table.steps_left
    if not steps:
        return True
    player, dungeon = table.players[table.seat], table.dungeon
    at, heading = player.at, table.heading
    path: list[int] = []
    while True:
        if way is None:
            choices = dungeon.ways[at][heading]
            if heading and table.rules.movement.stop_early:
                choices = (*choices, moves.STOP)
            if len(choices) > 1:
                table.phase, table.choices = "way", choices
                return False
            way = choices[0]
        if not path:
            # Told at the first step; the list grows with the rest.
            events.append(Walked(player.seat, path))
        player.at = at = at + dungeon.stride[way]
        table.heading = heading = way
        table.steps_left = steps = steps - 1
        path.append(at)
        if at in table.cards or at == table.big_at or at in table.ground:
            if not table.dropped or table.cards.get(at) == OPEN_TRAP:
                return _enter(table, events, player)
        elif at in dungeon.exits:
            player.status = ESCAPED
            events.append(Escaped(player.seat, at, table.wealth(player)))
            return True
        if table.rules.monsters.walk_into == "caught" and at in table.monsters.values():
            return _enter(table, events, player)
        if not steps:
            return True
        way = None


def _enter(table: Table, events: list[Event], player: Player) -> bool:
    at = player.at
    if table.rules.monsters.walk_into == "caught":
        for monster, spot in table.monsters.items():
            if spot == at:
                if caught := catch(table, monster, player, walked_into=True):
                    events.append(caught)
                return True
    if (at == table.big_at or at in table.ground) and not table.dropped:
        table.phase, table.choices = "loot", moves.TAKE_OR_LEAVE
        return False
    return meet_card(table, events)


def take_loot(table: Table, events: list[Event]) -> bool:
    player = table.player
    treasures, big = table.ground.pop(player.at, 0), table.big_at == player.at
    player.treasures += treasures
    if big:
        player.big, table.big_at = True, NOWHERE
    events.append(Took(player.seat, player.at, treasures, big))
    return meet_card(table, events)


def meet_card(table: Table, events: list[Event]) -> bool:
    player = table.players[table.seat]
    showing = table.cards.get(player.at)
    if showing == OPEN_TRAP:
        _spring(table, events, player, flipped=False)
        return True
    if showing and not table.dropped:
        table.phase, table.choices = "card", moves.FLIP_OR_PASS
        return False
    return walk(table, events)


def flip(table: Table, events: list[Event], *, is_trap: bool) -> bool:
    player = table.players[table.seat]
    table.turned += (player.at,)
    if is_trap:
        table.traps_found += table.cards[player.at] == UNSEEN
        table.cards[player.at] = SEEN_TRAP
        _spring(table, events, player, flipped=True)
        table.phase, table.choices = "trap", moves.UP_OR_DOWN
        return False
    del table.cards[player.at]
    table.treasures_found += 1
    player.treasures += 1
    events.append(FoundTreasure(player.seat, player.at))
    return walk(table, events)


def lay_trap(table: Table, events: list[Event], *, face_up: bool) -> bool:
    player = table.player
    if face_up:
        table.cards[player.at] = OPEN_TRAP
        table.turned += (player.at,)
    events.append(TrapLaid(player.seat, player.at, face_up))
    return True


def _spring(table: Table, events: list[Event], player: Player, *, flipped: bool) -> None:
    player.penalty, table.steps_left = table.rules.trap_penalty, 0
    events.append(TrapSprung(player.seat, player.at, player.penalty, flipped))
