cimport cython

from ttm_editor.bots cimport randomness
from ttm_editor.bots.base cimport Bot
from ttm_editor.bots.move_planner cimport MovePlan, MovePlanner
from ttm_editor.bots.weights cimport Weights
from ttm_editor.engine cimport effects, legal
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step

cdef str FACE_DOWN, FACE_UP, FLIP, LEAVE, PASS, ROLL, STOP, TAKE
cdef object LOOT, START, TRAP, TURN, WAY
cdef int PLANNING
cdef double _SPARE_CARD, _LIKELY_OUT


cdef class Strategist(Bot):
    cdef readonly Weights weights
    cdef MovePlanner _planner
    cdef MovePlan _own_plan, _plan
    cdef GameState _planned_for
    cdef int _planned_round, _steps_left_at_start, _flips_left, _expected_treasures, _expected_shields
    cdef Step _step_before_plan

    cpdef str choose(self, GameState state)
    cpdef MovePlan plan_move(self, GameState state)
    cpdef tuple turn_moves(self, GameState state)
    cpdef follow(self, MovePlan plan, GameState state)

    @cython.locals(planner=MovePlanner)
    cpdef MovePlanner planner_for(self, GameState state)
    cdef bint _plan_holds(self, GameState state, int taken) except -1
    cdef bint _may_spare_a_card(self, GameState state) except -1
    cdef str _choose_handover(self, GameState state)

    @cython.locals(is_on_the_way=bint)
    cdef bint _lays_face_up(self, GameState state) except -1
