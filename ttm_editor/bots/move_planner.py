"""Choose a whole move: its route, how many of the cards on it to flip, and whether to take the loot."""

from functools import lru_cache
from threading import get_ident

from ttm_editor.bots import randomness
from ttm_editor.bots.evaluation.board_tables import BoardTables, tables_of
from ttm_editor.bots.evaluation.haul import Haul
from ttm_editor.bots.evaluation.move_evaluator import MoveEvaluator
from ttm_editor.bots.route_search import RouteSearch, RouteSummary
from ttm_editor.bots.weights import Weights
from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.engine.steps import Step

_TIE_NOISE = 1e-9
_MISTAKE_NOISE = 0.2
"""The most that is added at random to a plan's value: to break ties, and in a careless move."""
_FLIP_BONUS = 1e-7
"""What a flip adds: of equally good plans, that which flips more cards is chosen."""
_LEAST_CHANCE = 1e-12
"""No flip is planned after so unlikely a run of good cards."""
_WORST = -1.0
_MISTAKE_DRAW = 1 << 30
"""Each plan has a number from which its noise is drawn. This free one decides if a move is careless."""
_FEWEST_TO_SKIP_FLIPS = 2
"""A bot that has fewer treasures and stays inside flips every card on its route."""
_SHORT_OF_TIME = 2
"""With so few turns left, every plan is rated."""


class MovePlan:
    """`MovePlanner` fills it in."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.length = 0
        """Only `steps[:length]` are valid. Any others are left from an earlier plan."""
        self.is_part = False
        """The move is too long to search at once, and goes on after these steps."""
        self.flips = 0
        """So many of the unseen cards on the way are flipped: the first ones."""
        self.takes_loot = False
        self.value = 0.0


class MovePlanner:
    """Nothing that it keeps between calls changes a result, so bots can share one."""

    def __init__(self, tables: BoardTables, weights: Weights) -> None:
        self.tables, self._weights = tables, weights
        self._evaluator = MoveEvaluator(tables, weights)
        self.context = self._evaluator.context
        self._routes = RouteSearch(tables.board, tables.walk_graphs)
        self._route = RouteSummary(tables.board.size)
        """The route that is being rated."""
        self._key, self._noise, self._is_thorough = 0, 0.0, False
        self._best_value, self._best_route, self._best_flips, self._best_takes_loot = 0.0, 0, 0, False
        self._shortlist: list[MovePlan] | None = None
        self._margin = 0.0
        """While `good_plans` runs, every plan within this margin of the best so far is kept."""

    def fill_best_plan(self, state: GameState, key: int, plan: MovePlan) -> None:
        """For the steps that are left of a move. The key decides between equally good plans."""
        self._evaluator.update(state)
        self._search(state, state.steps_left, key)
        self._fill(plan, self._best_route, self._best_flips, self._best_takes_loot, self._best_value)

    def good_plans(self, state: GameState, key: int, margin: float) -> list[MovePlan]:
        """All plans whose value is within a margin of the best."""
        plans: list[MovePlan] = []
        self._shortlist, self._margin = plans, margin
        try:
            self._evaluator.update(state)
            self._search(state, state.steps_left, key)
        finally:
            self._shortlist, self._margin = None, 0.0
        return [plan for plan in plans if plan.value >= self._best_value - margin]

    def turn_value(self, state: GameState, rolls: list[int], key: int) -> float:
        """What a player who is about to roll can expect, if these rolls are equally likely."""
        self._evaluator.update(state)
        total = 0.0
        for roll in rolls:
            self._search(state, effects.steps_for_roll(state, roll), key)
            total += self._best_value
        return total / len(rolls)

    def _search(self, state: GameState, steps: int, key: int) -> None:
        careless = randomness.fraction(key, _MISTAKE_DRAW) < self._weights.mistake_rate
        self._key, self._noise = key, _MISTAKE_NOISE if careless else _TIE_NOISE
        self._best_value = _WORST
        self._is_thorough = (
            self._shortlist is not None
            or self.context.turns <= _SHORT_OF_TIME
            or self.context.cards.loss_per_bad_card > 0
        )
        self._routes.run(state, steps, key)
        held = self._evaluator.held(state)
        # With nothing to lose, any card is better than staying inside without one.
        needs_a_find = self._routes.passes_card and not state.player.wealth
        needs_a_find = needs_a_find and self.context.has_time and not self._is_thorough
        route = self._route
        for index in range(self._routes.count):
            self._routes.describe(index, route)
            if not route.leads_out:
                if needs_a_find and not route.find_count:
                    continue
                self._evaluator.end.look_at_end(state, route)
            self._rate_flips(state, route, held, held, False)
            if route.has_loot:
                self._rate_flips(state, route, held, self._with_all_loot(state, route, held), True)

    def _with_all_loot(self, state: GameState, route: RouteSummary, haul: Haul) -> Haul:
        for index in reversed(range(route.find_count)):
            if self._routes.has_loot(route.finds[index]):
                haul = self._evaluator.with_loot(state, haul, route.finds[index])
        return haul

    def _rate_flips(
        self, state: GameState, route: RouteSummary, haul_here: Haul, final_haul: Haul, takes_loot: bool
    ) -> None:
        """Rate the route with each number of flips, given the hauls at its start and end before flips."""
        flips, all_good, if_bad = 0, 1.0, 0.0
        for index in reversed(range(route.find_count)):
            block = route.finds[index]
            if takes_loot and self._routes.has_loot(block):
                haul_here = self._evaluator.with_loot(state, haul_here, block)
            good = self.context.cards.good_chance(flips) if state.unseen[block] else 0.0
            if good and all_good > _LEAST_CHANCE:
                if (
                    self._is_thorough
                    or route.leads_out
                    or final_haul.big
                    or final_haul.treasures >= _FEWEST_TO_SKIP_FLIPS
                ):
                    self._rate_plan(final_haul, flips, takes_loot, all_good, if_bad)
                if_bad += all_good * (1 - good) * self._evaluator.bad_card_value(haul_here, block)
                flips, all_good = flips + 1, all_good * good
                haul_here = self._evaluator.with_good_card(haul_here)
                final_haul = self._evaluator.with_good_card(final_haul) if takes_loot else haul_here
        self._rate_plan(final_haul, flips, takes_loot, all_good, if_bad)

    def _rate_plan(
        self, final_haul: Haul, flips: int, takes_loot: bool, all_good: float, if_bad: float
    ) -> None:
        """`all_good` is the chance that each flip gives treasure; `if_bad` is what the other cases add."""
        needed = (self._best_value - self._margin - self._noise - flips * _FLIP_BONUS - if_bad) / all_good
        value = (
            final_haul.value_outside
            if self._route.leads_out
            else final_haul.value_at(self._evaluator.end, needed)
        )
        if value > needed:
            self._consider(flips, takes_loot, if_bad + all_good * value)

    def _consider(self, flips: int, takes_loot: bool, value: float) -> None:
        plan_number = self._route.end * 8 + min(flips, 3) * 2 + takes_loot
        value += self._noise * randomness.fraction(self._key, plan_number) + flips * _FLIP_BONUS
        if self._shortlist is not None:
            plan = MovePlan()
            self._fill(plan, self._route.index, flips, takes_loot, value)
            self._shortlist.append(plan)
        if value > self._best_value:
            self._best_value, self._best_route = value, self._route.index
            self._best_flips, self._best_takes_loot = flips, takes_loot

    def _fill(self, plan: MovePlan, route: int, flips: int, takes_loot: bool, value: float) -> None:
        plan.length = self._routes.write_steps(route, plan.steps)
        plan.is_part = self._routes.steps_after(route) > 0
        plan.flips, plan.takes_loot, plan.value = flips, takes_loot, value


def planner_of(board: PlayableBoard, weights: Weights) -> MovePlanner:
    """Shared by the bots of this thread that have these weights."""
    return _planner_of(board, weights, get_ident())


@lru_cache(maxsize=2)
def _planner_of(board: PlayableBoard, weights: Weights, _thread: int) -> MovePlanner:
    """Few are kept, since each keeps its board's tables in memory."""
    return MovePlanner(tables_of(board), weights)
