"""A strip above the board for news that should not interrupt."""

from collections.abc import Callable

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton

from ttm_editor.ui.widgets import plain_label


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._deed: Callable[[], object] = self.hide
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.message = plain_label(wrap=True)
        self.offer = QPushButton()
        self.offer.clicked.connect(self._take_offer)
        dismiss = QPushButton("Dismiss")
        dismiss.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(8, 4, 8, 4)
        layout.addWidget(self.message, 1)
        layout.addWidget(self.offer)
        layout.addWidget(dismiss)
        self.hide()

    def say(self, message: str, offer: str = "", deed: Callable[[], object] | None = None) -> None:
        """`offer` labels a button that does the `deed`."""
        self.message.setText(message)
        self.offer.setText(offer)
        self.offer.setVisible(deed is not None)
        self._deed = deed or self.hide
        self.show()

    def _take_offer(self) -> None:
        self.hide()
        self._deed()
