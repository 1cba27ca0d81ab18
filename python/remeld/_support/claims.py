"""Files that last only as long as the work that made them: drafts, and marks that a path is in use."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NoReturn

_STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Claimed(Exception):
    """Another writer, still alive, has the file."""

    def __init__(self, path: Path) -> None:
        self.path = path


class Claim:
    """A new, empty file, for a `with` block. It replaces one that a killed process left, but not a live one's."""

    def __init__(self, path: Path, mode: int = 0o666) -> None:
        self._path, self._mode, self._is_moved = path, mode, False
        try:
            self.file = self._created()
        except FileExistsError:
            self._remove_abandoned()
            try:
                self.file = self._created()
            except FileExistsError:
                raise Claimed(self._path) from None

    def move_to(self, target: Path | str) -> None:
        self._close_where_needed()
        self._path.replace(target)
        self._is_moved = True

    def __enter__(self) -> "Claim":
        return self

    def __exit__(self, *error: object) -> None:
        if not self._is_moved:
            self._close_where_needed()
            with suppress(OSError):
                self._path.unlink()
        with suppress(OSError):
            self.file.close()

    def _close_where_needed(self) -> None:
        """Windows moves and deletes no open file. Elsewhere, closing it first would let another writer take it."""
        if sys.platform == "win32":
            with suppress(OSError):
                self.file.close()

    def _created(self) -> BinaryIO:
        file = open(self._path, "xb", opener=lambda path, flags: os.open(path, flags, self._mode))  # noqa: SIM115
        try:
            # Some file systems have no locks. There the file's existence is the claim.
            with suppress(OSError):
                self._lock(file.fileno())
        except Claimed:
            file.close()
            raise
        return file

    def _remove_abandoned(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._path.unlink()
            else:
                with open(os.open(self._path, os.O_WRONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "wb") as file:
                    self._lock(file.fileno())
                    self._path.unlink()

    def _lock(self, descriptor: int) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # Between the opening and the locking, another writer may have moved or replaced the file.
                if not os.path.samestat(os.fstat(descriptor), os.lstat(self._path)):
                    raise Claimed(self._path)
            except (BlockingIOError, FileNotFoundError):
                raise Claimed(self._path) from None


class _Stopped(BaseException):
    pass


@contextmanager
def tidy_stop() -> Iterator[None]:
    """Has a signal that would end the process at once unwind this block first. A second one is not held up."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [number for number in _STOPPING if is_main and signal.getsignal(number) == signal.SIG_DFL]
    received = []

    def restore() -> None:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    def stop(number: int, frame: object) -> NoReturn:
        restore()
        received.append(number)
        raise _Stopped

    try:
        for number in numbers:
            signal.signal(number, stop)
        yield
    finally:
        restore()
        if received:
            signal.raise_signal(received[0])
