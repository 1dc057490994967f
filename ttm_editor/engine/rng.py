"""Chance, from a seed: the deal, and a separate stream of dice for each seat and each monster.

A stream is the output of SHAKE-128 for the seed and the stream's name, so it is the same in every version of
Python, and a die depends only on the seed, who rolls it and how many they have rolled.
"""

from hashlib import shake_128

from ttm_editor.engine.playable_board import PlayableBoard
from ttm_editor.rules.cards import CardKind

_FIRST_NUMBERS = 42
"""As many as one block of SHAKE-128 holds."""


class RandomStream:
    """An endless series of 32-bit numbers."""

    def __init__(self, seed: object, name: object) -> None:
        self._hash = shake_128(f"{seed}/{name}".encode())
        self._bytes = b""

    def number(self, index: int) -> int:
        start = 4 * index
        if start + 4 > len(self._bytes):
            self._bytes = self._hash.digest(4 * max(2 * index, _FIRST_NUMBERS))
        number = 0
        for offset in range(3, -1, -1):
            number = number * 256 + self._bytes[start + offset]
        return number

    def die(self, index: int, sides: int) -> int:
        return self.number(index) % sides + 1


def shuffled_cards(board: PlayableBoard, seed: int) -> dict[int, CardKind]:
    """Rule 5: the card of each block that gets one."""
    pile: list[CardKind | None] = []
    for kind in board.card_kinds:
        pile += [kind] * kind.count
    # Blanks make up for missing cards, so that the empty blocks are random too.
    pile += [None] * (len(board.card_blocks) - len(pile))
    stream = RandomStream(seed, "deal")
    keys = [float(stream.number(place)) for place in range(len(pile))]  # Floats sort the quickest.
    order = sorted(range(len(pile)), key=keys.__getitem__)
    deal = {}
    for place, block in enumerate(board.card_blocks):
        card = pile[order[place]]
        if card is not None:
            deal[block] = card
    return deal
