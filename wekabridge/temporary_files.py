"""The temporary file of an atomic write, and the removal of those that a killed process has left."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

_TEMPORARY_NAME = re.compile(r"\.[0-9a-f]{12}\.part")
_RENAME_SECONDS = 1  # on Windows, a writer closes its file before it renames it


def _remove_file(path: Path) -> None:
    with suppress(OSError):
        path.chmod(stat.S_IWRITE)  # Windows cannot delete a read-only file
    with suppress(OSError):
        path.unlink()


if sys.platform == "win32":

    def _remove_if_abandoned(path: Path) -> None:
        if abs(time.time() - path.stat().st_mtime) > _RENAME_SECONDS:
            _remove_file(path)  # fails while its writer has it open

    def _lock_new_file(path: Path) -> AbstractContextManager[object]:
        return nullcontext()

else:
    import fcntl

    def _remove_if_abandoned(path: Path) -> None:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # raises while its writer holds the lock
            path.unlink()

    def _lock_new_file(path: Path) -> AbstractContextManager[object]:
        file = path.open("xb")
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(file, fcntl.LOCK_EX)
        return file


def remove_abandoned_files(directory: Path) -> None:
    """Remove the temporary files in `directory` that no running process is writing."""
    with suppress(OSError):
        for name in filter(_TEMPORARY_NAME.fullmatch, os.listdir(directory)):
            with suppress(OSError):
                _remove_if_abandoned(directory / name)


@contextmanager
def reserve_temporary_path(directory: Path) -> Iterator[Path]:
    """Yield a new path that `remove_abandoned_files` spares until the block ends. Then any file there is removed."""
    path = directory / f".{os.urandom(6).hex()}.part"
    try:
        with _lock_new_file(path):
            yield path
    finally:
        _remove_file(path)
