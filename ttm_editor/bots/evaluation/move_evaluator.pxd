cimport cython
from libc.stdint cimport int64_t

from ttm_editor.bots.evaluation.block_survey cimport BlockSurvey
from ttm_editor.bots.evaluation.turn_context cimport TurnContext
from ttm_editor.bots.evaluation.haul cimport Haul
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine.game_state cimport GameState

cdef int _LITTLE_TO_LOSE, _HAULS_KEPT


@cython.final
cdef class MoveEvaluator:
    cdef Weights _weights
    cdef readonly TurnContext context
    cdef readonly BlockSurvey end
    cdef BlockSurvey _trap
    cdef list[Haul] _hauls
    cdef int64_t _serial, _last_stale_serial
    cdef long long[::1] _trapped_serials
    cdef double[::1] _trapped_values

    cpdef update(self, GameState state)
    cpdef Haul held(self, GameState state)

    @cython.locals(treasures=int)
    cpdef Haul with_good_card(self, Haul haul)

    @cython.locals(treasures=int, big=bint)
    cpdef Haul with_loot(self, GameState state, Haul haul, int block)

    @cython.locals(has_little_to_lose=bint)
    cpdef double bad_card_value(self, Haul haul, int block) except? -1

    @cython.locals(index=int)
    cdef Haul _haul(self, int treasures, bint big, bint has_raided)
    cdef double _trapped_value(self, Haul haul, int block) except? -1
