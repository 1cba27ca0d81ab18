"""Cleaning up before a signal ends the process."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_STOPPING = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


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
