"""Start the editor."""

import gc
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from ttm_editor.render import glyphs
from ttm_editor.ui.context import Context
from ttm_editor.ui.dialogs import APP_NAME, Dialogs
from ttm_editor.ui.editor.window import EditorWindow
from ttm_editor.ui.safety_net import SafetyNet
from ttm_editor.ui.widgets import glyph_icon
from ttm_editor.version import __version__


def run(path: Path | None) -> int:
    app = QApplication(["ttm-editor"])
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("ttm-editor")
    app.setWindowIcon(glyph_icon(glyphs.app_icon, 64))
    window = open_window(path)
    status = app.exec()
    window.shut_down()
    return status


def open_window(path: Path | None) -> EditorWindow:
    context = Context.create(Dialogs())
    window = EditorWindow(context, path)
    SafetyNet(window, context.dialogs, window.keep_safe).install()
    window.show()
    QTimer.singleShot(0, window, window.start)
    # All that exists by now lasts as long as the app. Collections that had to look it over would be felt.
    gc.freeze()
    return window
