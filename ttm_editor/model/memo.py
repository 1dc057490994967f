"""A bounded cache for the hot paths."""

from collections.abc import Callable
from typing import Generic, TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Memo(dict[_K, _V], Generic[_K, _V]):
    """Values worked out when first looked up, and nearly as quick as a dict after that.

    Past `most`, the oldest go first. Threads share one without a lock, so `work_out` must depend on its key
    alone: at worst, a value is worked out twice.
    """

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[_K], _V], most: int) -> None:
        self._work_out = work_out
        self._most = most

    def __missing__(self, key: _K) -> _V:
        if len(self) >= self._most:
            # Several at once, since a dict is slow to find its first key after many deletions.
            for old in list(self)[: self._most // 8 + 1]:
                self.pop(old, None)
        value = self[key] = self._work_out(key)
        return value
