"""Writing users' files: whole or not at all, and never over a file of another kind."""

import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from remeld._support.claims import Claim, Claimed, tidy_stop
from remeld._support.files import StrPath, file_errors
from remeld.errors import InputError

PRIVATE = 0o600


class FileKind(NamedTuple):
    """A kind of file that Remeld writes."""

    name: str
    """With its article: "a saved game"."""
    matches: Callable[[StrPath], bool]
    """Whether an existing file is of this kind."""
    is_private: bool = False
    """Whether it holds hidden cards, so that only its owner may read it."""


def starts_with(prefix: bytes) -> Callable[[StrPath], bool]:
    """A `FileKind.matches` for files that begin with `prefix`."""

    def matches(path: StrPath) -> bool:
        with open(path, "rb") as file:
            return file.read(len(prefix)) == prefix

    return matches


def require_replaceable(path: StrPath, kind: FileKind) -> None:
    """Refuses a file that holds anything but `kind`. An empty one has nothing to lose."""
    with file_errors("write", path):
        if os.path.isfile(path) and os.path.getsize(path) and not kind.matches(path):
            raise InputError(f"{path} already exists and is not {kind.name}; choose another name, or delete it first")


def is_special(path: StrPath) -> bool:
    """Whether it is a device or a pipe, which must be written to and not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def sync(file: BinaryIO) -> None:
    """Returns once what was written is on the disk."""
    file.flush()
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Some network drives refuse the full one.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())


def draft_of(path: StrPath, number: int = 0) -> Path:
    """Where a file is written until it is whole. The name is fixed, so that the next writer finds a dead one's."""
    target = Path(os.path.realpath(path))
    name = target.name if len(os.fsencode(target.name)) <= 200 else f"{zlib.crc32(os.fsencode(target.name)):x}"
    return target.with_name(f".{name}.remeld-draft{number or ''}")


@contextmanager
def atomic_file(path: StrPath, kind: FileKind, *, draft: Path | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk.

    Of several writers at once, the last to finish wins. If they name the same `draft`, the second raises `Claimed`.
    """
    require_replaceable(path, kind)
    with file_errors("write", path):
        if is_special(path):
            with open(path, "wb") as file:
                yield file
            return
        target, mode = os.path.realpath(path), PRIVATE if kind.is_private else 0o666
        with tidy_stop(), Claim(draft, mode) if draft else _free_draft(target, mode) as claim:
            yield claim.file
            sync(claim.file)
            if os.path.exists(target) and not kind.is_private:
                os.chmod(claim.file.name, os.stat(target).st_mode)
            claim.move_to(target)


def _free_draft(target: str, mode: int) -> Claim:
    number = 0
    while True:
        try:
            return Claim(draft_of(target, number), mode)
        except Claimed:
            number += 1
