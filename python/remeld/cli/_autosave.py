"""The file that keeps a match of `remeld play`, or a game of `remeld assist`, up to date."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from remeld._play import saves
from remeld._play.match import Match
from remeld._play.saves import Seat
from remeld._support.files import file_errors
from remeld._support.writing import PRIVATE, FileKind
from remeld.errors import InputError


class Autosave:
    """It replaces only what it wrote or resumed from. If the file holds anything else, it moves to a free name."""

    def __init__(self, path: Path, resumed: str | None = None, plugins: Sequence[str] = ()) -> None:
        self.path, self.plugins = path, plugins
        """The plugins are those that the resumed file names."""
        self._ours = [] if resumed is None else [resumed.strip()]

    @staticmethod
    def new(path: Path) -> "Autosave":
        """For a name that the player chose, which must be free."""
        if os.path.lexists(path):
            raise InputError(f"{path} already exists; choose another name")
        return Autosave(path)

    def keep(self, text: str, kind: FileKind) -> None:
        found = self._contents()
        if found not in self._ours:
            self.path, found = _new_file(self.path), ""
        if found != text:
            # Either may be there after an interruption.
            self._ours = [found, text]
            saves.write(self.path, kind, text)

    def _contents(self) -> str | None:
        try:
            return saves.read(self.path, str.strip) if self.path.is_file() else None
        except (InputError, OSError):
            return None


def _new_file(wanted: Path) -> Path:
    """An empty new file: `wanted`, or else the same with a number."""
    with file_errors("write", wanted):
        for number in count(1):
            path = wanted if number == 1 else wanted.with_name(f"{wanted.stem}-{number}{wanted.suffix}")
            try:
                path.touch(PRIVATE, exist_ok=False)
            except FileExistsError:
                continue
            break
    return path


def resume(path: Path, plugins: Sequence[Path]) -> tuple[Match, list[Seat], Autosave]:
    """A saved match, who sat where if that was saved, and the file to go on saving in."""

    def parse(text: str) -> tuple[Match, list[Seat], Autosave]:
        saved = saves.decode_match(text)
        with needing_plugins(named := saved.plugins, plugins):
            return saves.match_of(saved), list(saved.seats), Autosave(path, text, named)

    return saves.read(path, parse)


def plugin_paths(plugins: Iterable[Path]) -> list[str]:
    """As a save names them, so that they can be found from any folder."""
    return [os.fsencode(os.path.abspath(plugin)).decode(errors="replace") for plugin in plugins]


@contextmanager
def needing_plugins(saved: Sequence[str], given: Iterable[Path]) -> Iterator[None]:
    """Adds to a refusal which of a save's plugins were not given. They are never loaded: a save must not run code."""
    try:
        yield
    except InputError as error:
        if not (missing := [path for path in saved if path not in plugin_paths(given)]):
            raise
        flags = _quoted([word for path in missing for word in ("--plugin", path)])
        raise InputError(f"it was played with a plugin, so add {flags} (without it: {error})") from error


def command_line(words: Sequence[str], plugins: Iterable[Path]) -> str:
    """A `remeld` command with its plugins, to paste into a shell."""
    return _quoted(["remeld", *words, *(word for plugin in plugins for word in ("--plugin", str(plugin)))])


def _quoted(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
