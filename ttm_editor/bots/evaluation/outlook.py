"""What the player to play knows of a position, whatever they go on to do in this turn."""

from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.card_odds import CardOdds
from ttm_editor.bots.evaluation.catch_risk import MonsterView
from ttm_editor.bots.evaluation.haul_values import HaulValues
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import NOWHERE

_SHIELD_LOSS = 0.2
"""What losing a shield costs, as a share of what a catch would."""


class Outlook:
    """`update` fills it in."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._tables, self.pace = tables, tables.pace
        self.cards, self.values = CardOdds(), HaulValues(tables, weights)
        self.monsters = [MonsterView(definition, tables, weights) for definition in tables.board.monsters]
        self.turns = 0
        """How many the player has left after this one."""
        self.surely_in_time = 0
        """A distance that they are sure enough to cover."""
        self.has_time = False
        """They are enough to get out from any card."""
        self.caught_value = 0.0
        """Of being caught with nothing."""
        self.unshielded = 1.0
        """The share of the risk that the player's shields leave."""
        self.loot_block, self.loot_way_out = NOWHERE, 0
        """The loot that is most worth a raid, if there is any."""
        self.from_exits = self.from_loot = tables.way_out(frozenset())

    def update_values(self, state: GameState) -> None:
        """Only `cards` and `values`."""
        self.cards.update(state)
        self.values.update(state, self.cards)

    def update(self, state: GameState) -> None:
        self.update_values(state)
        self.turns = state.board.rounds - state.round
        self.surely_in_time = self.pace.sure_distance(self.turns)
        self.has_time = self._tables.longest_way_out <= self.surely_in_time
        self.from_exits = self._tables.way_out(state.open_traps)
        self._look_at_monsters(state)
        way_out = self.from_exits.to[effects.respawn_block(state, state.player, state.player.at)]
        in_time = 1.0 if way_out <= self.surely_in_time else self.pace.arrives(way_out, self.turns)
        self.caught_value = self.values.restart * in_time
        self.loot_block = self._choose_loot(state) if state.ground else state.big_at
        if self.loot_block != NOWHERE:
            self.from_loot = state.board.distances.from_block(self.loot_block)
            self.loot_way_out = self.from_exits.to[self.loot_block]

    def _look_at_monsters(self, state: GameState) -> None:
        most_moves = 1
        for index in range(len(self.monsters)):
            view = self.monsters[index]
            view.update(state, state.monsters[index], self.values.now.inside)
            most_moves = max(most_moves, view.moves)
        self.unshielded = max(1 - state.player.shields / most_moves, _SHIELD_LOSS)

    def _choose_loot(self, state: GameState) -> int:
        from_player, chosen, best = state.board.distances.from_block(state.player.at), NOWHERE, 0.0
        for block in [*state.ground, state.big_at]:
            if block != NOWHERE:
                steps = from_player.to[block] + self.from_exits.to[block]
                merit = state.wealth_on(block) / (steps + self.pace.mean)
                if merit > best:
                    chosen, best = block, merit
        return chosen
