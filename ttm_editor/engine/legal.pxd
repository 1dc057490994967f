cimport cython

from ttm_editor.engine.pieces cimport Monster, Player
from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step

cdef str FACE_DOWN, FACE_UP, FLIP, LEAVE, PASS, ROLL, STOP, TAKE
cdef object CARD, LOOT, START, TRAP, TURN, WAY
cdef dict HANDOVERS
cdef list _ANSWERS

@cython.locals(step=Step)
cpdef tuple legal_moves(GameState state)
cpdef bint is_legal(GameState state, str move) except -1
cpdef tuple open_steps(GameState state)

@cython.locals(step=Step)
cpdef Step step_named(GameState state, str direction)
cpdef bint may_stop(GameState state) except -1
cpdef bint may_pick_up(GameState state) except -1
cpdef bint may_hand_over_any(GameState state) except -1
cpdef bint must_end_here(GameState state) except -1
cpdef Monster monster_in_the_way(GameState state, int block)
cpdef bint is_caught_on_entering(GameState state, int block) except -1
cpdef tuple hazards(GameState state)
cdef bint _is_free_start(GameState state, int block) except -1
cdef bint _may_hand_over(GameState state, str move) except -1
cdef bint _may_receive(GameState state, Player other) except -1
