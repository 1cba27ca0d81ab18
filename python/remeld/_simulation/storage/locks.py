"""Keeping a second run away from a folder or a file that one is writing."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from remeld._simulation.storage.paths import real
from remeld._support.files import file_errors
from remeld._support.writing import hidden_beside, is_special
from remeld.errors import InputError


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The lock lies beside `path`, since polars refuses a folder that holds anything but Parquet files."""
    import filelock

    if is_special(path) and not path.is_dir():
        yield
        return
    place = hidden_beside(path, "lock")
    # A mounted folder may be writable where its parent is not.
    if place.parent.exists() and not os.access(place.parent, os.W_OK):
        place = Path(tempfile.gettempdir(), f"remeld-{zlib.crc32(os.fsencode(real(path))):x}.lock")
    lock = filelock.FileLock(place, blocking=False)
    with file_errors("write", path):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise InputError(f"{path} is in use by a simulation that is still running") from None
    try:
        yield
    finally:
        # filelock would leave the file. It never takes one that has been deleted, so this is safe while it is held.
        with suppress(OSError):
            place.unlink()
        lock.release()
