"""Simple bots, against which to measure skill."""

from ttm_editor.bots.base import Bot, lot
from ttm_editor.engine import moves
from ttm_editor.engine.moves import Move
from ttm_editor.engine.table import UNSEEN, Table
from ttm_editor.model.dungeon import UNREACHABLE

_SPARE_TURNS = 1.5
"""How much time a grabber leaves itself for low rolls and traps."""


class RandomBot(Bot):
    """Every legal move is as likely as any other."""

    def choose(self, table: Table) -> Move:
        choices = table.choices
        if len(choices) == 1:
            return choices[0]
        # A fork, loot and a card can meet on one block; the length of their first choice tells them apart.
        about = len(choices[0]) if table.phase != "way" else 0
        return choices[
            lot(self.salt, table.round, table.steps_left, about + 10 * len(table.phase)) % len(choices)
        ]


class Grabber(Bot):
    """Ignores the monsters, takes the nearest cards until its wealth is `goal`, and leaves."""

    def __init__(self, seed: int, seat: int, goal: int) -> None:
        super().__init__(seed, seat)
        self._goal = goal

    def choose(self, table: Table) -> Move:
        match table.phase:
            case "start":
                return self.best(table, table.choices, lambda move: 0)
            case "turn":
                return moves.ROLL
            case "trap":
                return moves.FACE_DOWN
            case "loot":
                return moves.TAKE if table.wealth(table.player) < self._goal else moves.LEAVE
            case "card":
                unseen = table.cards[table.player.at] == UNSEEN
                return moves.FLIP if unseen and self._wants_more(table) else moves.PASS
        return self._way(table)

    def _wants_more(self, table: Table) -> bool:
        player, rules = table.player, table.rules
        if table.wealth(player) >= self._goal:
            return False
        way_out = min(table.dungeon.distances[door][player.at] for door in table.dungeon.exits)
        return (
            way_out
            <= (rules.rounds - table.round - _SPARE_TURNS) * rules.movement.dice.mean + table.steps_left
        )

    def _way(self, table: Table) -> Move:
        dungeon, at = table.dungeon, table.player.at
        cards = [spot for spot, showing in table.cards.items() if showing == UNSEEN]
        goals = [*cards, *table.ground] if self._wants_more(table) else []

        def nearness(way: Move) -> float:
            to = at + dungeon.stride[way]
            if to in dungeon.exits:
                return -UNREACHABLE if goals else 0
            return -min(map(dungeon.distances[to].__getitem__, goals or dungeon.exits))

        return self.best(table, [way for way in table.choices if way != moves.STOP], nearness)
