"""Small pieces of English that many messages need."""

import difflib
from collections.abc import Collection, Iterable


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """`1 exit`, `3 exits`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def first_lines(text: str, most: int) -> str:
    """The beginning of a text that has a line for each fault, and how many more there are."""
    lines = text.splitlines()
    return text if len(lines) <= most else "\n".join([*lines[:most], f"And {len(lines) - most:,} more."])


def listed(items: Iterable[object], *, joint: str = "and", most: int | None = None) -> str:
    """`A, B and C`; with `most`, `A, B and 5 more`."""
    words = [str(item) for item in items]
    if most is not None and len(words) > most:
        words[most:] = [f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def suggestion(unknown: str, keys: Collection[str], plural: str, *, parted_by: str) -> str:
    """A key is suggested only if it is much like the unknown: the nearest of unlike ones would mislead."""
    if holders := [f"'{key}'" for key in keys if unknown in key.split(parted_by)]:
        return f"write {listed(holders, joint='or')}"
    spellings = {spelling: key for key in keys for spelling in (key, key.rpartition(".")[2])}
    for spelling in difflib.get_close_matches(unknown, spellings, n=1, cutoff=0.7):
        return f"the nearest is '{spellings[spelling]}'"
    return f"the {plural} are {listed(keys)}"
