"""Let bots play a game."""

from ttm_editor.bots.base import Bot
from ttm_editor.engine.dice_source import DiceSource
from ttm_editor.engine.game import Game
from ttm_editor.engine.game_state import GameState
from ttm_editor.engine.listener import Listener
from ttm_editor.engine.phases import OVER
from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.engine.rng import RandomStream, shuffled_cards


def give_keys(bots: list[Bot], seed: int) -> None:
    """Ready a bot for each seat for a game. A key is a one-way hash of the seed, so it gives no deal away."""
    stream = RandomStream(seed, "bots")
    for seat in range(len(bots)):
        bots[seat].key = stream.number(seat) >> 1


def play_out(game: Game, bots: list[Bot]) -> None:
    """Play to the end, or until the game waits for dice to be typed in. `bots` has one for each seat."""
    state = game.state
    while state.phase is not OVER and game.dice_source.wanted is None:
        game.play(bots[state.player.seat].choose(state))


def play_from_seed(
    board: PlayableBoard, bots: list[Bot], seed: int, listener: Listener, is_recorded: bool = True
) -> Game:
    """A whole game. The starts are dealt at random, so that seat, turn order and start can be told apart.

    A game that is not recorded is a little quicker, but keeps neither its moves nor its dice.
    """
    state, cards = GameState(board, len(bots)), shuffled_cards(board, seed)
    for block in cards:
        state.lay_card(block)
    game = Game(state, cards, DiceSource(seed, is_recorded=is_recorded), listener, is_recorded=is_recorded)
    draws, free = RandomStream(seed, "starts"), list(board.starts)
    for seat in range(len(bots)):
        game.play(free.pop(draws.number(seat) % len(free)))
    give_keys(bots, seed)
    play_out(game, bots)
    return game
