"""The paths that users give for a simulation's files."""

import os
from pathlib import Path

from remeld._support.files import StrPath, file_errors
from remeld.errors import InputError


def expanded(path: StrPath, doing: str = "write") -> Path:
    """With `~` read as the home folder, as pandas reads it. Taken at its word, it would make a folder of that name."""
    with file_errors(doing, path):
        if path == "":
            raise InputError("expected a path, not ''")
        return Path(os.path.expanduser(os.fsdecode(path)))


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def require_outside(folder: Path, path: Path, what: str) -> None:
    if real(path).is_relative_to(real(folder)):
        raise InputError(f"keep {what} outside {folder}, or it will not open as one Parquet table")
