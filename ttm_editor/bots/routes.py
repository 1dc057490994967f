"""The ways in which a roll can be walked."""

from collections.abc import Iterator

from ttm_editor.model.dungeon import Dungeon

OUT, TRAPPED, CAUGHT = -1, -2, -3
"""In place of the steps left, for a walk that ends on an exit, an open trap or a monster."""

_FURTHEST_SIGHT = 40

Walk = tuple[tuple[int, ...], tuple[str, ...], int]
"""The blocks entered, the way taken into each, and the steps then left."""


def walks(
    dungeon: Dungeon, spot: int, heading: str, steps: int, *, may_stop: bool, most: int
) -> Iterator[Walk]:
    """Every way to end a move. Where there are more than `most`, as in an open room, all are cut short
    after the same number of steps, so that no direction is favoured."""
    going: list[tuple[tuple[int, ...], tuple[str, ...]]] = [((spot,), (heading,))]
    walked = 0
    while walked < min(steps, _FURTHEST_SIGHT):
        further = [
            ((*path, path[-1] + dungeon.stride[way]), (*ways, way))
            for path, ways in going
            for way in dungeon.ways[path[-1]][ways[-1]]
        ]
        if len(further) > most:
            break
        if may_stop and (walked or heading):
            yield from ((path[1:], ways[1:], 0) for path, ways in going)
        yield from ((path[1:], ways[1:], OUT) for path, ways in further if path[-1] in dungeon.exits)
        going = [(path, ways) for path, ways in further if path[-1] not in dungeon.exits]
        walked += 1
    yield from ((path[1:], ways[1:], steps - walked) for path, ways in going)
