"""A save replaces the whole file, or leaves it as it was and says why."""

import errno
import os
import stat
import subprocess
import sys

import pytest

from ttm_editor.files.errors import FileError
from ttm_editor.files.safe_write import write_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mein Verlies ü.yaml"
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_save_leaves_just_the_new_file(path):
    write_file(path, b"new")
    assert contents(path.parent) == {path.name: b"new"}


def test_the_data_is_on_the_disk_before_it_takes_the_old_file_s_place(path, monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda _: seen.append(sorted(contents(path.parent).values())))
    write_file(path, b"new")
    assert seen[0] == [b"new", b"old"]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_save_keeps_a_symlink_and_the_permissions(path, mode):
    path.chmod(mode)
    link = path.with_name("link.yaml")
    link.symlink_to(path.name)
    write_file(link, b"new")
    assert (link.is_symlink(), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (True, b"new", mode)


@posix_only
def test_a_new_file_gets_the_usual_permissions_and_may_have_the_longest_name(path):
    write_file(new := path.with_name("n" * 255), b"new")
    assert new.stat().st_mode == path.stat().st_mode


def test_a_read_only_file_is_refused(path):
    path.chmod(0o444)
    with pytest.raises(FileError, match="the file is read-only"):
        write_file(path, b"new")
    assert contents(path.parent) == {path.name: b"old"}


@pytest.mark.parametrize(
    ("name", "words"), [("gone/a.yaml", "folder does not exist"), ("", "it is a folder")]
)
def test_a_path_that_can_hold_no_file(tmp_path, name, words):
    with pytest.raises(FileError, match=words):
        write_file(tmp_path / name, b"new")
    assert not contents(tmp_path)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(FileError, match="a pipe"):
        write_file(pipe, b"new")
    assert pipe.is_fifo()


@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")])
def test_a_failure_on_the_way_leaves_the_old_file_whole(path, monkeypatch, number, words):
    def fail(_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(FileError, match=words):
        write_file(path, b"new")
    assert contents(path.parent) == {path.name: b"old"}


@posix_only
def test_a_write_that_the_system_cuts_short_leaves_the_old_file_whole(path):
    code = (
        "import pathlib, resource, sys; from ttm_editor.files.safe_write import write_file;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100));"
        "write_file(pathlib.Path(sys.argv[1]), bytes(999))"
    )
    result = subprocess.run([sys.executable, "-c", code, path], capture_output=True)
    assert b"It cannot be saved" in result.stderr
    assert contents(path.parent) == {path.name: b"old"}
