cimport cython

from ttm_editor.bots.evaluation cimport dice_odds
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.card_odds cimport CardOdds
from ttm_editor.bots.evaluation.exit_trip cimport ExitTrip, ExitTrips
from ttm_editor.bots.evaluation.rounded_position cimport RoundedPosition
from ttm_editor.bots.evaluation.win_chances cimport WinChances
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState

cdef int _HALF_GREED, _FIRST_TABLE_SIZE, _MAX_TABLE_SIZE
cdef int _RESTART, _WIN_SHARE, _WIN_SHARE_WITH_LESS, _GREATEST_HAUL, _HEAD_SIZE
cdef int _ESCAPE, _BEST, _SEARCH, _AFTER_CATCH, _HAUL_SIZE
cdef double _SUREST, _CARRY_OUT_CHANCE


@cython.final
cdef class HaulValues:
    cdef BoardTables _tables
    cdef Weights _weights
    cdef WinChances _chances
    cdef readonly ExitTrips trips
    cdef readonly RoundedPosition now
    cdef readonly double restart_value, win_share, win_share_with_less
    cdef int _row, _size, _row_size, _rows_filled, _max_treasures
    cdef float[::1] _table
    cdef unsigned long long[::1] _keys

    cpdef update(self, GameState state, CardOdds cards)
    cpdef double escape_gain(self, int treasures, bint big) except? -1
    cpdef double best_gain(self, int treasures, bint big) except? -1
    cpdef double search_gain(self, int treasures, bint big) except? -1
    cpdef double after_catch_gain(self, int treasures, bint big) except? -1

    @cython.locals(index=int)
    cdef int _place(self, int treasures, bint big) noexcept
    cdef int _slot(self) except -1

    @cython.locals(rows=int)
    cdef _make_table(self, int size, int row_size)

    @cython.locals(row_size=int, row=int, with_less=int)
    cdef _work_out(self, RoundedPosition now, WinChances chances)
    cdef double _work_out_restart(self) except? -1
    cdef double _escape_value(self, int wealth) except? -1

    @cython.locals(treasures=int, kept=int, place=int)
    cdef _fill_hauls(self, RoundedPosition now, WinChances chances, bint big)
