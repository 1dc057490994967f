cimport cython

from ttm_editor.engine.rng cimport RandomStream


@cython.final
@cython.no_gc
cdef class RollerDice:
    cdef object roller, dice
    cdef RandomStream _stream
    cdef int rolled, count, sides, modifier

    cdef use(self, dice)
    cdef RandomStream stream(self, seed)


@cython.final
cdef class DiceSource:
    cdef public object seed
    cdef readonly object wanted
    cdef bint _is_recorded
    cdef readonly list history
    cdef dict _rollers
    cdef tuple _filled

    @cython.locals(own=RollerDice)
    cpdef RollerDice dice_of(self, roller)

    @cython.locals(total=int, face=int)
    cpdef int roll(self, RollerDice roller_dice, dice) except? -1


cdef RandomStream _stream_of(seed, roller)
