from ttm_editor.bots.base cimport Bot
from ttm_editor.engine.game cimport Game
from ttm_editor.engine.game_state cimport GameState
from ttm_editor.engine.listener cimport Listener
from ttm_editor.engine.playable_board cimport PlayableBoard
from ttm_editor.engine.rng cimport RandomStream

cdef object OVER

cpdef give_keys(list[Bot] bots, seed)
cpdef play_out(Game game, list[Bot] bots)
cpdef Game play_from_seed(PlayableBoard board, list[Bot] bots, seed, Listener listener, bint is_recorded=*)
