cimport cython
from libc.stdint cimport int64_t

from ttm_editor.bots.evaluation.block_survey cimport BlockSurvey
from ttm_editor.bots.evaluation.outlook cimport Outlook
from ttm_editor.bots.evaluation.prospect cimport Prospect
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine.game_state cimport GameState

cdef int _LITTLE_TO_LOSE


@cython.final
cdef class MoveEvaluator:
    cdef Weights _weights
    cdef readonly Outlook outlook
    cdef readonly BlockSurvey end
    cdef BlockSurvey _trap
    cdef list[Prospect] _prospects
    cdef int64_t _serial, _last_stale_serial
    cdef long long[::1] _trapped_serials
    cdef double[::1] _trapped_values

    cpdef update(self, GameState state)

    @cython.locals(index=int)
    cpdef Prospect prospect(self, GameState state, int treasures, bint big)
    cpdef Prospect with_good_card(self, GameState state, Prospect haul)
    cpdef Prospect with_loot(self, GameState state, Prospect haul, int block)

    @cython.locals(has_little_to_lose=bint)
    cpdef double bad_card_value(self, Prospect haul, int block) except? -1
    cdef double _trapped_value(self, Prospect haul, int block) except? -1
