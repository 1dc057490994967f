"""Writes the icon files beside this script, from the drawing that the app itself shows."""

from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator

from ttm_editor.cli.qt_libraries import start_drawing
from ttm_editor.render import glyphs

SIZE = QSize(512, 512)
FRAME = QRectF(0, 0, SIZE.width(), SIZE.height())


def paint(device: QPaintDevice) -> None:
    with QPainter(device) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        glyphs.draw(painter, glyphs.app_icon, FRAME)


def write_icons(folder: Path) -> None:
    svg = QSvgGenerator()
    svg.setFileName(str(folder / "ttm-editor.svg"))
    svg.setTitle("TTM Editor")
    svg.setSize(SIZE)
    svg.setViewBox(FRAME)
    paint(svg)

    image = QImage(SIZE, QImage.Format.Format_ARGB32)
    image.fill(0)
    paint(image)
    if not image.save(str(folder / "ttm-editor.png")):
        raise SystemExit(f"could not write to {folder}")


if __name__ == "__main__":
    start_drawing()
    write_icons(Path(__file__).parent)
