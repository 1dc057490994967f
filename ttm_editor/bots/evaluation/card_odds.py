"""What flipping an unseen card may give, from the deck and the cards that have been seen."""

from ttm_editor.engine import effects
from ttm_editor.engine.game_state import GameState


class CardOdds:
    """A card is good if it gives treasures. A bot plans as if a harmful one ended its move, as a trap does.

    Cards that neither give treasure nor do harm are left out of the odds, as if they were not there. Once no
    card gives treasure, they are the good ones.
    """

    def __init__(self) -> None:
        self._cards = self._good_cards = 0
        self.treasures_per_card = 0.0
        self.good_card_size = 1
        """The treasures of an average good card."""
        self.loss_per_bad_card = 0.0
        """The treasures that a bad card takes from the player to play, on average."""

    def update(self, state: GameState) -> None:
        cards = harmless = good_cards = gained = lost = 0
        held = state.player.treasures
        for kind in state.board.card_kinds:
            left = max(kind.count - state.cards_seen[kind.index], 0)
            cards += left
            if kind.treasures > 0:
                good_cards, gained = good_cards + left, gained + left * kind.treasures
            elif kind.treasures:
                lost += left * (held - effects.treasures_after_flip(held, kind))
            elif not kind.is_trap and kind.steps >= 0 and kind.penalty <= 0:
                harmless += left
        if cards < state.unseen_cards or not cards:
            # A game file may deal cards that the deck lacks. Half of them are then taken to be a treasure.
            cards, harmless, good_cards, gained, lost = 2000, 0, 1000, 1000, 0
        self.treasures_per_card = gained / cards
        if good_cards:
            self._cards, self._good_cards = cards - harmless, good_cards
            self.good_card_size = round(gained / good_cards) if gained > good_cards else 1
        else:
            self._cards, self._good_cards, self.good_card_size = cards, harmless, 0
        self.loss_per_bad_card = lost / (self._cards - self._good_cards) if lost else 0.0

    def good_chance(self, flips: int) -> float:
        """The chance of a good card, after so many more flips that were good."""
        return (self._good_cards - flips) / (self._cards - flips) if flips < self._good_cards else 0.0
