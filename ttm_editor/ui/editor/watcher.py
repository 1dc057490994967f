"""Notice when another program changes the board's file."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from ttm_editor.files.board_file import parse_board
from ttm_editor.files.reading import read_bytes
from ttm_editor.model.board import Board
from ttm_editor.model.checks import check
from ttm_editor.model.errors import InputError
from ttm_editor.model.problems import errors_among
from ttm_editor.ui.dialogs import Dialogs
from ttm_editor.ui.document import Document
from ttm_editor.ui.notice import Notice

_QUIET_MS = 250
_RELOAD, _KEEP = "Reload", "Keep mine"


class Watcher(QObject):
    """It goes by the file's bytes, so the app's own saves, and a mere `touch`, change nothing."""

    def __init__(self, document: Document, dialogs: Dialogs, notice: Notice) -> None:
        super().__init__(notice)
        self._document, self._dialogs, self._notice = document, dialogs, notice
        self._seen: tuple[Path | None, bytes | None] = (None, None)
        self._asking = False
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._look)
        self._files = QFileSystemWatcher(self)
        self._files.fileChanged.connect(lambda: self._quiet.start())
        # A folder can be busy with other files for ever, so its events must not put the look off.
        self._files.directoryChanged.connect(lambda: self._quiet.isActive() or self._quiet.start())
        document.file_changed.connect(self._watch)
        document.replaced.connect(notice.hide)

    def stop(self) -> None:
        self._files.blockSignals(True)
        self._quiet.stop()

    def _watch(self) -> None:
        """The folder too: most programs save by putting a new file in the old one's place."""
        path = self._document.path
        wanted = {str(place) for place in (path, path.resolve().parent) if place.exists()} if path else set()
        watched = {*self._files.files(), *self._files.directories()}
        if watched - wanted:
            self._files.removePaths(list(watched - wanted))
        if wanted - watched:
            self._files.addPaths(list(wanted - watched))

    def _look(self) -> None:
        document, path = self._document, self._document.path
        if path is None or self._asking:
            return
        self._watch()
        data = None
        try:
            data = read_bytes(path)
            if data == document.original:
                self._notice.hide()
            elif (path, data) != self._seen:
                self._consider(path, parse_board(data, path), data)
        except InputError as error:
            if (path, data) != self._seen:
                self._notice.say(f"The file cannot be read now, so the board here stays as it is. {error}")
        self._seen = path, data
        document.set_stranded(data is None or data != document.original)

    def _consider(self, path: Path, board: Board, data: bytes) -> None:
        document = self._document
        if self._looks_cut_short(board, data):
            message = (
                f"Another program changed {path.name}, but may not have finished: part of it is missing."
            )
            self._notice.say(message, "Reload anyway", lambda: document.reload(board, data))
        elif not document.edited or board == document.board or self._user_would_reload(path):
            self._notice.hide()
            document.reload(board, data)
        else:
            document.original = data
            document.history.resetClean()

    def _looks_cut_short(self, board: Board, data: bytes) -> bool:
        """Half a board file is often still a board file, so being readable is not enough."""
        original, before = self._document.original or b"", self._document.board
        if original.startswith(data):
            return board != before
        ends_mid_line = original.endswith(b"\n") and not data.endswith(b"\n")
        more_errors = len(errors_among(check(board))) > len(errors_among(check(before)))
        return board.grid.height < before.grid.height and (ends_mid_line or more_errors)

    def _user_would_reload(self, path: Path) -> bool:
        question = f"Another program changed {path.name}."
        explanation = "You have unsaved changes here. If you reload, Undo brings them back."
        self._asking = True
        try:
            return (
                self._dialogs.ask(self._notice.window(), question, explanation, [_RELOAD, _KEEP]) == _RELOAD
            )
        finally:
            self._asking = False
            self._quiet.start()
