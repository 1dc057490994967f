cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.bots.evaluation.nearby_cards cimport NearbyCards
from ttm_editor.bots.route_search cimport RouteSummary
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport legal
from ttm_editor.engine.game_state cimport GameState

cdef int NO_ENTRY, NOWHERE, UNREACHABLE


@cython.final
cdef class BlockSurvey:
    cdef NearbyCards _cards
    cdef Weights _weights
    cdef GameState _state
    cdef RouteSummary _pending_route
    cdef Distances _from_exits
    cdef int _trap_penalty, _max_distance, _far_card
    cdef readonly unsigned int block
    cdef readonly int penalty, exit_distance, exit_distance_by_card
    cdef readonly bint is_catch, is_sanctuary, has_card
    cdef readonly double next_round_weight, card_nearness
    cdef double _nearness_falloff
    cdef double[::1] _next_round_weights

    cpdef update(self, Distances from_exits)
    cpdef look_at_trap(self, unsigned int block)
    cpdef look_at_end(self, GameState state, RouteSummary route)
    cpdef look_for_card(self)
    cdef _look_at(self, unsigned int block, int penalty)
    cdef _look_at_card(self, unsigned int card, int distance)

    @cython.locals(block=int, least=int)
    cdef bint _has_far_card(self, GameState state) except -1
