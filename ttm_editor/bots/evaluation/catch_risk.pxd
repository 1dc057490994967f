cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport hunting
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.hunting cimport Sighting
from ttm_editor.engine.pieces cimport Monster, Player
from ttm_editor.rules.monsters cimport MonsterDefinition

cdef int _NO_WEALTH


@cython.final
cdef class MonsterView:
    cdef MonsterDefinition definition
    cdef Weights weights
    cdef double pace, switch_falloff
    cdef Distances distances, from_rival
    cdef Sighting rivals
    cdef int lowest_roll, flee_steps, notice_range, moves, common_rival_wealth, rival_bonus, _row_length
    cdef bint is_awake, moves_next, may_hunt_rival, hunts_rival_among_equals, rival_moves_first
    cdef double[::1] _odds

    cpdef update(self, GameState state, Monster monster, int players_inside)
    cdef _look_at_rival(self, GameState state, MonsterDefinition definition, Player rival)
    cdef double covers(self, int moves, int distance) except? -1


@cython.final
cdef class Threat:
    cdef MonsterView view
    cdef bint _may_hunt_player, _hunts_player_among_equals
    cdef bint can_catch, _hunts_player, _hunts_rival, _may_switch_to_player
    cdef int _wealth, _sight, _priority, sure_catch_range, _target_within, _bonus, _bonus_lost_when_far
    cdef double _keeps_target, next_round_risk
    cdef int[::1] _bonuses

    @cython.locals(all_equal=bint, near=int, lead=int, least_steps=int)
    cdef update(self)

    @cython.locals(distance=int)
    cdef double risk_at(self, unsigned int block) except? -1
    cdef double _risk_as_target(self, int distance) except? -1

    @cython.locals(between=int, detour=int)
    cdef double _risk_as_bystander(self, unsigned int block, int distance) except? -1


@cython.final
cdef class CatchRisk:
    cdef list[Threat] _threats
    cdef readonly Distances from_sure_catcher
    cdef readonly int sure_catch_range
    cdef readonly double next_round_risk

    cpdef update(self)
    cpdef double safety_at(self, unsigned int block) except? -1
