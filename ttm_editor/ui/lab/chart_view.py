"""Charts on screen, in the theme's colours."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QLayout, QSizePolicy, QWidget

from ttm_editor.render.chart_frame import Chart, ChartStyle
from ttm_editor.ui.lab.cards import Card

CHART_SIZE = QSize(290, 220)


class ChartView(Card):
    def __init__(self, chart: Chart, height: int = CHART_SIZE.height()) -> None:
        super().__init__()
        self.setMinimumHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.show_chart(chart)

    def show_chart(self, chart: Chart) -> None:
        self.chart = chart
        self.setAccessibleName(chart.title)
        self.setAccessibleDescription(chart.description)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(CHART_SIZE.width(), self.minimumHeight())

    def draw(self, painter: QPainter, rect: QRectF, style: ChartStyle) -> None:
        self.chart.draw(painter, rect, style)


class Gallery(QWidget):
    """Cards in as many equal columns as fit."""

    def __init__(self, cards: Sequence[QWidget], least_width: int = CHART_SIZE.width()) -> None:
        super().__init__()
        self._cards, self._columns = cards, 0
        self._least_width = max([least_width, *(card.minimumSizeHint().width() + 8 for card in cards)])
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(8)
        self._grid.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setMinimumWidth(self._least_width)
        self._arrange(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(max(min(event.size().width() // self._least_width, len(self._cards)), 1))

    def _arrange(self, columns: int) -> None:
        if columns == self._columns:
            return
        for column in range(max(columns, self._columns)):
            self._grid.setColumnStretch(column, column < columns)
        self._columns = columns
        for card in self._cards:
            self._grid.removeWidget(card)
        for number, card in enumerate(self._cards):
            self._grid.addWidget(card, *divmod(number, columns))
