cimport cython
from libc.stdint cimport int64_t

from ttm_editor.engine.playable_board cimport PlayableBoard

cdef int _FIRST_NUMBERS


@cython.final
@cython.no_gc
cdef class RandomStream:
    cdef object _hash
    cdef bytes _bytes

    @cython.locals(number=int64_t)
    cpdef int64_t number(self, int index) except? -1
    cpdef int die(self, int index, int sides) except -1


cpdef dict shuffled_cards(PlayableBoard board, seed)
