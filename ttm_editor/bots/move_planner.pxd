cimport cython

from ttm_editor.bots cimport randomness
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.move_evaluator cimport MoveEvaluator
from ttm_editor.bots.evaluation.turn_context cimport TurnContext
from ttm_editor.bots.evaluation.haul cimport Haul
from ttm_editor.bots.route_search cimport RouteSummary, RouteSearch
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step

cdef int _MISTAKE_DRAW, _SHORT_OF_TIME, _FEWEST_TO_SKIP_FLIPS
cdef double _TIE_NOISE, _FLIP_BONUS, _MISTAKE_NOISE, _LEAST_CHANCE, _WORST


@cython.final
cdef class MovePlan:
    cdef readonly list[Step] steps
    cdef readonly int length, flips
    cdef readonly bint is_part, takes_loot
    cdef readonly double value


@cython.final
cdef class MovePlanner:
    cdef readonly BoardTables tables
    cdef readonly TurnContext context
    cdef MoveEvaluator _evaluator
    cdef Weights _weights
    cdef RouteSearch _routes
    cdef list _shortlist
    cdef RouteSummary _route
    cdef int _key, _best_route, _best_flips
    cdef double _noise, _margin, _best_value
    cdef bint _is_thorough, _best_takes_loot

    cpdef fill_best_plan(self, GameState state, int key, MovePlan plan)
    cpdef double turn_value(self, GameState state, list rolls, int key) except? -1

    @cython.locals(careless=bint, needs_a_find=bint)
    cdef _search(self, GameState state, int steps, int key)

    @cython.locals(index=int)
    cdef Haul _with_all_loot(self, GameState state, RouteSummary route, Haul haul)

    @cython.locals(index=int, block="unsigned int", flips=int)
    cdef _rate_flips(
        self, GameState state, RouteSummary route, Haul haul_here, Haul final_haul, bint takes_loot
    )
    cdef _rate_plan(self, Haul final_haul, int flips, bint takes_loot, double all_good, double if_bad)
    cdef _consider(self, int flips, bint takes_loot, double value)
    cdef _fill(self, MovePlan plan, int route, int flips, bint takes_loot, double value)
