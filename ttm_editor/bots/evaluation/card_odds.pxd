cimport cython

from ttm_editor.engine cimport effects
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.rules.cards cimport CardKind


@cython.final
cdef class CardOdds:
    cdef int _cards, _good_cards
    cdef readonly int good_card_size
    cdef readonly double treasures_per_card, loss_per_bad_card

    @cython.locals(kind=CardKind, left=int, cards=int, harmless=int, good_cards=int, gained=int, lost=int)
    cpdef update(self, GameState state)
    cpdef double good_chance(self, int flips) noexcept
