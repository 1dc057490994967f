"""Read a PDF as another program sees it, through poppler's tools. Lengths are in millimetres."""

import html
import re
import subprocess
from functools import cached_property
from math import dist
from typing import NamedTuple

from PySide6.QtGui import QImage

from tests.real_window import require_tools

MM_PER_POINT = 25.4 / 72
PIXELS_PER_MM = 5

_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


class Picture:
    """A page in greyscale."""

    def __init__(self, data):
        image = QImage.fromData(data).convertToFormat(QImage.Format.Format_Grayscale8)
        pixels, stride = bytes(image.constBits()), image.bytesPerLine()
        self.rows = [pixels[y * stride :][: image.width()] for y in range(image.height())]

    def patch(self, left, top, width, height):
        x, y, across, down = (round(mm * PIXELS_PER_MM) for mm in (left, top, width, height))
        return b"".join(row[x : x + across] for row in self.rows[y : y + down])

    def ink(self, left=0, top=0, width=1000, height=1000):
        """From 0 for white to 1 for black."""
        patch = self.patch(left, top, width, height)
        return 1 - sum(patch) / len(patch) / 255

    def inked_box(self, down_to=1000):
        """Left, top, right and bottom of all that is not white."""
        rows = {y: row for y, row in enumerate(self.rows[: down_to * PIXELS_PER_MM]) if row.strip(b"\xff")}
        left = min(len(row) - len(row.lstrip(b"\xff")) for row in rows.values())
        right = max(len(row.rstrip(b"\xff")) for row in rows.values())
        return tuple(pixels / PIXELS_PER_MM for pixels in (left, min(rows), right, max(rows) + 1))


class Pdf:
    """Pages count from 1."""

    def __init__(self, path):
        require_tools("pdfinfo", "pdftotext", "pdftoppm", "pdfimages")
        self.path = path

    def _run(self, tool, *options, page=None, to=()):
        pages = ["-f", str(page), "-l", str(page)] if page else []
        done = subprocess.run([tool, *pages, *options, self.path, *to], capture_output=True, check=True)
        assert not done.stderr
        return done.stdout

    @cached_property
    def sizes(self):
        found = re.findall(rb"size: +([\d.]+) x ([\d.]+) pts", self._run("pdfinfo", "-l", "9999"))
        return [(float(width) * MM_PER_POINT, float(height) * MM_PER_POINT) for width, height in found]

    @cached_property
    def texts(self):
        """Each page's text on one line, by number."""
        pages = self._run("pdftotext", "-raw", to="-").decode().split("\f")[:-1]
        return {number: " ".join(page.split()) for number, page in enumerate(pages, 1)}

    def pages_of(self, caption):
        """The pages whose footer has this caption."""
        return [number for number, text in self.texts.items() if re.search(rf"of \d+ · {caption}", text)]

    def words(self, page):
        found = _WORD.findall(self._run("pdftotext", "-bbox", page=page, to="-").decode())
        return [Word(html.unescape(text), *(float(n) * MM_PER_POINT for n in box)) for *box, text in found]

    def picture(self, page):
        return Picture(self._run("pdftoppm", "-gray", "-r", str(PIXELS_PER_MM * 25.4), page=page))

    def bitmaps(self):
        return self._run("pdfimages", "-list").splitlines()[2:]

    def block_size(self, page):
        """Measured between the coordinates of columns A and F, whichever way round the page lies."""
        middles = {w.text: ((w.left + w.right) / 2, (w.top + w.bottom) / 2) for w in self.words(page)}
        return dist(middles["A"], middles["F"]) / 5
