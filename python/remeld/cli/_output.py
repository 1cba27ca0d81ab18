"""Where commands write. While one runs, `print` goes to standard error, so that a plugin cannot spoil the output."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TYPE_CHECKING, TextIO

import msgspec

from remeld._support.messages import printable

if TYPE_CHECKING:
    from rich.console import Console

_output: ContextVar[TextIO] = ContextVar("output")


@contextmanager
def reserved_output() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    token = _output.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
        output().flush()
    finally:
        _output.reset(token)


def output() -> TextIO:
    """The real standard output."""
    return _output.get(sys.stdout)


def console(*, errors: bool = False) -> "Console":
    """A console that takes strings as plain text, never as markup."""
    from rich.console import Console

    return Console(file=sys.stderr if errors else output(), markup=False, emoji=False, highlight=False)


def harmless(text: str) -> str:
    """A user's text of any number of lines, which cannot drive the terminal."""
    return printable(text, keep="\n\t")


def write_json(value: object) -> None:
    """Writes one JSON value and a newline, in UTF-8 whatever the terminal's encoding."""
    output().flush()
    output().buffer.write(msgspec.json.encode(value) + b"\n")


def print_error(message: str, label: str = "error") -> None:
    print(f"{label}: {harmless(message)}", file=sys.stderr)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print_error(warning, "warning")
