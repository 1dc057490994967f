from itertools import pairwise

import pytest
from PySide6.QtGui import QImage, QPainter

from ttm_editor.model.grid import Cell, Grid
from ttm_editor.render.board import BoardArt, HeatMap
from ttm_editor.render.colours import SCREEN, heat_colour

GRID = Grid(("E..TB",))
SIDE = 40


def middles(heat):
    """The colour in the middle of each block."""
    image, art = QImage(GRID.width * SIDE, SIDE, QImage.Format.Format_RGB32), BoardArt()
    with QPainter(image) as painter:
        painter.scale(SIDE, SIDE)
        art.draw(painter, GRID)
        heat.draw(painter, art, GRID)
    return [image.pixelColor(column * SIDE + SIDE // 2, SIDE // 2).name() for column in range(GRID.width)]


def test_zero_leaves_the_floor_as_it_is_and_no_value_hides_a_glyph(qapp):
    bare = middles(HeatMap("", {}))
    cold, hot = (middles(HeatMap("", {Cell(0, column): value for column in range(5)})) for value in (0, 1))
    assert cold[2] == bare[2] == SCREEN.floor.name()
    assert hot[2] == heat_colour(1).name()
    for glyph in 0, 3, 4:
        assert cold[glyph] == bare[glyph]
        assert hot[glyph] not in (hot[2], bare[glyph]), "it shows both itself and the heat"


def test_the_scale_darkens_evenly():
    def lightness(colour):
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in colour.getRgbF()[:3])
        return (0.2126 * red + 0.7152 * green + 0.0722 * blue) ** (1 / 3)

    levels = [lightness(heat_colour(step / 8)) for step in range(9)]
    steps = [lighter - darker for lighter, darker in pairwise(levels)]
    assert steps == pytest.approx([0.05] * 8, abs=0.012)
    assert levels[-1] > lightness(SCREEN.rock) + 0.15
