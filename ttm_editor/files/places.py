"""Where the files that ship with the product lie, and where the user's own go."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its data inside the package. An editable install runs from the checkout and uses its own.
_DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
_BOARDS = _DATA / "boards"
# By name, because a designer who works in a checkout may well keep boards of their own in that folder.
_BUNDLED = ("classic", "recommended", "crooked-cellars", "duel", "labyrinth", "sunken-palace", "twin-keeps")


def classic_board() -> Path:
    return _BOARDS / "classic.yaml"


def bundled_boards() -> list[Path]:
    """In the gallery's order, with the classic board first."""
    return [_BOARDS / f"{name}.yaml" for name in _BUNDLED]


def is_bundled(path: Path) -> bool:
    return Path(os.path.realpath(path)) in bundled_boards()


def schema_path(name: str) -> Path:
    """The JSON Schema of a `board` or a `game` file."""
    return _DATA / "schemas" / f"{name}.schema.json"


def rules_page() -> Path:
    """The rules of the game, in Markdown."""
    return _DATA / "docs" / "rules.md"


def user_folder() -> Path:
    """Where presets, settings and recovery copies go. Whoever first writes there creates it."""
    if chosen := os.environ.get("TTM_EDITOR_HOME"):
        return Path(chosen).expanduser().absolute()
    system: str = sys.platform
    if system == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming") / "TTM Editor"
    if system == "darwin":
        return Path.home() / "Library" / "Application Support" / "TTM Editor"
    data_home = Path(os.environ.get("XDG_DATA_HOME", ""))
    return (data_home if data_home.is_absolute() else Path.home() / ".local" / "share") / "ttm-editor"
