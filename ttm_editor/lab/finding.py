"""Something that a designer should know about a board."""

from dataclasses import dataclass

from ttm_editor.lab.setting import Setting
from ttm_editor.model.grid import Cell


@dataclass(frozen=True)
class Finding:
    code: str
    """The stable name of its kind."""
    title: str
    evidence: str
    advice: str
    """Something to try."""
    cells: tuple[Cell, ...] = ()
    setting: Setting | None = None
    """The advice, where it is one change of rule."""
