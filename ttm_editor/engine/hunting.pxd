cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.engine.pieces cimport Monster, Player
from ttm_editor.engine.playable_board cimport PlayableBoard
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step
from ttm_editor.rules.monsters cimport MonsterDefinition

cdef object _WEALTHIEST, _NEAREST, assert_never
cdef int ANY_SIGHT, UNREACHABLE, _ABOVE_ANY_WEALTH


@cython.final
cdef class Sighting:
    cdef readonly Player first_choice
    cdef readonly int players_near, least_distance, players_seen, distance, priority
    cdef readonly bint same_wealth

    @cython.locals(distance=int)
    cpdef look(self, GameState state, Monster monster, Player left_out)
    cdef _see(self, GameState state, Player player, int distance, int rank)
    cdef bint _is_preferred(self, GameState state, Player player, int distance, int rank) except -1
    cpdef Player choose_target(self, GameState state, Monster monster)

    @cython.locals(all_equal=bint)
    cpdef str why_it_stays(self, GameState state, MonsterDefinition definition)


cpdef Sighting sighting_of(GameState state, Monster monster)
cpdef Player choose_target(GameState state, Monster monster)
cpdef bint moves_now(GameState state, Monster monster) except -1
cpdef int moves_per_round(MonsterDefinition definition, int players_inside) noexcept
cpdef bint is_awake(MonsterDefinition definition, int round) noexcept
cpdef bint is_exposed(GameState state, Player player) except -1
cpdef int sight(MonsterDefinition definition, bint big) noexcept
cpdef int priority(MonsterDefinition definition, int wealth, bint big) except? -1
cpdef bint ranks_by_wealth(MonsterDefinition definition) except -1
cpdef str reason_to_stay(MonsterDefinition definition, int wealth, bint big, bint all_equal)
cpdef int bonus(MonsterDefinition definition, int wealth, bint big, int players_near) noexcept
cpdef int bonus_against(GameState state, Monster monster, Player target) except? -1

@cython.locals(distance=int, step=Step)
cpdef int next_block(PlayableBoard board, int block, Distances from_goal) except? -1
