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


class TurnContext:
    """`update` fills it in."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._tables, self.board, self.pace = tables, tables.board, tables.pace
        self.cards, self.values = CardOdds(), HaulValues(tables, weights)
        self.monsters = [MonsterView(definition, tables, weights) for definition in tables.board.monsters]
        self.turns = 0
        """The turns that the player has left after this one."""
        self.surely_in_time = 0
        """A distance that those turns almost surely cover."""
        self.has_time = False
        """Those turns are enough to get out from any card."""
        self.caught_value = 0.0
        """The value of being caught with nothing."""
        self.unshielded = 1.0
        """The share of the risk that the player's shields leave."""
        self.loot_block, self.loot_exit_distance = NOWHERE, 0
        """The loot that is most worth a raid, if there is any."""
        self.loot_treasures, self.loot_has_big = 0, False
        self.from_exits = self.from_loot = tables.exit_distances(frozenset())

    def update_values(self, state: GameState) -> None:
        """Only `cards` and `values`."""
        self.cards.update(state)
        self.values.update(state, self.cards)

    def update(self, state: GameState) -> None:
        self.update_values(state)
        self.turns = state.board.rounds - state.round
        self.surely_in_time = self.pace.sure_distance(self.turns)
        self.has_time = self._tables.longest_exit_distance <= self.surely_in_time
        self.from_exits = self._tables.exit_distances(state.open_traps)
        self._look_at_monsters(state)
        exit_distance = self.from_exits.to[effects.respawn_block(state, state.player, state.player.at)]
        in_time = (
            1.0 if exit_distance <= self.surely_in_time else self.pace.arrives(exit_distance, self.turns)
        )
        self.caught_value = self.values.restart_value * in_time
        self.loot_block = self._choose_loot(state) if state.ground else state.big_at
        if self.loot_block != NOWHERE:
            self.from_loot = state.board.distances.from_block(self.loot_block)
            self.loot_exit_distance = self.from_exits.to[self.loot_block]
            self.loot_treasures = state.treasures_on(self.loot_block)
            self.loot_has_big = self.loot_block == state.big_at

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
