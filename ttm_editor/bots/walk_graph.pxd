cimport cython

from ttm_editor.engine cimport legal
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.playable_board cimport PlayableBoard
from ttm_editor.engine.steps cimport Step, StepGraph

cdef int _MAX_NODES, _MAX_CACHED_NODES


@cython.final
cdef class WalkGraph:
    cdef readonly int max_steps, depth, size
    cdef readonly list[Step] steps
    cdef readonly unsigned short[::1] block, length, parent, other_parent
    cdef unsigned int _entries
    cdef readonly unsigned int[::1] layer_start, first_other, next_other

    @cython.locals(node="unsigned int", parent="unsigned int", step=Step)
    cdef _add_layer(
        self, StepGraph graph, int length, list layer, unsigned short[::1] node_of_step
    )
    cdef _add_parent(self, unsigned int node, unsigned int parent)


@cython.final
cdef class WalkGraphs:
    cdef PlayableBoard _board
    cdef list[WalkGraph] _graphs
    cdef int _nodes, _max_nodes

    @cython.locals(index=int)
    cpdef WalkGraph of_move(self, GameState state, int steps)
    cdef _forget(self)


@cython.locals(layer_of_step="unsigned short[::1]", last=Step, step=Step, nodes=int)
cdef list _layers(StepGraph graph, list first_steps, int max_steps)
