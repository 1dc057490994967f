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
    cdef readonly list[tuple] from_block, after_step

    @cython.locals(step=Step)
    cdef tuple _open_after(self, Step last)
