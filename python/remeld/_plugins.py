"""One loaded plugin, and calling the hooks of a variant."""

import hashlib
import importlib
import inspect
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import msgspec
import pluggy

from remeld._core import Card, CardSet
from remeld._files import StrPath, file_errors
from remeld._messages import failure, shown
from remeld._spelling import HOOK_ARGUMENTS, slips
from remeld.errors import InputError, PluginError
from remeld.plugin import Hooks, Variant, _defaults

T = TypeVar("T", bound=msgspec.Struct)
MOST_LISTED = 10_000
NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
NAME_RULE = "up to 40 lower-case letters, digits, - and _, starting with a letter"


@contextmanager
def loading(label: str) -> Iterator[None]:
    """Blames the plugin `label` for whatever goes wrong inside."""
    try:
        yield
    except PluginError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(f"the plugin {label} cannot be loaded: {failure(error)}") from error


class Caller:
    """Calls the hooks of some plugins, the last first, and names `owner` if one fails."""

    def __init__(self, owner: str, plugins: Sequence[object]) -> None:
        self.owner = owner
        hooks = _callers(plugins)
        finders = _finders(hooks, plugins)
        if len(finders) < len(plugins) and hooks["remeld_find_play"].get_hookimpls():
            hooks["remeld_find_play"] = _callers(finders)["remeld_find_play"]
        self._hooks = {name: hook for name, hook in hooks.items() if hook.get_hookimpls()}

    def has(self, hook: str) -> bool:
        return hook in self._hooks

    def docstrings(self, hook: str, *, every: bool = False) -> list[str | None]:
        """What the hook's implementations say of themselves, the base's first.

        Without `every`, only the one that is asked first and those that wrap it.
        """
        made = self._hooks[hook].get_hookimpls() if hook in self._hooks else []
        plain, wrappers = [one for one in made if not _wraps(one)], [one for one in made if _wraps(one)]
        return [inspect.getdoc(one.function) for one in (*(plain if every else plain[-1:]), *wrappers)]

    def functions(self, hook: str) -> list[Any]:
        """The hook's implementations."""
        return [one.function for one in self._hooks[hook].get_hookimpls()] if hook in self._hooks else []

    def call(self, hook: str, **arguments: object) -> Any:
        if (caller := self._hooks.get(hook)) is None:
            return None
        try:
            return caller(**arguments)
        except (Exception, SystemExit) as error:
            raise self.blame(hook, error) from error

    def gather(self, hook: str, kind: type[Any], **arguments: object) -> list[Any]:
        """Everything that the hook's implementations list, the base's first."""
        answers = self.call(hook, **arguments) or ()
        try:
            items = list(islice(chain.from_iterable(reversed(answers)), MOST_LISTED + 1))
        except (Exception, SystemExit) as error:
            raise self.fault(hook, f"must give a list of {kind.__name__}: {failure(error)}") from error
        if len(items) > MOST_LISTED:
            raise self.fault(hook, f"lists more than {MOST_LISTED:,} things")
        return [self.expect(hook, item, kind) for item in items]

    def describe(self, hook: str, kind: type[T], **arguments: object) -> T:
        """The hook's answer, with the type of every field checked."""
        answer = self.expect(hook, self.call(hook, **arguments), kind)
        try:
            return msgspec.convert(msgspec.to_builtins(answer, enc_hook=_plain), kind)
        except (TypeError, RecursionError, msgspec.ValidationError) as error:
            raise self.fault(hook, f"gave a wrong {kind.__name__}: {error}") from error

    def expect(self, hook: str, answer: Any, kind: type[Any]) -> Any:
        if not isinstance(answer, kind):
            raise self.fault(hook, f"must give {kind.__name__}, not {shown(answer)}")
        return answer

    def blame(self, hook: str, error: BaseException) -> PluginError:
        return self.fault(hook, f"raised {failure(error)}")

    def fault(self, hook: str, what: str) -> PluginError:
        return PluginError(f"in the plugin {self.owner}, {hook} {what}")


def _wraps(implementation: pluggy.HookImpl) -> bool:
    return implementation.wrapper or implementation.hookwrapper


def _callers(plugins: Sequence[object]) -> dict[str, pluggy.HookCaller]:
    manager = pluggy.PluginManager("remeld")
    manager.add_hookspecs(Hooks)
    for place, plugin in enumerate(plugins):
        manager.register(plugin, str(place))
    return {name: getattr(manager.hook, name) for name in HOOK_ARGUMENTS}


def _finders(hooks: Mapping[str, pluggy.HookCaller], plugins: Sequence[object]) -> Sequence[object]:
    """The plugins whose `remeld_find_play` may be asked.

    None from a finder means "no play", so it hides its base's. And a finder cannot know a later veto.
    """
    finders = {int(one.plugin_name): one for one in hooks["remeld_find_play"].get_hookimpls()}
    if any(int(veto.plugin_name) > max(finders, default=-1) for veto in hooks["remeld_veto"].get_hookimpls()):
        return []
    return plugins[max((place for place, one in finders.items() if not _wraps(one)), default=0) :]


def _plain(value: object) -> object:
    if isinstance(value, range) and len(value) < 100:
        return list(value)
    if isinstance(value, Card | CardSet):
        return f"{value:cards}"
    raise TypeError(f"{shown(value)} does not belong there")


class Plugin:
    """A plugin whose hooks are spelled right. `source` lets another process find one that is not installed."""

    def __init__(self, label: str, namespace: object, source: object = None) -> None:
        self.label, self.source = label, source
        with loading(label):
            self.namespace = namespace() if isinstance(namespace, type) else namespace
            if slip := next(slips(self.namespace), None):
                raise PluginError(f"the plugin {label} cannot be loaded: {slip}")
            caller = Caller(label, [self.namespace])
            if not caller.has("remeld_variant") and not caller.has("remeld_bots"):
                raise PluginError(f"the plugin {label} has neither remeld_variant nor remeld_bots")
            self.variant = caller.describe("remeld_variant", Variant) if caller.has("remeld_variant") else None
            self.bots = _bots(caller)
            self.names = (self.variant.name, *self.variant.aliases) if self.variant else ()
            for name in (*self.names, *self.bots):
                if not isinstance(name, str) or not NAME.fullmatch(name):
                    raise PluginError(f"the plugin {label} has the name {shown(name)}; use {NAME_RULE}")


def _bots(caller: Caller) -> dict[str, object]:
    bots: dict[str, object] = {}
    for answer in caller.call("remeld_bots") or ():
        bots |= caller.expect("remeld_bots", answer, Mapping)
    for name, bot in bots.items():
        if not callable(bot) and not hasattr(bot, "choose"):
            raise caller.fault("remeld_bots", f"gives {shown(bot)} for {shown(name)}, which is no function or class")
    return bots


def variant_caller(name: str, lineage: Sequence[Plugin]) -> Caller:
    """The hooks of a variant, given its plugins from the first base onwards."""
    return Caller(name, [_defaults, *(plugin.namespace for plugin in lineage)])


def unpackaged(plugin: object) -> Plugin:
    """The plugin in a file, a module, a class or an object."""
    if isinstance(plugin, str | os.PathLike):
        return _from_file(plugin)
    if isinstance(plugin, ModuleType):
        return Plugin(plugin.__name__, plugin, _ModuleName(plugin.__name__))
    return Plugin(getattr(plugin, "__name__", type(plugin).__name__), plugin, plugin)


class _ModuleName:
    """Pickles as the module itself."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self.name,)


def _from_file(given: StrPath) -> Plugin:
    try:
        with file_errors("read the plugin", given):
            path = Path(os.path.realpath(given))
            if path.suffix.lower() != ".py":
                raise InputError(f"the plugin {os.fspath(given)[:300]} is not a Python file: its name must end in .py")
            source = path.read_bytes()
    except InputError as error:
        raise PluginError(str(error)) from None
    # The name is the same in every process, so that the file's classes can be pickled.
    module = ModuleType(f"remeld_plugin_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    earlier, sys.modules[module.__name__] = sys.modules.get(module.__name__, module), module
    try:
        with loading(os.fspath(given)):
            # Compiled afresh: cached bytecode misses an edit made within the same second.
            exec(compile(source, path, "exec"), vars(module))
        return Plugin(os.fspath(given), module, str(path))
    except PluginError:
        sys.modules[module.__name__] = earlier
        raise
