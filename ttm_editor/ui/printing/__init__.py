"""File > Print and File > Export."""

from ttm_editor.ui.printing.exporting import export
from ttm_editor.ui.printing.preview import print_kit

__all__ = ["export", "print_kit"]
