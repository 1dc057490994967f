"""The file of the game on the table, and its copy for a closed window or a crash."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from ttm_editor.engine.record import Record
from ttm_editor.files.game_file import save_game
from ttm_editor.model.errors import InputError
from ttm_editor.ui.context import Context
from ttm_editor.ui.playtest.keeping import FILTERS, SUFFIX, Keeper
from ttm_editor.ui.playtest.session import Session

_DELAY_MS = 1500


class Filing(QObject):
    saved = Signal(Path)
    unsafe = Signal(str)
    """Why no copy can be kept. It is said once, until a copy has been written again."""

    def __init__(self, window: QWidget, context: Context, session: Session) -> None:
        super().__init__(window)
        self._window, self._context, self._session = window, context, session
        self._keeper = Keeper()
        self._path: Path | None = None
        self._on_file: Record | None = None
        self._failing = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.keep_safe)
        session.changed.connect(self._schedule)

    def belongs_in(self, path: Path | None) -> None:
        """The game, as it now stands, came from this file or from none."""
        self._path, self._on_file = path, self._session.history.record if path else None

    def save(self) -> bool:
        return self._save_to(self._path) if self._path else self.save_as()

    def save_as(self) -> bool:
        name = self._session.history.opening.board.name
        path = self._context.choose_to_save(self._window, "Save the game", name, SUFFIX, FILTERS)
        return path is not None and self._save_to(path)

    def keep_safe(self) -> bool:
        """Bring the copy up to date now. False if it could not be written."""
        self._timer.stop()
        record = self._session.history.unfinished
        try:
            self._keeper.keep(None if record == self._on_file else record)
        except (OSError, InputError) as error:
            if not self._failing:
                self.unsafe.emit(f"No copy of this game can be kept, so save it. {error}")
            self._failing = True
        else:
            self._failing = False
        return not self._failing

    def may_leave(self) -> bool:
        """Whether the game can be taken off the table. It asks only where the game would be lost."""
        if self.keep_safe():
            return True
        answer = self._context.dialogs.ask(
            self._window,
            "Save this game first?",
            "No copy of it could be kept to resume later.",
            ["Save", "Discard", "Cancel"],
        )
        return answer == "Discard" or (answer == "Save" and self.save_as())

    def shelve(self) -> Path | None:
        """Put the game aside. Returns where it lies, unless there is nothing to resume."""
        self.keep_safe()
        return self._keeper.shelve()

    def _schedule(self) -> None:
        """The timer is not restarted, so that bots at full speed cannot put the copy off."""
        if not self._timer.isActive():
            self._timer.start()

    def _save_to(self, path: Path) -> bool:
        try:
            save_game(self._session.history.record, path)
        except InputError as error:
            answers = ["Save as…", "Cancel"]
            answer = self._context.dialogs.ask(self._window, "The game is not saved.", str(error), answers)
            return answer == answers[0] and self.save_as()
        self.belongs_in(path)
        self.keep_safe()
        self.saved.emit(path)
        return True
