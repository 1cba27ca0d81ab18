"""Finding variants and bots by name, among installed and registered plugins."""

import threading
from collections.abc import Iterable
from importlib import metadata

from remeld._messages import shown, unknown
from remeld._plugins import Plugin, loading, unpackaged
from remeld.errors import PluginError, RulesError
from remeld.plugin import Variant

NATIVE_BOTS = ("random", "greedy", "points", "hoarder", "fair-hoarder", "expert")


class Registry:
    """The known plugins. It never changes: registering one makes a new registry."""

    def __init__(self, plugins: Iterable[Plugin] = (), broken: Iterable[tuple[str, str]] = ()) -> None:
        self.plugins = tuple(plugins)
        self.broken = tuple(broken)
        """The entry point's name and the reason, for each installed plugin that cannot be used."""
        self._variants = {name: plugin for plugin in self.plugins for name in plugin.names}
        self.bots = {name: bot for plugin in self.plugins for name, bot in plugin.bots.items()}

    def with_plugin(self, plugin: Plugin) -> "Registry":
        others = [known for known in self.plugins if not _is_earlier_version(known, plugin)]
        for name in set(plugin.bots).intersection(NATIVE_BOTS):
            raise PluginError(f"the plugin {plugin.label} clashes with the built-in bot {name!r}")
        for other in others:
            for name in sorted({*plugin.names} & {*other.names} | plugin.bots.keys() & other.bots.keys()):
                raise PluginError(f"the plugin {plugin.label} clashes with {other.label}: both have the name {name!r}")
        return Registry([*others, plugin], self.broken)

    def lineage(self, name: object) -> list[Plugin]:
        """The plugins that make up a variant, from its first base to itself."""
        lineage = [self._find(name)]
        while (variant := lineage[0].variant) and variant.base is not None:
            try:
                base = self._find(variant.base)
            except RulesError as error:
                raise PluginError(f"the plugin {lineage[0].label} builds on an {error}") from None
            if base in lineage:
                raise PluginError(f"the plugin {lineage[0].label} builds on itself, through {variant.base}")
            lineage.insert(0, base)
        return lineage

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
        return whole

    def names(self) -> list[str]:
        """Each variant's own name, in order."""
        return sorted(plugin.names[0] for plugin in self.plugins if plugin.names)

    def _find(self, name: object) -> Plugin:
        key = name.strip().lower() if isinstance(name, str) else ""
        if key in self._variants:
            return self._variants[key]
        for entry, reason in self.broken:
            if entry.lower().replace("_", "-") == key.replace("_", "-"):
                raise PluginError(reason)
        raise RulesError(unknown("variant", name, self._variants))


def _is_earlier_version(known: Plugin, plugin: Plugin) -> bool:
    """Whether `plugin` is `known` again, as when a notebook's cell is run twice."""
    if known.source is None:
        return known.namespace is plugin.namespace
    if isinstance(known.source, str):
        return known.source == plugin.source
    return (known.label, known.names) == (plugin.label, plugin.names)


_lock = threading.RLock()
_current: Registry | None = None


def registry() -> Registry:
    """The plugins known now. The first call loads the installed ones, one at a time."""
    global _current
    with _lock:
        if _current is None:
            _current = Registry()
            try:
                for entry in sorted(metadata.entry_points(group="remeld"), key=_built_in_first):
                    _install(entry)
            except BaseException:
                _current = None
                raise
        return _current


def _built_in_first(entry: metadata.EntryPoint) -> tuple[bool, str, str]:
    return not entry.value.startswith("remeld.variants."), entry.name, entry.value


def _install(entry: metadata.EntryPoint) -> None:
    global _current
    label = f"{entry.name} ({entry.value})"
    try:
        with loading(label):
            plugin = Plugin(label, entry.load())
        _current = registry().with_plugin(plugin)
    except PluginError as error:
        _current = Registry(registry().plugins, [*registry().broken, (entry.name, str(error))])


def register(plugin: object) -> str | None:
    """Adds a plugin that is not installed, and returns its variant's name if it has one.

    `plugin` is the path of a Python file, or a module, a class or an object with hooks.
    Registering it again replaces the earlier version.
    """
    global _current
    loaded = unpackaged(plugin)
    with _lock:
        known = registry().with_plugin(loaded)
        name = known.variant(loaded.names[0]).name if loaded.names else None
        _current = known
    return name


def sources(plugins: Iterable[Plugin]) -> list[tuple[tuple[str, ...], object]]:
    """What `restore` needs to register, in another process, those of `plugins` that are not installed."""
    return [((*plugin.names, *plugin.bots), plugin.source) for plugin in plugins if plugin.source is not None]


def restore(wanted: Iterable[tuple[tuple[str, ...], object]]) -> None:
    """Registers the plugins from `sources` that this process lacks."""
    for names, source in wanted:
        if not any((*plugin.names, *plugin.bots) == names for plugin in registry().plugins):
            register(source)
