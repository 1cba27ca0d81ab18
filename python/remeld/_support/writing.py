"""Writing users' files: whole or not at all, and never over a file of another kind."""

import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from remeld._support.files import StrPath, file_errors
from remeld._support.signals import tidy_stop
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


def hidden_beside(path: StrPath, purpose: str) -> Path:
    """The name of a file that serves `path`, such as its draft or its lock."""
    target = Path(os.path.realpath(path))
    name = target.name if len(os.fsencode(target.name)) <= 200 else f"{zlib.crc32(os.fsencode(target.name)):x}"
    return target.with_name(f".{name}.remeld-{purpose}")


@contextmanager
def atomic_file(path: StrPath, kind: FileKind, *, draft: Path | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on the disk.

    Of several writers at once, the last to finish wins. One that holds a lock may name its `draft`, and so
    replace any that a killed writer left.
    """
    require_replaceable(path, kind)
    with file_errors("write", path):
        if is_special(path):
            with open(path, "wb") as file:
                yield file
            return
        target, mode = os.path.realpath(path), PRIVATE if kind.is_private else 0o666
        draft = draft or hidden_beside(target, f"draft-{os.urandom(6).hex()}")
        with tidy_stop():
            try:
                draft.unlink(missing_ok=True)
                with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                    yield file
                    sync(file)
                if os.path.exists(target) and not kind.is_private:
                    draft.chmod(os.stat(target).st_mode)
                draft.replace(target)
            except BaseException:
                with suppress(OSError):
                    draft.unlink()
                raise
