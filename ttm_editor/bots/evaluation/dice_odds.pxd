cimport cython

cdef int _EXACT_TURNS


@cython.final
cdef class RollOdds:
    cdef readonly int highest
    cdef double[::1] _tail

    cpdef double at_least(self, int total) except? -1


@cython.locals(after="double[::1]", steps=int, chance=double)
cdef _with_one_more_roll(double[::1] before, dice)


@cython.final
cdef class Pace:
    cdef readonly double mean
    cdef list[RollOdds] _odds
    cdef list[int] _sure_distances
    cdef int _tabulated
    cdef double[::1] _extra_turns

    cpdef double arrives(self, int distance, int turns) except? -1

    @cython.locals(distance=int)
    cpdef int sure_distance(self, int turns) except? -2
    cpdef double extra_turns(self, int distance) except? -1


cpdef double survival(double catches) noexcept
