"""Where a game's dice come from: a seed, or a person who types them in."""

from collections.abc import Sequence
from typing import NamedTuple

from ttm_editor.engine.errors import DiceError
from ttm_editor.engine.rng import RandomStream
from ttm_editor.rules.dice import Dice
from ttm_editor.text_format import pluralise

Roller = int | str
"""A seat, or a monster's name."""

_OTHER_STREAMS = ("deal", "starts", "bots")


class WantedRoll(NamedTuple):
    roller: Roller
    dice: Dice


class DiceSource:
    """Rolls a game's dice. Without a seed, each roll waits until it is `fill`ed in."""

    def __init__(self, seed: int | None, *, is_recorded: bool = True) -> None:
        self.seed = seed
        self._is_recorded = is_recorded
        self.wanted: WantedRoll | None = None
        self.history: list[int] = []
        """Each single die, in the order rolled. Empty unless `is_recorded`."""
        self._rollers: dict[Roller, RollerDice] = {}
        self._filled: tuple[int, ...] = ()

    def dice_of(self, roller: Roller) -> "RollerDice":
        own = self._rollers.get(roller)
        if own is None:
            own = self._rollers[roller] = RollerDice(roller)
        return own

    def roll(self, roller_dice: "RollerDice", dice: Dice) -> int:
        """The total, with the modifier. It means nothing if the roll must wait: `wanted` then says so."""
        if self.seed is None and not self._filled:
            self.wanted = WantedRoll(roller_dice.roller, dice)
            return 0
        if roller_dice.dice is not dice:
            roller_dice.use(dice)
        total = roller_dice.modifier
        for index in range(roller_dice.count):
            if self._filled:
                face = self._filled[index]
            else:
                face = roller_dice.stream(self.seed).die(roller_dice.rolled, roller_dice.sides)
            roller_dice.rolled += 1
            total += face
            if self._is_recorded:
                self.history.append(face)
        if self.wanted is not None:
            self.wanted, self._filled = None, ()
        return total

    def fill(self, faces: Sequence[int]) -> None:
        """Decide what the wanted roll shows."""
        if self.wanted is None:
            raise DiceError("No dice are to be rolled now.")
        dice = self.wanted.dice
        if len(faces) != dice.count:
            raise DiceError(f"A roll of {dice} is {pluralise(dice.count, 'die', 'dice')}, not {len(faces)}.")
        for face in faces:
            if not 1 <= face <= dice.sides:
                raise DiceError(f"A d{dice.sides} shows 1 to {dice.sides}, not {face}.")
        self._filled = tuple(faces)


class RollerDice:
    """The dice of one seat or monster."""

    def __init__(self, roller: Roller) -> None:
        self.roller = roller
        self._stream: RandomStream | None = None
        self.rolled = 0
        self.dice: Dice | None = None
        self.count = self.sides = self.modifier = 0
        """Those of its last roll, kept as typed fields."""

    def use(self, dice: Dice) -> None:
        self.dice, self.count, self.sides, self.modifier = dice, dice.count, dice.sides, dice.modifier

    def stream(self, seed: object) -> RandomStream:
        if self._stream is None:
            self._stream = _stream_of(seed, self.roller)
        return self._stream


def seeded_faces(seed: int, wanted: WantedRoll, rolled: int) -> tuple[int, ...]:
    """What a seed gives for a roll by someone who has already rolled so many single dice."""
    stream = _stream_of(seed, wanted.roller)
    return tuple([stream.die(rolled + index, wanted.dice.sides) for index in range(wanted.dice.count)])


def _stream_of(seed: object, roller: Roller) -> RandomStream:
    """Two spellings of a monster's name give one stream, and no name gives a stream that has another use."""
    if isinstance(roller, int):
        return RandomStream(seed, roller)
    name = roller.casefold().replace("-", " ")
    return RandomStream(seed, f"monster/{name}" if name in _OTHER_STREAMS else name)
