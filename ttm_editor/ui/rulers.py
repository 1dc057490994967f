"""Column letters and row numbers beside a view of a board."""

from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ttm_editor.model.grid import Cell, column_name
from ttm_editor.ui.viewport import Viewport


class RuledView(QWidget):
    """A view with a ruler above it and one to its left."""

    def __init__(self, view: Viewport, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._columns, self._rows = _Ruler(view, across=True), _Ruler(view, across=False)
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self._columns, 0, 1)
        layout.addWidget(self._rows, 1, 0)
        layout.addWidget(view, 1, 1)

    def mark(self, cell: Cell | None) -> None:
        """Pick out a cell's column and row."""
        self._columns.mark(cell.column if cell else None)
        self._rows.mark(cell.row if cell else None)


class _Ruler(QWidget):
    def __init__(self, view: Viewport, *, across: bool) -> None:
        super().__init__()
        self._view, self._across = view, across
        self._marked: int | None = None
        metrics = self.fontMetrics()
        self._label_length = metrics.horizontalAdvance("MM") if across else metrics.height()
        if across:
            self.setFixedHeight(metrics.height() + 4)
        else:
            self.setFixedWidth(metrics.horizontalAdvance("128") + 6)
        view.view_changed.connect(self.update)

    def mark(self, index: int | None) -> None:
        if index != self._marked:
            for changed in {index, self._marked}:
                if changed is not None:
                    self.update(self._box(changed).toAlignedRect())
            self._marked = index

    def paintEvent(self, event: QPaintEvent) -> None:
        view, palette = self._view, self.palette()
        count = view.extent.width() if self._across else view.extent.height()
        with QPainter(self) as painter:
            painter.setPen(palette.placeholderText().color())
            for index in range(0, count, ceil(self._label_length / view.block_size)):
                if self._box(index).intersects(event.rect()):
                    self._write(painter, index)
            if self._marked is not None and 0 <= self._marked < count:
                painter.fillRect(self._box(self._marked), palette.highlight())
                painter.setPen(palette.highlightedText().color())
                self._write(painter, self._marked)

    def _write(self, painter: QPainter, index: int) -> None:
        text = column_name(index) if self._across else str(index + 1)
        painter.drawText(self._box(index), Qt.AlignmentFlag.AlignCenter, text)

    def _box(self, index: int) -> QRectF:
        view = self._view
        length = max(view.block_size, self._label_length)
        start = (view.origin.x() if self._across else view.origin.y()) + (index + 0.5) * view.block_size
        if self._across:
            return QRectF(start - length / 2, 0, length, self.height())
        return QRectF(0, start - length / 2, self.width(), length)
