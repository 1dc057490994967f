cimport cython

from ttm_editor.bots.route_search cimport RouteSummary
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.playable_board cimport PlayableBoard
from ttm_editor.engine.steps cimport Step

cdef unsigned int _CARDS_A_BLOCK


@cython.final
cdef class NearbyCards:
    cdef readonly unsigned short[::1] card, distance
    cdef unsigned char[::1] _count

    @cython.locals(first="unsigned int")
    cpdef list distances_from(self, unsigned int block)

    @cython.locals(first="unsigned int", entry="unsigned int")
    cpdef int nearest_unseen(self, GameState state, unsigned int block, RouteSummary route) except? -2

    @cython.locals(queue="unsigned int[::1]", card=int, step=Step)
    cdef _fill(self, PlayableBoard board, list cards)

    @cython.locals(first=int, entry=int)
    cdef bint _has_room_for(self, int block, int card) except -1

    @cython.locals(entry=int)
    cdef int _add(self, int block, int card, int distance) except -1
