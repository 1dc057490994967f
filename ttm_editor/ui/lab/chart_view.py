"""Charts on screen, in the theme's colours."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ttm_editor.render.chart_frame import Chart, ChartStyle
from ttm_editor.render.pen import inset

CHART_SIZE = QSize(280, 220)


class ChartView(QWidget):
    def __init__(self, chart: Chart, height: int = CHART_SIZE.height()) -> None:
        super().__init__()
        self.setMinimumHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(chart.description)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(CHART_SIZE.width(), self.minimumHeight())

    def paintEvent(self, _event: QPaintEvent) -> None:
        style, rect = ChartStyle.from_palette(self.palette()), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().highlight().color() if self.hasFocus() else style.faint, 1))
            painter.setBrush(style.paper)
            painter.drawRoundedRect(inset(rect, 0.5), 6, 6)
            self.draw(painter, rect, style)

    def draw(self, painter: QPainter, rect: QRectF, style: ChartStyle) -> None:
        self.chart.draw(painter, rect, style)


class Gallery(QWidget):
    """Views in as many equal columns as fit."""

    def __init__(self, views: Sequence[QWidget], least_width: int = CHART_SIZE.width()) -> None:
        super().__init__()
        self._views, self._least_width, self._columns = views, least_width, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._arrange(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(max(event.size().width() // self._least_width, 1))

    def _arrange(self, columns: int) -> None:
        if columns == self._columns:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, column < columns)
        self._columns = columns
        for view in self._views:
            self._grid.removeWidget(view)
        for number, view in enumerate(self._views):
            self._grid.addWidget(view, *divmod(number, columns))
