"""Ask for the size of a new board, or a new size for this one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import (
    QButtonGroup,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QSpinBox,
    QToolButton,
    QWidget,
)

from ttm_editor.model import edits
from ttm_editor.model.grid import MAX_SIDE, Grid
from ttm_editor.model.words import counted
from ttm_editor.render.board import thumbnail
from ttm_editor.ui.widgets import plain_label

_PREVIEW = 220
_ANCHORS = {
    "↖": "Top left",
    "↑": "Top",
    "↗": "Top right",
    "←": "Left",
    "•": "Centre",
    "→": "Right",
    "↙": "Bottom left",
    "↓": "Bottom",
    "↘": "Bottom right",
}


class SizeDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(260)
        self.columns = QSpinBox(minimum=1, maximum=MAX_SIDE, value=width)
        self.rows = QSpinBox(minimum=1, maximum=MAX_SIDE, value=height)
        self.columns.selectAll()
        self.buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.form = QFormLayout(self)
        self.form.addRow("&Width", self.columns)
        self.form.addRow("&Height", self.rows)
        self.form.addRow(self.buttons)

    def grid(self) -> Grid:
        return Grid.blank(self.columns.value(), self.rows.value())


class ResizeDialog(SizeDialog):
    def __init__(self, parent: QWidget, grid: Grid) -> None:
        super().__init__(parent, "Resize", grid.width, grid.height)
        self._before = grid
        self.anchors = QButtonGroup(self)
        self._preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.warning = plain_label(bold=True)
        self.form.insertRow(2, "Keep it at", self._anchor_pad())
        self.form.insertRow(3, self._preview)
        self.form.insertRow(4, self.warning)
        for signal in (self.columns.valueChanged, self.rows.valueChanged, self.anchors.idClicked):
            signal.connect(self._show_result)
        self._show_result()

    def grid(self) -> Grid:
        anchor = divmod(self.anchors.checkedId(), 3)
        return edits.resize(self._before, self.columns.value(), self.rows.value(), anchor)

    def _anchor_pad(self) -> QGridLayout:
        pad = QGridLayout()
        pad.setSpacing(2)
        pad.setColumnStretch(3, 1)
        for number, (arrow, name) in enumerate(_ANCHORS.items()):
            button = QToolButton()
            button.setText(arrow)
            button.setAccessibleName(name)
            button.setToolTip(name)
            button.setCheckable(True)
            button.setChecked(divmod(number, 3) == edits.CENTRE)
            button.setFixedSize(30, 30)
            self.anchors.addButton(button, number)
            pad.addWidget(button, *divmod(number, 3))
        return pad

    def _show_result(self) -> None:
        after, sharpness = self.grid(), self.devicePixelRatioF()
        picture = QPixmap.fromImage(thumbnail(after, round(_PREVIEW * sharpness)))
        picture.setDevicePixelRatio(sharpness)
        self._preview.setPixmap(picture)
        lost = edits.block_count(self._before) - edits.block_count(after)
        self.warning.setText(f"⚠ {counted(lost, 'block')} will be cut off." if lost else "")
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setText("Cut off" if lost else "Resize")
