cimport cython
from libc.stdint cimport uint64_t

from ttm_editor.bots.evaluation.board_tables cimport BoardTables
from ttm_editor.bots.evaluation.card_odds cimport CardOdds
from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.pieces cimport Player

cdef int _SIXTHS
cdef double _ROUND_UP
cdef uint64_t _HASH_FACTOR, _HASH_MASK


@cython.final
cdef class RoundedPosition:
    cdef readonly int turns, inside, held, treasures_left, on_ground
    cdef readonly int _good_sixths, good_card_size, escape_bonus
    cdef readonly int best_score, best_scorers, leader_treasures, leader_half_rolls_out, second_wealth
    cdef readonly bint holds_big, big_is_inside, leader_has_big
    cdef readonly double good_chance
    cdef readonly uint64_t key

    @cython.locals(on_ground=int, in_cards=int)
    cpdef update(self, GameState state, BoardTables tables, CardOdds cards)

    @cython.locals(leader=Player)
    cdef _look_at_rivals(self, GameState state, BoardTables tables)
    cdef _count_score(self, Player escaped)

    @cython.locals(key=uint64_t)
    cdef _set_key(self)


cdef uint64_t _hash(uint64_t key, uint64_t first, uint64_t second, uint64_t third) noexcept

@cython.locals(steps=int, turns=int, half_rolls=int)
cdef int _half_rolls_out(GameState state, BoardTables tables, Player rival) except? -2
cdef int _rounded(int number) noexcept
