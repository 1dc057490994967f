import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import ttm_editor

ROOT = Path(__file__).parents[1]


def test_the_documented_examples_hold(monkeypatch):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile("docs/api.md", module_relative=False, encoding="utf-8")
    assert results.attempted > 10
    assert results.failed == 0


@pytest.mark.parametrize("name", ttm_editor.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(ttm_editor, name)
    assert f"| `{name}" in (ROOT / "docs/api.md").read_text("utf-8")


def test_a_changed_board_saves_over_its_file_and_keeps_the_comments(tmp_path):
    path = tmp_path / "hall.yaml"
    path.write_text("# mine\nmap: E.B.E\n")
    board = ttm_editor.with_rules(ttm_editor.load_board(str(path)), {"greedy.enabled": False, "Rounds": 9})
    ttm_editor.save_board(board, str(path))
    assert path.read_text().startswith("# mine")
    assert ttm_editor.load_board(path) == board
    assert (board.rules.rounds, board.rules.greedy.enabled, board.grid.text) == (9, False, "E.B.E\n")
    with pytest.raises(ttm_editor.InputError, match="from 1 to 500"):
        ttm_editor.with_rules(board, {"rounds": 0})


def test_it_needs_no_qt():
    program = "import sys; from ttm_editor import *; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
