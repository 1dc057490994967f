"""Make what a user typed, or a file held, fit to show."""

import unicodedata
from itertools import islice


def one_line(text: str, most: int) -> str:
    """The text in at most `most` characters, without those that XML forbids and no font can show."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if unicodedata.category(letter) not in ("Cc", "Cs") and letter not in "\ufffe\uffff"
    )
    line = "".join(islice(kept, most + 1))
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"
