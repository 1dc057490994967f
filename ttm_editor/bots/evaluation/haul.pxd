cimport cython
from libc.stdint cimport int64_t

from ttm_editor.bots.evaluation cimport dice_odds
from ttm_editor.bots.evaluation.block_survey cimport BlockSurvey
from ttm_editor.bots.evaluation.catch_risk cimport CatchRisk
from ttm_editor.bots.evaluation.exit_trip cimport ExitTrip
from ttm_editor.bots.evaluation.haul_values cimport HaulValues
from ttm_editor.bots.evaluation.turn_context cimport TurnContext
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects

cdef int NOWHERE, _MAX_REGRETTED


@cython.final
cdef class Haul:
    cdef TurnContext _context
    cdef Weights _weights
    cdef CatchRisk _risk
    cdef _Prospects _prospects
    cdef Haul richer
    cdef int64_t serial
    cdef int treasures
    cdef readonly bint big, has_raided
    cdef bint _catch_is_worst_case
    cdef readonly double value_outside
    cdef double typical_value, _caught, _regret

    cpdef update(self)
    cpdef double value_at(self, BlockSurvey place, double needed) except? -1

    @cython.locals(has_time=bint)
    cdef bint _has_fixed_catch_value(self, BlockSurvey place) except -1


@cython.final
cdef class _Prospects:
    cdef TurnContext _context
    cdef Weights _weights
    cdef ExitTrip _trip, _richer_trip, _raider_trip
    cdef double escape_gain, search_gain, _max_card_gain, _richer_escape_gain, _extra_card_weight, _raid_gain
    cdef int _treasures, surely_in_time, _players_inside, _good_card_size, _raid_exit_distance
    cdef bint _big, _has_raided, _is_filled

    cdef update(self, HaulValues values)

    @cython.locals(laden=int)
    cdef double in_time(self, int distance) except? -1
    cdef double gain(self, BlockSurvey place) except? -1

    @cython.locals(treasures=int)
    cdef _fill_next_card(self, HaulValues values)

    @cython.locals(treasures=int, big=bint)
    cdef _fill_raid(self, TurnContext context)

    @cython.locals(distance=int)
    cdef double _raid_gain_from(self, BlockSurvey place) except? -1
