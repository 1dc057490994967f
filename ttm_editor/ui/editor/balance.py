"""Joins the balance lab to the editor."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from ttm_editor.ui.context import Context
from ttm_editor.ui.document import Document


class Balance(QObject):
    heat_changed = Signal(object)
    """A `HeatMap` for the canvas, or None."""
    game_requested = Signal(object)
    """A `Record` to be watched in the playtest window."""

    def __init__(self, window: QWidget, context: Context, document: Document) -> None:
        super().__init__(window)
        self.panel = QWidget()
        """Goes in the editor's Balance dock."""

    def start(self) -> None:
        """The window is on screen, so background work may begin."""

    def open_lab(self) -> None:
        """Show the lab window."""

    def stop(self) -> None:
        """The editor is closing: close the lab window and end the workers."""
