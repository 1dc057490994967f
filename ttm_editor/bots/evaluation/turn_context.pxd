cimport cython

from ttm_editor.board.distances cimport Distances
from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.card_odds cimport CardOdds
from ttm_editor.bots.evaluation.catch_risk cimport MonsterView
from ttm_editor.bots.evaluation.dice_odds cimport Pace
from ttm_editor.bots.evaluation.haul_values cimport HaulValues
from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.playable_board cimport PlayableBoard

cdef int NOWHERE
cdef double _SHIELD_LOSS


@cython.final
cdef class TurnContext:
    cdef BoardTables _tables
    cdef readonly PlayableBoard board
    cdef readonly Pace pace
    cdef readonly CardOdds cards
    cdef readonly HaulValues values
    cdef readonly list[MonsterView] monsters
    cdef readonly Distances from_exits, from_loot
    cdef readonly int turns, surely_in_time, loot_block, loot_exit_distance, loot_treasures
    cdef readonly bint has_time, loot_has_big
    cdef readonly double caught_value, unshielded

    cpdef update_values(self, GameState state)

    @cython.locals(exit_distance=int)
    cpdef update(self, GameState state)

    @cython.locals(most_moves=int, view=MonsterView)
    cdef _look_at_monsters(self, GameState state)

    @cython.locals(block=int, steps=int)
    cdef int _choose_loot(self, GameState state) except? -2
