"""What a block offers to a player who ends a move there: the way out, and the nearest unseen card."""

from array import array

from ttm_editor.board.distances import UNREACHABLE, Distances
from ttm_editor.bots.evaluation.board_tables import BoardTables
from ttm_editor.bots.evaluation.nearby_cards import NO_ENTRY
from ttm_editor.bots.route_search import RouteSummary
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.pieces import NOWHERE


class BlockSurvey:
    """Call `update` for each position. The fields describe the block that was last looked at.

    One survey looks either at traps or at the ends of routes, never at both.
    """

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self._cards, self._weights = tables.nearby_cards, weights
        self._max_distance = tables.max_distance
        self._nearness_falloff = 1 / (weights.half_nearness * tables.pace.mean)
        """A card's nearness halves at 1 / this many steps."""
        distances = range(self._max_distance + 1)
        self._next_round_weights = array(
            "d", [weights.next_round_risk * min(tables.pace.extra_turns(steps), 1.0) for steps in distances]
        )
        self._trap_penalty = min(tables.board.trap_penalty, max(tables.board.dice.highest, 0))
        self._from_exits = tables.exit_distances(frozenset())
        self._far_card = NOWHERE
        """The unseen card nearest to the player. It is looked for once a block has none nearby."""

        self.block = 0
        self.is_catch = False
        """The move walks into a monster there."""
        self.is_sanctuary = False
        self.penalty = 0
        self.exit_distance = 0
        """In steps, with the penalty."""
        self.next_round_weight = 0.0
        """How much it counts that a monster could make its catch in the round after: less near an exit."""

        self._state: GameState | None = None
        self._pending_route: RouteSummary | None = None
        """The route to the block, until `look_for_card` has set the fields below."""
        self.has_card = False
        """An unseen card is left to go for."""
        self.exit_distance_by_card = 0
        """The steps to the nearest unseen card, and from there to an exit."""
        self.card_nearness = 0.0
        """From 0 to 1: how near that card is."""

    def update(self, from_exits: Distances) -> None:
        self._from_exits, self._far_card = from_exits, NOWHERE

    def look_at_trap(self, block: int) -> None:
        """Where a flipped trap ends the move."""
        self._look_at(block, self._trap_penalty)
        self.is_catch = self.is_sanctuary = False
        self.has_card, self.card_nearness = False, self._weights.trapped_nearness

    def look_at_end(self, state: GameState, route: RouteSummary) -> None:
        block, meets_hazard = route.end, route.meets_hazard
        self._look_at(block, self._trap_penalty if meets_hazard and state.has_open_trap(block) else 0)
        if route.steps_after:
            self.exit_distance = max(self.exit_distance - route.steps_after, 0)
        self.is_catch = meets_hazard and route.has_steps and legal.is_caught_on_entering(state, block)
        self.is_sanctuary = state.board.is_sanctuary[block] != 0
        self._state, self._pending_route = state, route

    def look_for_card(self) -> None:
        """Call this before reading the fields about a card. Cards on the route are taken to be gone."""
        state, route, block = self._state, self._pending_route, self.block
        if state is None or route is None:
            return
        self._pending_route, self.has_card, self.card_nearness = None, False, 0.0
        entry = self._cards.nearest_unseen(state, block, route)
        if entry != NO_ENTRY:
            self._look_at_card(self._cards.card[entry], self._cards.distance[entry])
        elif state.unseen_cards and self._has_far_card(state) and not route.passes(self._far_card):
            self._look_at_card(self._far_card, state.board.distances.from_block(self._far_card).to[block])

    def _look_at(self, block: int, penalty: int) -> None:
        self.block, self.penalty, self.exit_distance = block, penalty, self._from_exits.to[block] + penalty
        self.next_round_weight = self._next_round_weights[min(self.exit_distance, self._max_distance)]

    def _look_at_card(self, card: int, distance: int) -> None:
        scaled = distance * self._nearness_falloff
        self.has_card, self.card_nearness = True, 1 / (1 + scaled * scaled)
        self.exit_distance_by_card = distance + self._from_exits.to[card] + self.penalty

    def _has_far_card(self, state: GameState) -> bool:
        if self._far_card == NOWHERE:
            from_player, least = state.board.distances.from_block(state.player.at), UNREACHABLE
            for block in state.board.card_blocks:
                if state.unseen[block] and from_player.to[block] < least:
                    self._far_card, least = block, from_player.to[block]
        return self._far_card != NOWHERE
