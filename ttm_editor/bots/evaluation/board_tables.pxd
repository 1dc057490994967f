cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.bots.evaluation.dice_odds cimport Pace
from ttm_editor.bots.evaluation.nearby_cards cimport NearbyCards
from ttm_editor.bots.walk_graph cimport WalkGraphs
from ttm_editor.engine.playable_board cimport PlayableBoard
from ttm_editor.engine.steps cimport Step

cdef int _MAX_CACHED_DISTANCES


@cython.final
cdef class BoardTables:
    cdef readonly PlayableBoard board
    cdef readonly WalkGraphs walk_graphs
    cdef readonly Pace pace
    cdef readonly NearbyCards nearby_cards
    cdef readonly int blocks, big_exit_distance, longest_exit_distance, max_distance
    cdef readonly double span, typical_exit_distance, trap_delay
    cdef Distances _from_exits
    cdef dict _around_traps

    cpdef Distances exit_distances(self, frozenset open_traps)

    @cython.locals(steps="unsigned short[::1]", delays="int[::1]", block=int, step=Step)
    cdef Distances _exit_distances_past(self, frozenset open_traps)
