"""Distances between blocks (rule 2): a path may begin or end on an exit, but never runs through one."""

from array import array
from collections.abc import Collection, Iterable, Sequence

UNREACHABLE = 0xFFFF
"""The distance to rock, and to blocks that no path reaches."""

_MAX_CACHED_DISTANCES = 8_000_000


class Distances:
    """The number of steps from some blocks to every block."""

    def __init__(self, steps: "array[int]") -> None:
        self.array = steps
        self.to = steps
        """`to[block]`: the same array, in the form that compiled code reads quickly."""


class DistanceTable:
    """Filled on demand, since all pairs of the largest board would take 500 MB."""

    def __init__(self, neighbours: Sequence[Sequence[int]], exits: Collection[int]) -> None:
        self._size = len(neighbours)
        flat, first = array("I"), array("I", [0])
        for beside in neighbours:
            flat.extend(beside)
            first.append(len(flat))
        self._neighbours, self._first_neighbour = flat, first
        """Block b's neighbours are `_neighbours[_first_neighbour[b] : _first_neighbour[b + 1]]`."""
        self._is_exit = bytearray(self._size)
        for block in exits:
            self._is_exit[block] = True
        self._rows: list[Distances | None] = [None] * self._size
        self._rows_filled = 0

    def __getitem__(self, block: int) -> Sequence[int]:
        """`table[a][b]` is the distance between two blocks."""
        return self.from_block(block).array

    def from_block(self, block: int) -> Distances:
        row = self._rows[block]
        if row is None:
            if self._rows_filled * self._size >= _MAX_CACHED_DISTANCES:
                self._rows, self._rows_filled = [None] * self._size, 0
            row = self._rows[block] = self.from_nearest([block])
            self._rows_filled += 1
        return row

    def from_nearest(self, sources: Iterable[int]) -> Distances:
        """A breadth-first search."""
        distances = Distances(array("H", [UNREACHABLE]) * self._size)
        steps, unreached = distances.to, UNREACHABLE
        neighbours, first, is_exit = self._neighbours, self._first_neighbour, self._is_exit
        queue, queued = array("I", [0]) * self._size, 0
        for source in sources:
            if steps[source] == unreached:
                steps[source] = 0
                queue[queued] = source
                queued += 1
        visited = 0
        while visited < queued:
            block = queue[visited]
            visited += 1
            further = steps[block] + 1
            for index in range(first[block], first[block + 1]):
                beside = neighbours[index]
                if steps[beside] == unreached:
                    steps[beside] = further
                    if not is_exit[beside]:
                        queue[queued] = beside
                        queued += 1
        return distances
