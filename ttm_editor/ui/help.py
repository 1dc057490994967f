"""The Help menu, which every window has: commands, shortcuts, the rules and About."""

import html
from collections.abc import Mapping
from itertools import groupby

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QVBoxLayout, QWidget

from ttm_editor.files.places import rules_page
from ttm_editor.ui.actions import Actions, Command, Menu, plain_title, shortcut_text
from ttm_editor.ui.command_palette import run_command_palette
from ttm_editor.ui.dialogs import APP_NAME, Dialogs, drop_stock_icons
from ttm_editor.version import __version__

HELP_MENU = Menu(
    "&Help",
    [
        Command("palette", "Find a &command…", "Ctrl+Shift+P", "magnify"),
        Command("shortcuts", "Keys and &mouse", "Ctrl+/", "keyboard-outline"),
        Command("rules-page", "The &rules of the game", "F1", "book-open-variant"),
        None,
        Command("about", f"&About {APP_NAME}"),
    ],
)

VIEW_GESTURES = {
    "Scroll; drag with Space or the middle button": "Pan",
    "Ctrl+wheel; pinch": "Zoom at the pointer",
}

_ABOUT = f"""
## {APP_NAME} {__version__}

Design, playtest, balance and print dungeons for *Treasures Traps N Monsters*.

The game is by kamikasepower, who published it in 2009 on the wiki of the Game Design Concepts course.

Built on Qt {qVersion()} through PySide6 (LGPL 3). The toolbar's icons are Material Design Icons (Apache 2.0).
"""


def bind_help(
    window: QWidget, actions: Actions, dialogs: Dialogs, gestures: Mapping[str, str], *, on_board: bool = True
) -> None:
    """`gestures` says what the keys and buttons that are in no menu do: on the board, or else on a chart."""
    heading, gestures = (
        ("On the board", {**gestures, **VIEW_GESTURES}) if on_board else ("On a chart", gestures)
    )
    actions.bind(
        {
            "palette": lambda: run_command_palette(window, actions, dialogs),
            "shortcuts": lambda: Page(window, "Keys and mouse").show_html(_sheet(actions, heading, gestures)),
            "rules-page": lambda: Page(window, "The rules").show_markdown(rules_page().read_text("utf-8")),
            "about": lambda: Page(window, f"About {APP_NAME}", 480, 270).show_markdown(_ABOUT),
        }
    )


def _sheet(actions: Actions, heading: str, gestures: Mapping[str, str]) -> str:
    sections = {heading: [(deed, keys) for keys, deed in gestures.items()]}
    for menu, entries in groupby(actions.listing(), key=lambda entry: entry[0].split(" / ")[0]):
        keyed = [action for _, action in entries if action.shortcuts()]
        sections[menu] = [(plain_title(action.text()), shortcut_text(action)) for action in keyed]
    rows = []
    for title, entries_with_keys in sections.items():
        rows.append(f"<tr><td colspan=2><h3><br>{html.escape(title)}</h3></td></tr>")
        for deed, keys in entries_with_keys:
            rows.append(f"<tr><td>{html.escape(deed)}</td><td><b>{html.escape(keys)}</b></td></tr>")
    return f"<table width=100% cellpadding=2>{''.join(rows)}</table>"


class Page(QDialog):
    """Something to read while working: it does not block its window."""

    def __init__(self, parent: QWidget, title: str, width: int = 780, height: int = 600) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(width, height)
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName(title)
        self.text.document().setDocumentMargin(14)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = QVBoxLayout(self)
        layout.addWidget(self.text)
        layout.addWidget(buttons)
        drop_stock_icons(self)

    def show_markdown(self, text: str) -> None:
        self.text.setMarkdown(text)
        self.show()

    def show_html(self, text: str) -> None:
        self.text.setHtml(text)
        self.show()
