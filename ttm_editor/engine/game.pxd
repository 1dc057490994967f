cimport cython

from ttm_editor.engine cimport effects, hunting, legal
from ttm_editor.engine.dice_source cimport DiceSource, RollerDice
from ttm_editor.engine.hunting cimport Sighting
from ttm_editor.engine.listener cimport Listener
from ttm_editor.engine.pieces cimport Monster, Player
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.steps cimport Step
from ttm_editor.rules.cards cimport CardKind

cdef object CARD, LOOT, MONSTER_DICE, ORDER, PLAYER_DICE, TRAP, TURN, WAY
cdef str FACE_UP, FLIP, ROLL, TAKE


cdef class Game:
    cdef readonly GameState state
    cdef readonly dict cards
    cdef readonly DiceSource dice_source
    cdef readonly list moves
    cdef bint _is_recorded
    cdef list[RollerDice] _player_dice, _monster_dice
    cdef Listener _listener
    cdef list[Player] _contenders
    cdef list _contest
    cdef Sighting _sighting
    cdef int _next_monster, _seats_met

    cpdef play(self, str move)
    cpdef stand_still(self)
    cpdef move_monster(self, Monster monster, Player target, int roll)
    cdef _take_start(self, str move)
    cdef _roll_for_first(self)
    cdef _begin_round(self, Player player)
    cdef _begin_turn(self, Player player)
    cdef _hand_over(self, str move)
    cdef _roll(self)
    cdef _walk(self, Step step)

    @cython.locals(steps=tuple)
    cdef _walk_on(self)
    cdef bint _enter(self, Step step) except -1
    cdef _decide_on_loot(self, bint takes)
    cdef bint _meet_card(self) except -1

    @cython.locals(kind=CardKind)
    cdef _decide_on_card(self, bint flips)
    cdef _spring_trap(self)
    cdef _lay_trap(self, bint face_up)
    cdef _end_turn(self)

    @cython.locals(target=Player)
    cdef _move_monsters(self)

    @cython.locals(steps=int, taken=int)
    cdef _hunt(self, Monster monster, Player target, int roll)

    @cython.locals(is_here=bint)
    cdef _meet_all(self, Monster monster)
    cdef bint _meet(self, Monster monster, Player player) except -1
    cdef _pass_turn(self)
