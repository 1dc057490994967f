cimport cython

from ttm_editor.bots.evaluation cimport dice_odds
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.rounded_position cimport RoundedPosition
from ttm_editor.bots.evaluation.typical_catch_rate cimport TypicalCatchRate
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects

cdef int MAX_PLAYERS, _MAX_TREASURES


@cython.final
cdef class ExitTrip:
    cdef readonly double rate, slowness
    cdef int _max_distance
    cdef double[::1] _survival

    cpdef double survival(self, int distance) except? -1


@cython.final
cdef class ExitTrips:
    cdef BoardTables _tables
    cdef Weights _weights
    cdef TypicalCatchRate _rates
    cdef RoundedPosition _now
    cdef list[ExitTrip] _made

    @cython.locals(index=int)
    cpdef ExitTrip with_haul(self, int treasures, bint big)
    cdef ExitTrip _make(self, int treasures, bint big)
