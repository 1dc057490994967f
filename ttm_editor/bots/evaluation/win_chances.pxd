cimport cython

from ttm_editor.bots.evaluation cimport dice_odds
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.rounded_position cimport RoundedPosition
from ttm_editor.bots.evaluation.typical_catch_rate cimport TypicalCatchRate
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects

cdef int _LOOK_AHEAD, TOO_LATE
cdef double _NEXT_HUNT


@cython.final
cdef class WinChances:
    cdef BoardTables _tables
    cdef Weights _weights
    cdef TypicalCatchRate _rates
    cdef int _inside_later, _typical_half_rolls_out
    cdef double _lost_to_a_tie
    cdef readonly int max_treasures, max_wealth
    cdef readonly double exit_turns, search_turns
    cdef double[::1] _supply, _by_cards, _escapes_with, _shares

    cdef _make_arrays(self, int length)

    @cython.locals(highest_known=int)
    cpdef update(self, RoundedPosition now)
    cpdef double escapes_with(self, int wealth) except? -1
    cpdef double win_share(self, int wealth) except? -1
    cpdef double finds_another(self, int found) except? -1

    @cython.locals(cards=double, spacing=double, steps=double)
    cdef double _turns_to_find_a_treasure(self, RoundedPosition now) except? -1

    @cython.locals(spare_turns=double, competition=double, findable=double)
    cdef _fill_escapes_with(self, RoundedPosition now)
    cdef double _raid_chance(self, int turns) except? -1
    cdef _fill_shares(self, RoundedPosition now)

    @cython.locals(steps_out=int)
    cdef _allow_for_rival(self, int least, int treasures, bint big, int half_rolls_out)


cdef double _any_succeeds(double chance, double retries) except? -1
