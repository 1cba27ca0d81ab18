"""Digests of the code that decides a study's results, so that a folder or a cluster can tell when it differs."""

import copyreg
import hashlib
import inspect
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from msgspec import Struct

from remeld._bots.entrants import Entrant
from remeld._core import __version__
from remeld._simulation.file_objects import value_of
from remeld._simulation.job import Job
from remeld._variants.registry import registry
from remeld._variants.rules import Rules

_PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_PLAIN = (type(None), type(...), bool, int, float, complex, str, bytes)
# A class has these without its author writing them. They change with its place in a file, or as it is used.
_INCIDENTAL = ("__dict__", "__weakref__", "__module__", "__firstlineno__", "__slotnames__", "_abc_impl")


class Fingerprint(Struct, frozen=True, omit_defaults=True):
    """Each dict has digests under labels such as "the bot careful". Formats 1 and 2 have an empty fingerprint."""

    version: str = ""
    build: str = ""
    python: str = ""
    sources: dict[str, str] = {}
    """The text of each plugin that is a module."""
    code: dict[str, str] = {}
    """The compiled code of plugins and bots. It compares only within one version of Python."""
    values: dict[str, str] = {}
    """Measures, and the data that any code refers to. These can change with no effect, as a cache does."""

    @property
    def key(self) -> str:
        """Names it in the files that were played with it."""
        return _digest(self) if self.build else ""

    def changes(self, earlier: "Fingerprint") -> list[str]:
        """The plugins and bots that have been edited since `earlier`."""
        code = _differing(self.code, earlier.code) if self.python == earlier.python else []
        return _differing(self.sources, earlier.sources) + code

    def doubts(self, earlier: "Fingerprint", version: str) -> list[str]:
        """The other ways in which it differs from `earlier`, of that `version`. Only playing shows if they matter."""
        if self.build != earlier.build:
            other = f"another build of Remeld {version}" if version == self.version else f"Remeld {version}"
            unknown = "" if earlier.build else ", or a plugin or a bot has changed"
            return [f"it was played by {other}, whose bots or rules differ{unknown}"]
        if self.python != earlier.python:
            return [f"it was played with Python {earlier.python}"]
        return [f"{label} has changed" for label in _differing(self.values, earlier.values)]


def _differing(ours: dict[str, str], theirs: dict[str, str]) -> list[str]:
    return [label for label, digest in ours.items() if theirs.get(label, digest) != digest]


def fingerprint_of(jobs: Sequence[Job]) -> Fingerprint:
    sources: dict[str, str] = {}
    players: dict[str, list[object]] = {}
    measures: dict[str, list[object]] = {}
    for job in jobs:
        sources |= plugin_sources(job.rules)
        for label, namespace in _plugins(job.rules):
            players[label] = [namespace]
        for name, bot in zip(job.design.bots, job.bots, strict=True):
            if not (entrant := Entrant(value_of(bot))).is_built_in:
                own = registry().bots[entrant.name.partition(":")[0]] if isinstance(bot, str) else value_of(bot)
                players.setdefault(f"the bot {name}", []).append(own)
        for name, function in job.measures.functions:
            measures[f"the measure {name}"] = [value_of(function)]
    walks = {label: _Walk(roots) for label, roots in (players | measures).items()}
    code = {label: _digest(sorted(walks[label].code)) for label in players}
    values = {label: walk.digest for label, walk in walks.items()}
    return Fingerprint(__version__, this_build(), _PYTHON, sources, code, values)


def plugin_sources(rules: Rules) -> dict[str, str]:
    """The main script is left out, since it also holds the call, whose number of deals may grow."""
    sources = {}
    for label, namespace in _plugins(rules):
        if inspect.ismodule(namespace) and namespace.__name__ != "__main__":
            with suppress(OSError, TypeError):
                sources[label] = _text_digest([Path(inspect.getfile(namespace))])
    return sources


def _plugins(rules: Rules) -> Iterator[tuple[str, object]]:
    """The built-in ones are a part of the build."""
    for plugin in registry().lineage(rules.variant):
        if not registry().is_built_in(plugin.names[0]):
            yield f"the plugin {plugin.names[0]}", plugin.namespace


@cache
def package_source() -> str:
    """A digest of Remeld's Python files, which is the same on every platform."""
    # In a checkout, the built-in variants lie outside the package.
    folders = Path(__file__).parents[1], *map(Path, import_module("remeld.variants").__path__)
    return _text_digest({path.resolve() for folder in folders for path in folder.rglob("*.py")})


@cache
def this_build() -> str:
    return _digest(
        [
            package_source(),
            hashlib.sha256(Path(inspect.getfile(import_module("remeld._core"))).read_bytes()).hexdigest(),
        ]
    )


def _text_digest(paths: Iterable[Path]) -> str:
    return _digest(sorted(_digest(path.read_bytes().replace(b"\r\n", b"\n")) for path in paths))


def _digest(value: object) -> str:
    return hashlib.sha256(value if isinstance(value, bytes) else ascii(value).encode()).hexdigest()[:16]


class _Walk:
    """Follows a user's objects through the functions, classes and data that they refer to, but not into libraries.

    A pickle would not do: it holds a module's function by name alone, and a set in an order that varies.
    """

    def __init__(self, roots: Sequence[object]) -> None:
        self.code: set[str] = set()
        self._own = {_package(_module_name(root)) for root in roots} - {"remeld", *sys.stdlib_module_names}
        # Each object is kept, so that its id is not reused.
        self._seen: dict[int, tuple[object, str]] = {}
        try:
            self.digest = self._visit(list(roots))
        except RecursionError:
            # What cannot be compared counts as changed.
            self.digest = secrets.token_hex(8)

    def _visit(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return _digest(hex(value) if type(value) is int else value)
        if id(value) not in self._seen:
            self._seen[id(value)] = value, "cycle"
            digests = [self._visit(part) for part in self._parts(value)]
            self._seen[id(value)] = value, _digest(sorted(digests) if isinstance(value, set | frozenset) else digests)
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> list[Any]:
        if type(value) in (list, tuple, set, frozenset):
            return list(value)
        if type(value) is dict:
            return list(value.items())
        if isinstance(value, FunctionType):
            return self._function_parts(value)
        if isinstance(value, ModuleType | type):
            return self._members(value)
        if isinstance(value, property):
            return [value.fget]
        try:
            if inspect.ismethod(value):
                return [value.__func__, value.__self__]
            if hasattr(value, "__wrapped__"):
                return [value.__wrapped__]
            reducer = copyreg.dispatch_table.get(type(value))
            reduced = reducer(value) if reducer else value.__reduce_ex__(4)
            return [type(value), *(list(part) if isinstance(part, Iterator) else part for part in reduced)]
        except RecursionError:
            raise
        except Exception:
            return [type(value), getattr(value, "__dict__", None)]

    def _members(self, value: ModuleType | type) -> list[Any]:
        if self._is_library(_module_name(value)):
            return [value.__name__]
        if isinstance(value, type):
            return [value.__bases__, *(pair for pair in vars(value).items() if pair[0] not in _INCIDENTAL)]
        return [pair for pair in vars(value).items() if not pair[0].startswith("__")]

    def _function_parts(self, function: FunctionType) -> list[Any]:
        closure = []
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                closure.append(cell.cell_contents)
        if self._is_library(function.__globals__.get("__name__", "")):
            # A library's decorator may hold the user's function.
            return [function.__qualname__, closure]
        self.code.add(code := _code_digest(function.__code__))
        used = [function.__globals__[name] for name in _names(function.__code__) if name in function.__globals__]
        return [code, used, closure, function.__defaults__, function.__kwdefaults__, vars(function)]

    def _is_library(self, module: str) -> bool:
        if (package := _package(module)) in self._own:
            return False
        folders = Path(getattr(sys.modules.get(module), "__file__", None) or "").parts
        return package in ("remeld", *sys.stdlib_module_names) or not {"site-packages", "dist-packages"}.isdisjoint(
            folders
        )


def _module_name(value: object) -> str:
    return value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""


def _package(module: str) -> str:
    return module.partition(".")[0]


def _names(code: CodeType) -> list[str]:
    inner = (one for one in code.co_consts if isinstance(one, CodeType))
    return [*code.co_names, *(name for one in inner for name in _names(one))]


def _code_digest(code: object) -> str:
    """It leaves out the file's name and the line numbers, so code may move."""
    if isinstance(code, CodeType):
        return _digest([code.co_code, code.co_names, code.co_exceptiontable, _code_digest(code.co_consts)])
    if isinstance(code, tuple | frozenset):
        return _digest((sorted if isinstance(code, frozenset) else list)(map(_code_digest, code)))
    return _digest(code)
