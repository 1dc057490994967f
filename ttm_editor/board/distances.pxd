cimport cython

cdef int _MAX_CACHED_DISTANCES


@cython.final
cdef class Distances:
    cdef readonly object array
    cdef readonly unsigned short[::1] to


@cython.final
cdef class DistanceTable:
    cdef int _size, _rows_filled
    cdef unsigned int[::1] _neighbours, _first_neighbour
    cdef unsigned char[::1] _is_exit
    cdef list[Distances] _rows

    @cython.locals(row=Distances)
    cpdef Distances from_block(self, int block)

    @cython.locals(queue="unsigned int[::1]", unreached=int, source=int, further=int)
    @cython.locals(queued=size_t, visited=size_t, block=size_t, index=size_t)
    cpdef Distances from_nearest(self, sources)
