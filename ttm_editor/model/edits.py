"""Ways to change a grid. Each is a pure function from grid to grid."""

from collections.abc import Iterable

from ttm_editor.model.grid import Block, Cell, Grid
from ttm_editor.model.shapes import Area, Shape, runs
from ttm_editor.model.symmetry import Symmetry

Anchor = tuple[int, int]
"""Where a resized grid keeps its content, down and across: 0 at the start, 1 in the middle, 2 at the end."""

CENTRE: Anchor = (1, 1)


def mirrored(grid: Grid, shape: Iterable[Area], symmetry: Symmetry) -> Shape:
    """What of a shape lies on the grid, and its counterparts there."""
    on_grid = [part for area in shape if (part := area.within(grid))]
    if symmetry is Symmetry.NONE:
        return on_grid
    size = grid.width, grid.height
    return [
        part
        for area in on_grid
        for image in map(Area.between, symmetry.images(area.first, *size), symmetry.images(area.last, *size))
        if (part := image.within(grid))
    ]


def paint(grid: Grid, shape: Iterable[Area], block: Block, symmetry: Symmetry = Symmetry.NONE) -> Grid:
    """There is one big treasure, so painting it moves it, to the shape's first cell.

    Its old block, and its counterparts under the symmetry, become normal blocks.
    """
    if block is not Block.BIG_TREASURE:
        return _cover(grid, mirrored(grid, shape, symmetry), block)
    place = [Area(*area.first) for area in mirrored(grid, shape, Symmetry.NONE)[:1]]
    if not place:
        return grid
    floor = runs(grid, block) + mirrored(grid, place, symmetry)
    return _cover(_cover(grid, floor, Block.NORMAL), place, block)


def _cover(grid: Grid, shape: Shape, block: Block) -> Grid:
    rows = list(grid.rows)
    for top, left, height, width in shape:
        filling = block * width
        for row in range(top, top + height):
            rows[row] = rows[row][:left] + filling + rows[row][left + width :]
    return Grid(tuple(rows))


def cut_out(grid: Grid, area: Area) -> Grid:
    """The cells of an area as a grid of their own. Where it reaches beyond the edges there is rock."""
    return _overlay(Grid.blank(area.width, area.height), grid, Cell(-area.top, -area.left))


def paste(grid: Grid, piece: Grid, at: Cell, symmetry: Symmetry = Symmetry.NONE) -> Grid:
    """Lay a piece, rock and all, with its top left corner at a cell. A big treasure in it moves there."""
    shown = Area(at.row, at.column, piece.height, piece.width).within(grid)
    if shown is None:
        return grid
    piece = cut_out(piece, shown._replace(top=shown.top - at.row, left=shown.left - at.column))
    treasures = [Area(shown.top + row, shown.left + column) for row, column in piece.find(Block.BIG_TREASURE)]
    floor = _cover(piece, runs(piece, Block.BIG_TREASURE), Block.NORMAL)
    size = grid.width, grid.height
    firsts, lasts = symmetry.images(shown.first, *size), symmetry.images(shown.last, *size)
    # Backwards, so that the piece itself lies on top where its counterparts overlap it.
    for first, last, turn in reversed(list(zip(firsts, lasts, _TURNS[symmetry], strict=False))):
        grid = _overlay(grid, turn(floor), Area.between(first, last).first)
    return paint(grid, treasures, Block.BIG_TREASURE)


def _overlay(grid: Grid, piece: Grid, at: Cell) -> Grid:
    shown = Area(at.row, at.column, piece.height, piece.width).within(grid)
    if shown is None:
        return grid
    rows = list(grid.rows)
    skip = shown.left - at.column
    for row in range(shown.top, shown.top + shown.height):
        part = piece.rows[row - at.row][skip : skip + shown.width]
        rows[row] = rows[row][: shown.left] + part + rows[row][shown.left + shown.width :]
    return Grid(tuple(rows))


def flip_left_right(grid: Grid) -> Grid:
    return Grid(tuple(row[::-1] for row in grid.rows))


def flip_top_bottom(grid: Grid) -> Grid:
    return Grid(grid.rows[::-1])


def turn_right(grid: Grid) -> Grid:
    return flip_left_right(Grid(grid.columns))


def turn_left(grid: Grid) -> Grid:
    return flip_top_bottom(Grid(grid.columns))


def _turn_half(grid: Grid) -> Grid:
    return flip_left_right(flip_top_bottom(grid))


def _keep(grid: Grid) -> Grid:
    return grid


# How a piece looks at each of `Symmetry.images`, in the same order.
_TURNS = {
    Symmetry.NONE: [_keep],
    Symmetry.LEFT_RIGHT: [_keep, flip_left_right],
    Symmetry.TOP_BOTTOM: [_keep, flip_top_bottom],
    Symmetry.BOTH: [_keep, flip_left_right, flip_top_bottom, _turn_half],
    Symmetry.HALF_TURN: [_keep, _turn_half],
    Symmetry.QUARTER_TURN: [_keep, _turn_half, turn_right, turn_left],
}


def resize(grid: Grid, width: int, height: int, anchor: Anchor = CENTRE) -> Grid:
    down, across = anchor
    # Rounding towards zero lets growing and shrinking by the same amount undo each other.
    top, left = int((grid.height - height) * down / 2), int((grid.width - width) * across / 2)
    return cut_out(grid, Area(top, left, height, width))


def grow_to_hold(grid: Grid, piece: Grid) -> Grid:
    return resize(grid, max(grid.width, piece.width), max(grid.height, piece.height), (0, 0))


def crop(grid: Grid) -> Grid:
    """Without the rock round the edges. A grid of nothing but rock stays as it is."""
    rows = [number for number, row in enumerate(grid.rows) if row.strip(Block.ROCK)]
    columns = [number for number, column in enumerate(grid.columns) if column.strip(Block.ROCK)]
    return (
        cut_out(grid, Area.between(Cell(rows[0], columns[0]), Cell(rows[-1], columns[-1]))) if rows else grid
    )


def insert_rows(grid: Grid, before: int, count: int = 1) -> Grid:
    return Grid(_with_more_lines(grid.rows, before, count))


def insert_columns(grid: Grid, before: int, count: int = 1) -> Grid:
    return _from_columns(_with_more_lines(grid.columns, before, count))


def delete_rows(grid: Grid, first: int, count: int = 1) -> Grid:
    return Grid(grid.rows[:first] + grid.rows[first + count :])


def delete_columns(grid: Grid, first: int, count: int = 1) -> Grid:
    return _from_columns(grid.columns[:first] + grid.columns[first + count :])


def _with_more_lines(lines: tuple[str, ...], before: int, count: int) -> tuple[str, ...]:
    """New lines are rock, except that they lengthen the passages that they cut through."""
    rock = Block.ROCK * len(lines[0])
    sides = zip(*(rock, *lines, rock)[before : before + 2], strict=True)
    line = "".join(Block.ROCK if Block.ROCK in pair else Block.NORMAL for pair in sides)
    return lines[:before] + (line,) * count + lines[before:]


def _from_columns(columns: tuple[str, ...]) -> Grid:
    return Grid(tuple(map("".join, zip(*columns, strict=True))))


def block_count(grid: Grid) -> int:
    return grid.width * grid.height - grid.count(Block.ROCK)
