"""The editor's toolbar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from ttm_editor.ui.actions import Actions
from ttm_editor.ui.editor.tools import TOOLS


class EditorToolbar(QToolBar):
    def __init__(self, actions: Actions) -> None:
        super().__init__("Toolbar", movable=False)
        self.setObjectName("toolbar")
        self.setIconSize(QSize(20, 20))
        for keys in (["new", "open", "save"], ["undo", "redo"], [tool.key for tool in TOOLS]):
            self.addActions([actions[key] for key in keys])
            self.addSeparator()
        self.addWidget(
            _ChoiceButton(actions.menus["symmetry"], "Symmetry: every tool also draws the counterparts")
        )
        self.addWidget(_ChoiceButton(actions.menus["overlay"], "Overlay"))
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        for key in ("lab", "playtest"):
            button = QToolButton(autoRaise=key == "lab")
            button.setDefaultAction(actions[key])
            button.setIconSize(self.iconSize())
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            self.addWidget(button)


class _ChoiceButton(QToolButton):
    """Drops down a menu of choices, and shows which is made."""

    def __init__(self, menu: QMenu, purpose: str) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(menu)
        self.setToolTip(purpose)
        self.setAccessibleName(purpose)
        self.setStyleSheet("QToolButton::menu-indicator { image: none; }")
        for action in menu.actions():
            action.toggled.connect(lambda checked, action=action: self._show(action, checked))

    def _show(self, action: QAction, checked: bool) -> None:
        if checked:
            self.setText(f"{action.text()} ▾")
