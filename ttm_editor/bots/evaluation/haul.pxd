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
from ttm_editor.engine.game_state cimport GameState

cdef int NOWHERE, _MAX_REGRETTED


@cython.final
cdef class Haul:
    cdef TurnContext _context
    cdef Weights _weights
    cdef CatchRisk _risk
    cdef ExitTrip _trip, _richer_trip, _raider_trip
    cdef int64_t serial
    cdef double _escape_gain, _search_gain, _max_card_gain
    cdef double _richer_escape_gain, _extra_card_weight, _raid_gain, _caught, _regret
    cdef int treasures
    cdef readonly bint big, has_raided
    cdef double value_outside, typical_value
    cdef Haul richer
    cdef int _surely_in_time, _raid_exit_distance

    @cython.locals(regretted=int)
    cpdef fill(self, GameState state, int treasures, bint big, bint has_raided)
    cdef _fill_next_card(self, HaulValues values, int treasures, bint big)
    cdef _fill_raid(self, GameState state, HaulValues values, int treasures, bint big)
    cpdef double value_at(self, BlockSurvey place, double needed) except? -1
    cdef double _gain(self, BlockSurvey place) except? -1

    @cython.locals(distance=int)
    cdef double _raid_gain_from(self, BlockSurvey place) except? -1

    @cython.locals(laden=int)
    cdef double _in_time(self, int distance) except? -1
