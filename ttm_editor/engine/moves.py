"""Moves are the words of a game file. The ways to walk are the dungeon's DIRECTIONS."""

from functools import cache

Move = str

Course = tuple[str, ...]
"""The way of each step that a player means to take, from the next one on."""

ROLL = "roll"
STOP = "stop"
TAKE, LEAVE = TAKE_OR_LEAVE = ("take", "leave")
FLIP, PASS = FLIP_OR_PASS = ("flip", "pass")
FACE_UP, FACE_DOWN = UP_OR_DOWN = ("face-up", "face-down")
ONLY_ROLL = (ROLL,)


def start(cell_name: str) -> Move:
    return f"start {cell_name}"


def drop(*, big: bool) -> Move:
    return "drop big" if big else "drop treasure"


def give(seat: int, *, big: bool) -> Move:
    """Seats count from 0 in code and from 1 in moves."""
    return f"give {'big' if big else 'treasure'} to {seat + 1}"


def parse_parting(move: Move) -> tuple[bool, int | None]:
    """Of a drop or a gift: whether it is of the big treasure, and the seat that receives it, if any."""
    verb, card, *to = move.split()
    return card == "big", int(to[-1]) - 1 if verb == "give" else None


@cache
def before_roll(has_treasure: bool, has_big: bool, receivers: tuple[int, ...]) -> tuple[Move, ...]:
    """The choices of a player who holds something (rule 9)."""
    held = [big for big, holds in ((False, has_treasure), (True, has_big)) if holds]
    return (
        ROLL,
        *(drop(big=big) for big in held),
        *(give(seat, big=big) for big in held for seat in receivers),
    )
