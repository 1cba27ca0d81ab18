"""The `remeld` command."""

import functools
import importlib
import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import click

from remeld._core import __version__
from remeld.cli import commands
from remeld.cli._output import print_error, reserved_output
from remeld.cli._parameters import Command
from remeld.errors import RemeldError

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def _with_exit_status(command: Callable[..., None]) -> Callable[..., None]:
    """Gives every failure a message and a status, and keeps what plugins print out of the output."""

    @functools.wraps(command)
    def run(**arguments: object) -> None:
        try:
            with reserved_output():
                command(**arguments)
        except BrokenPipeError:
            raise
        except (RemeldError, OSError) as error:
            print_error(str(error))
            raise SystemExit(BAD_INPUT) from None

    return run


class _Commands(Mapping[str, click.Command]):
    """Imports a command only when it is asked for, so that each starts quickly."""

    def __init__(self) -> None:
        self._modules = {one.name.replace("_", "-"): one.name for one in pkgutil.iter_modules(commands.__path__)}

    def __getitem__(self, name: str) -> click.Command:
        function = importlib.import_module(f"{commands.__name__}.{self._modules[name]}").command
        return click.command(name, Command)(_with_exit_status(function))

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)


@contextmanager
def _interrupt_statuses() -> Iterator[None]:
    """Click itself would give status 1 for both of these."""
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
    except BrokenPipeError as error:
        raise SystemExit(PIPE_CLOSED) from error


class _Application(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _interrupt_statuses():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _interrupt_statuses():
            return super().invoke(ctx)


@click.group("remeld", _Application, commands=_Commands(), context_settings={"show_default": True})
@click.version_option(__version__, message="remeld %(version)s", help="Show the version.")
def application() -> None:
    """An exact, fast engine for manipulation rummy."""


def main() -> None:
    try:
        try:
            # On Windows, click would expand `*`, which is a joker, into the names of files.
            application(prog_name="remeld", windows_expand_args=False)
        finally:
            if sys.stdout is not None and not sys.stdout.closed:
                sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as stop:
        # Rich, too, answers a closed pipe by exiting.
        if not isinstance(stop, BrokenPipeError) and not isinstance(stop.__context__, BrokenPipeError):
            raise
        # Otherwise the interpreter fails again as it flushes on the way out.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        raise SystemExit(PIPE_CLOSED) from None
