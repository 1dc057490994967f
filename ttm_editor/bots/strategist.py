"""The bots that plan their routes, weigh the monsters and know what score they must beat."""

from ttm_editor.bots import randomness
from ttm_editor.bots.base import Bot
from ttm_editor.bots.evaluation.board_tables import tables_of
from ttm_editor.bots.move_planner import MovePlan, MovePlanner, planner_of
from ttm_editor.bots.randomness import PLANNING
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects, legal
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.moves import FACE_DOWN, FACE_UP, FLIP, HANDOVERS, LEAVE, PASS, ROLL, STOP, TAKE, Move
from ttm_editor.engine.phases import LOOT, START, TRAP, TURN, WAY
from ttm_editor.engine.steps import Step

_SPARE_CARD = 0.85
"""A card is spare if the rest of the haul keeps this much of its chance to win."""
_LIKELY_OUT = 0.7


class Strategist(Bot):
    """Plans a whole move at its first choice. It plans anew only if a card or a spent shield surprises it."""

    def __init__(self, weights: Weights) -> None:
        super().__init__()
        self.weights = weights
        self._planner: MovePlanner | None = None
        self._own_plan = self._plan = MovePlan()
        """The one that `plan_move` fills in, and the one that it follows."""
        self._planned_for: GameState | None = None
        self._planned_round = 0
        self._step_before_plan: Step | None = None
        self._steps_left_at_start = 0
        self._flips_left = 0
        self._expected_treasures = self._expected_shields = 0
        """What the plan counts on the player's holding by now."""

    def choose(self, state: GameState) -> Move:
        phase = state.phase
        if phase is TURN:
            return self._choose_handover(state) if self._may_spare_a_card(state) else ROLL
        if phase is TRAP:
            return FACE_UP if self._lays_face_up(state) else FACE_DOWN
        if phase is START:
            return self._choose_start(state)
        taken = self._steps_left_at_start - state.steps_left
        if not self._plan_holds(state, taken):
            self.follow(self.plan_move(state), state)
            taken = 0
        if phase is WAY:
            return self._plan.steps[taken].direction if taken < self._plan.length else STOP
        if phase is LOOT:
            self._expected_treasures += state.treasures_on(state.player.at) if self._plan.takes_loot else 0
            return TAKE if self._plan.takes_loot else LEAVE
        if self._flips_left and state.unseen[state.player.at]:
            self._flips_left -= 1
            self._expected_treasures += self.planner_for(state).context.cards.good_card_size
            return FLIP
        return PASS

    def plan_move(self, state: GameState) -> MovePlan:
        """The plan is valid until the next call."""
        key = randomness.draw(self.key, state, PLANNING)
        self.planner_for(state).fill_best_plan(state, key, self._own_plan)
        return self._own_plan

    def turn_moves(self, state: GameState) -> tuple[Move, ...]:
        """The moves that it considers before it rolls."""
        return legal.legal_moves(state)

    def follow(self, plan: MovePlan, state: GameState) -> None:
        """Play this plan for the rest of the move."""
        self._plan, self._planned_for, self._planned_round = plan, state, state.round
        self._step_before_plan = state.last_step
        self._expected_treasures, self._expected_shields = state.player.treasures, state.player.shields
        self._flips_left, self._steps_left_at_start = plan.flips, state.steps_left

    def planner_for(self, state: GameState) -> MovePlanner:
        planner = self._planner
        if planner is None or planner.tables.board is not state.board:
            planner = self._planner = planner_of(state.board, self.weights)
        return planner

    def _plan_holds(self, state: GameState, taken: int) -> bool:
        """Whether the plan still applies after `taken` steps."""
        if state is not self._planned_for or state.round != self._planned_round:
            return False
        if (
            state.player.treasures != self._expected_treasures
            or state.player.shields != self._expected_shields
        ):
            return False
        if not 0 <= taken <= self._plan.length:
            return False
        if state.last_step is not (self._plan.steps[taken - 1] if taken else self._step_before_plan):
            return False
        if taken < self._plan.length or state.phase is not WAY:
            return True
        return legal.may_stop(state) and not self._plan.is_part

    def _choose_start(self, state: GameState) -> Move:
        """The one with the most cards close by, and the shortest way to the big treasure."""
        tables, starts, merits = tables_of(state.board), list(legal.legal_moves(state)), []
        for start in starts:
            block = state.board.starts[start]
            merit = 2 / (1 + state.board.distances[state.board.big_block][block] / tables.pace.mean)
            for distance in tables.nearby_cards.distances_from(block):
                share = distance / tables.pace.mean
                merit += 1 / (1 + share * share)
            merits.append(merit)
        return self.pick_best(state, starts, merits)

    def _may_spare_a_card(self, state: GameState) -> bool:
        """Whether the player may not get out this turn, and could win nearly as well with a card less."""
        player = state.player
        if player.treasures + player.big < 2 or not legal.may_hand_over_any(state):
            return False
        planner = self.planner_for(state)
        exit_distance = planner.tables.exit_distances(state.open_traps).to[player.at] + player.penalty
        if state.round == state.board.rounds or planner.tables.pace.arrives(exit_distance, 1) > _LIKELY_OUT:
            return False
        planner.context.update_values(state)
        values = planner.context.values
        return values.win_share_with_less > max(
            _SPARE_CARD * values.win_share, values.restart_value - self.weights.life
        )

    def _choose_handover(self, state: GameState) -> Move:
        planner, key = self.planner_for(state), randomness.draw(self.key, state, PLANNING)
        rolls = planner.tables.pace.typical_rolls(3)
        kept = planner.turn_value(state, rolls, key) + self.weights.handover_margin
        moves, values = [ROLL], [kept]
        for move in self.turn_moves(state):
            if move != ROLL:
                after = state.copy()
                big, to = HANDOVERS[move]
                effects.hand_over(after, big, to)
                moves.append(move)
                values.append(planner.turn_value(after, rolls, key))
        return self.pick_best(state, moves, values)

    def _lays_face_up(self, state: GameState) -> bool:
        """Whether the trap underfoot lies on the way out of a wealthier rival."""
        player = state.player
        exit_distance = self.planner_for(state).tables.exit_distances(state.open_traps)
        from_trap = state.board.distances.from_block(player.at)
        for rival in state.players:
            is_on_the_way = (
                0 < from_trap.to[rival.at] == exit_distance.to[rival.at] - exit_distance.to[player.at]
            )
            if rival.inside and is_on_the_way and rival.wealth > max(player.wealth, 1):
                return True
        return False
