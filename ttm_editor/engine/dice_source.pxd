cimport cython

from ttm_editor.engine.rng cimport RandomStream


@cython.final
@cython.no_gc
cdef class _RollerDice:
    cdef object _roller, dice
    cdef RandomStream _stream
    cdef int rolled, count, sides, modifier

    cdef RandomStream stream(self, seed)


@cython.final
cdef class DiceSource:
    cdef public object seed
    cdef readonly object wanted
    cdef readonly list history
    cdef dict _rollers
    cdef tuple _filled

    @cython.locals(total=int, face=int)
    cpdef int roll(self, roller, dice) except? -1

    @cython.locals(own=_RollerDice)
    cdef _RollerDice _dice_of(self, roller)


cdef RandomStream _stream_of(seed, roller)
