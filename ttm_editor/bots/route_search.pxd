cimport cython
from libc.stdint cimport int64_t

from ttm_editor.bots.walk_graph cimport WalkGraph, WalkGraphs
from ttm_editor.engine cimport legal
from ttm_editor.engine.game_state cimport GameState

ctypedef unsigned int uint

cdef object CARD, LOOT
cdef uint ROOT, _NO_FIND, _STOPPED, _FIRST_FIND
cdef unsigned char _EXIT, _HAZARD, _LOOT
cdef int NOWHERE, _TIE_BITS


@cython.final
cdef class RouteSummary:
    cdef readonly uint index, end, find_count
    cdef readonly int steps_after
    cdef readonly bint has_steps, leads_out, meets_hazard, has_loot
    cdef readonly uint[::1] finds

    cpdef bint passes(self, uint block) except -1


@cython.final
cdef class RouteSearch:
    cdef readonly uint count
    cdef readonly bint passes_card
    cdef WalkGraphs _graphs
    cdef WalkGraph _graph
    cdef uint _next_find, _marked_count
    cdef int64_t _key
    cdef bint _picks_up
    cdef int _steps_not_searched
    cdef unsigned char[::1] _marks
    cdef uint[::1] _marked, _last_find, _find_node, _find_block, _find_before
    cdef uint[::1] _end_node, _end_find, _route_to
    cdef long long[::1] _score

    cdef _make_arrays(self, int nodes)

    @cython.locals(has_find_underfoot=bint, first_end=uint, node=uint)
    cpdef run(self, GameState state, int steps, int key)

    @cython.locals(block=uint)
    cpdef describe(self, uint index, RouteSummary route)
    cpdef bint has_loot(self, uint block) except -1

    @cython.locals(is_stopped=bint)
    cpdef int steps_after(self, uint index) except -1

    @cython.locals(node=uint, length=int, place=int)
    cpdef int write_steps(self, uint index, list steps) except -1

    @cython.locals(block=int)
    cdef _mark_blocks(self, GameState state)
    cdef _mark(self, int block, unsigned char mark)

    @cython.locals(node=size_t, find=uint)
    cdef _walk(self, GameState state, WalkGraph graph, size_t nodes)

    @cython.locals(wealth=int, is_caught=bint)
    cdef uint _enter(self, GameState state, WalkGraph graph, uint node, uint find) except? 0xFFFFFFFF
    cdef bint _has_found(self, uint find, uint block) except -1
    cdef uint _add_find(self, uint node, uint block, uint before, int wealth) except 0
    cdef int64_t _wealth(self, uint find) except? -1
    cdef int _tie_break(self, uint node) noexcept
    cdef _add_end(self, WalkGraph graph, uint node, uint find)

    @cython.locals(lead=int64_t)
    cdef bint _beats(self, WalkGraph graph, uint node, uint find, uint index) except -1

    @cython.locals(chosen=uint, is_better=bint)
    cdef uint _any_parent_with(self, WalkGraph graph, uint node, uint find) except? 0xFFFFFFFF
