cimport cython


@cython.final
@cython.no_gc
cdef class Step:
    cdef readonly int index, origin, to
    cdef readonly str direction
    cdef readonly bint leads_out


@cython.final
cdef class StepGraph:
    cdef readonly list[Step] steps
    cdef list[list] _from_block, _after_step

    cpdef list[Step] from_block(self, int block)
    cpdef list[Step] after(self, Step step)

    @cython.locals(step=Step)
    cdef list[Step] _open_after(self, Step last)
