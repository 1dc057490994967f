"""Replace a file all at once or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ttm_editor.files.errors import FileError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "you do not have permission to write in its folder",
    errno.EPERM: "you do not have permission to replace it",
    errno.ENOENT: "its folder does not exist",
    errno.ENOTDIR: "its folder does not exist",
    errno.ENAMETOOLONG: "its name is too long",
}


def write_file(path: Path, data: bytes) -> None:
    """Write beside the file, then rename over it. A symlink stays one, and the permissions stay."""
    try:
        target = Path(os.path.realpath(path))
        old = _status(target)
        cause = _obstacle(target, old) if old else None
        if cause is None:
            _replace(target, data, old)
            return
    except OSError as error:
        cause = _CAUSES.get(error.errno or 0, error.strerror or str(error))
    except ValueError:
        cause = "no file can have this name"
    raise FileError.because(path, f"It cannot be saved: {cause}.")


def write_readable(path: Path, data: bytes, parse: Callable[[bytes, Path], object]) -> None:
    """Write a file, unless its reader would refuse it."""
    try:
        parse(data, path)
    except FileError as error:
        problem = error.problems[0]
        message = f"It cannot be saved, because it would not open again. {problem.message}"
        raise FileError.because(path, message, problem.code) from None
    write_file(path, data)


def _status(target: Path) -> os.stat_result | None:
    try:
        return target.stat()
    except FileNotFoundError:
        return None


def _obstacle(target: Path, old: os.stat_result) -> str | None:
    if stat.S_ISDIR(old.st_mode):
        return "it is a folder"
    if not stat.S_ISREG(old.st_mode):
        return "it is a pipe or a device"
    # A rename would go through whatever the file's own permissions say, and so would anything done by root.
    if not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        return "the file is read-only"
    return None


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    temporary = target.with_name(f".ttm-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if old:
                _inherit(temporary, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def _inherit(temporary: Path, old: os.stat_result) -> None:
    """As far as we may: only root gives files away, and some file systems know no permissions."""
    if sys.platform != "win32":
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(temporary, owner, old.st_gid)
    with suppress(OSError):
        temporary.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut, on the systems that offer this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def require_place_for(path: Path) -> None:
    """Refuse before long work what `write_file` would refuse after it."""
    if not os.path.isdir(path.absolute().parent):
        raise FileError.because(path, f"It cannot be written, as there is no folder {path.parent}.")
    if os.path.isdir(path):
        raise FileError.because(path, "It cannot be written, as it is a folder.")
