cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.bots cimport randomness
from ttm_editor.bots.base cimport Bot
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.engine cimport legal
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step

cdef object CARD, LOOT, START, TRAP, TURN
cdef str FACE_DOWN, FLIP, LEAVE, PASS, ROLL, STOP, TAKE
cdef frozenset _NO_TRAPS
cdef int NO_ENTRY, PLANNING, UNREACHABLE
cdef double _SPARE_TURNS


cdef class RandomBot(Bot):
    cpdef str choose(self, GameState state)


cdef class GrabBot(Bot):
    cdef int _goal
    cdef BoardTables _tables
    cdef Distances _from_treasure
    cdef GameState _searched
    cdef int _searched_cards
    cdef list _searched_loot

    cpdef str choose(self, GameState state)

    @cython.locals(step=Step, distance=int, is_leaving=bint, chosen=str)
    cdef str _choose_way(self, GameState state)
    cdef bint _wants_more(self, GameState state) except -1

    @cython.locals(card=int, is_same=bint)
    cdef int _distance_to_treasure(self, GameState state, int block) except -1
    cdef BoardTables _tables_for(self, GameState state)
