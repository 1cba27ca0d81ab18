"""Finding variants and bots by name, among installed and registered plugins."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import msgspec

from remeld._core import BOTS
from remeld._support.messages import shown, unknown
from remeld._variants.loading import NAME, Plugin, loading
from remeld.errors import PluginError, RulesError
from remeld.plugin import Variant

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

BUILT_IN_BOTS: dict[str, dict[str, Any]] = {row["name"]: row for row in msgspec.json.decode(BOTS)}
"""The rows of the core's table of bots."""
COMBINED = "+"
"""What joins the names of variants that are laid over each other."""
_BUILT_IN = "remeld.variants."
T = TypeVar("T")


class _Claims(Mapping[str, T], Generic[T]):
    """What plugins offer under each name. Asking for a name that several claim is an error."""

    def __init__(self, claims: Iterable[tuple[str, Plugin, T]]) -> None:
        self._claims: dict[str, dict[Plugin, T]] = {}
        for name, plugin, value in claims:
            self._claims.setdefault(name, {})[plugin] = value

    def clashes(self) -> dict[str, str]:
        """Why each name that several claim cannot be used."""
        return {
            name: _clash(name, *(plugin.label for plugin in rivals))
            for name, rivals in self._claims.items()
            if len(rivals) > 1
        }

    def __getitem__(self, name: str) -> T:
        value, *others = self._claims[name].values()
        if others:
            raise PluginError(self.clashes()[name])
        return value

    def __contains__(self, name: object) -> bool:
        return name in self._claims

    def __iter__(self) -> Iterator[str]:
        return iter(self._claims)

    def __len__(self) -> int:
        return len(self._claims)


def _clash(name: str, label: str, *others: str) -> str:
    return f"the plugin {label} clashes with {' and '.join(others)}: each has the name {name!r}"


class Registry:
    """The known plugins. It never changes: registering one makes a new registry."""

    def __init__(self, plugins: Iterable[Plugin] = (), broken: Iterable[tuple[str, str]] = ()) -> None:
        self.plugins = tuple(plugins)
        self.broken = tuple(broken)
        """Each name that an installed plugin would have had, and why that plugin cannot be used."""
        self._variants = _Claims((name, plugin, plugin) for plugin in self.plugins for name in plugin.names)
        self.bots = _Claims((name, plugin, bot) for plugin in self.plugins for name, bot in plugin.bots.items())

    def with_plugin(self, plugin: Plugin) -> "Registry":
        """These plugins and one more, whose names must be free."""
        others = [known for known in self.plugins if not _is_earlier_version(known, plugin)]
        _require_free_names(plugin, others)
        return Registry([*others, plugin], self.broken)

    def faults(self) -> list[str]:
        """Why some installed plugins, or some of their names, cannot be used."""
        reasons = (reason for _, reason in self.broken)
        return list(dict.fromkeys([*reasons, *self._variants.clashes().values(), *self.bots.clashes().values()]))

    def has_like(self, name: str) -> bool:
        """Whether some variant, even a broken one, has this name or one that packaging takes for the same."""
        return _folded(name) in map(_folded, (*self._variants, *dict(self.broken)))

    def lineage(self, name: object) -> list[Plugin]:
        """The plugins that make up a variant, each after its bases and none twice."""
        lineage: list[Plugin] = []

        def add(plugin: Plugin, waiting: tuple[Plugin, ...]) -> None:
            for base_name in plugin.variant.bases if plugin.variant and plugin not in lineage else ():
                try:
                    base = self._find(base_name)
                except RulesError as error:
                    raise PluginError(f"the plugin {plugin.label} builds on an {error}") from None
                if base in (*waiting, plugin):
                    raise PluginError(f"the plugin {plugin.label} builds on itself, through {base_name}")
                add(base, (*waiting, plugin))
            if plugin not in lineage:
                lineage.append(plugin)

        for plugin in self._named(name):
            add(plugin, ())
        return lineage

    def _named(self, name: object) -> list[Plugin]:
        """One plugin, or those of a combination such as "rummikub+drop-out"."""
        return list(dict.fromkeys(map(self._find, name.split(COMBINED) if isinstance(name, str) else [name])))

    def variant(self, name: object) -> Variant:
        """A variant's description, with what it takes from its bases filled in."""
        whole = Variant("", players=range(2, 6), tiles=False)
        for plugin in self.lineage(name):
            own = plugin.variant or whole
            players = tuple(sorted(set((whole.players if own.players is None else own.players) or ())))
            if not players or players[0] < 2 or players[-1] > 8:
                raise PluginError(f"the plugin {plugin.label} must seat from 2 to 8 players, not {shown(players)}")
            tiles = whole.tiles if own.tiles is None else own.tiles
            whole = own.replace(players=players, aliases=tuple(own.aliases), tiles=tiles)
        if len(names := [plugin.names[0] for plugin in self._named(name)]) > 1:
            return Variant(COMBINED.join(names), players=whole.players, base=tuple(names), tiles=whole.tiles)
        return whole

    def is_built_in(self, name: object) -> bool:
        return all(map(is_built_in, self.lineage(name)))

    def names(self) -> list[str]:
        """Each variant's own name, in order."""
        return sorted({plugin.names[0] for plugin in self.plugins if plugin.names})

    def _find(self, name: object) -> Plugin:
        key = name.strip().lower() if isinstance(name, str) else ""
        if key in self._variants:
            # Records hold a variant's own name, so an alias is of no use if that is contested.
            return self._variants[self._variants[key].names[0]]
        for entry, reason in self.broken:
            if _folded(entry) == _folded(key):
                raise PluginError(reason)
        aside = ". Load a plugin that is not installed with --plugin or remeld.register"
        aside += ". Some plugins could not be loaded: `remeld variants` says why" if self.broken else ""
        raise RulesError(unknown("variant", name, self._variants) + aside)


def _folded(name: str) -> str:
    return name.lower().replace("_", "-")


def _require_free_names(plugin: Plugin, others: Iterable[Plugin]) -> None:
    if taken := plugin.bots.keys() & BUILT_IN_BOTS.keys():
        advice = f"Give it another key in remeld_bots, such as 'my-{min(taken)}'; saves hold moves, so they still open"
        raise PluginError(f"{_clash(min(taken), plugin.label, 'a built-in bot')}. {advice}")
    for other in others:
        if taken := {*plugin.names} & {*other.names} | plugin.bots.keys() & other.bots.keys():
            raise PluginError(_clash(min(taken), plugin.label, other.label))


def is_built_in(plugin: Plugin) -> bool:
    return getattr(plugin.namespace, "__name__", "").startswith(_BUILT_IN)


def _is_earlier_version(known: Plugin, plugin: Plugin) -> bool:
    """Whether `plugin` is `known` again, as when a notebook's cell is run twice."""
    files = {getattr(one.namespace, "__file__", None) for one in (known, plugin)}
    if known.namespace is plugin.namespace or (None not in files and len({*map(_real_path, files)}) == 1):
        return True
    is_in_memory = files == {None} and known.source is not None
    return is_in_memory and (known.label, known.names) == (plugin.label, plugin.names)


def _real_path(file: object) -> str:
    return os.path.realpath(str(file))


_lock = threading.RLock()
_current: Registry | None = None


def registry() -> Registry:
    """The plugins known now. The first call loads the installed ones, one at a time."""
    global _current
    with _lock:
        if _current is None:
            from importlib import metadata

            _current = Registry()
            try:
                for entry in sorted(metadata.entry_points(group="remeld"), key=_built_in_first):
                    _install(entry)
            except BaseException:
                _current = None
                raise
        return _current


def registry_with(name: str) -> Registry:
    """A registry in which to look `name` up. No outsider can take a built-in's name, so for one of those the
    installed plugins need not be found and loaded first.
    """
    with _lock:
        return (_current is None and _built_in_lineage(name)) or registry()


@cache
def _built_in_lineage(name: str) -> Registry | None:
    module = _BUILT_IN + name
    if not NAME.fullmatch(name) or PathFinder.find_spec(module, import_module(_BUILT_IN[:-1]).__path__) is None:
        return None
    with loading(label := f"{name} ({module})"):
        plugin = Plugin(label, import_module(module))
    bases = [_built_in_lineage(base) for base in plugin.variant.bases] if plugin.variant else []
    return Registry([*(one for base in bases if base for one in base.plugins), plugin])


def _built_in_first(entry: "EntryPoint") -> tuple[bool, str, str]:
    return not entry.value.startswith(_BUILT_IN), entry.name, entry.value


def _install(entry: "EntryPoint") -> None:
    """A built-in keeps its name against an outsider. Between outsiders, neither gets it."""
    global _current
    label, names = f"{entry.name} ({entry.value})", [entry.name]
    try:
        with loading(label):
            plugin = Plugin(label, entry.load())
        names += plugin.names
        others = [known for known in registry().plugins if known.namespace is not plugin.namespace]
        _require_free_names(plugin, filter(is_built_in, others))
        _current = Registry([*others, plugin], registry().broken)
    except PluginError as error:
        _current = Registry(registry().plugins, [*registry().broken, *((name, str(error)) for name in names)])


@contextmanager
def adding(plugin: Plugin) -> Iterator[Registry]:
    """The registry with one more plugin. It becomes the current one unless the block raises."""
    global _current
    with _lock:
        known = registry().with_plugin(plugin)
        yield known
        _current = known


def sources(plugins: Iterable[Plugin]) -> list[tuple[tuple[str, ...], object]]:
    """What `restore` needs to register, in another process, those of `plugins` that are not installed."""
    return [((*plugin.names, *plugin.bots), plugin.source) for plugin in plugins if plugin.source is not None]


def bot_names() -> list[str]:
    return [*BUILT_IN_BOTS, *registry().bots]
