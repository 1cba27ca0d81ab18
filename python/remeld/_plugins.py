"""One loaded plugin, and calling the hooks of a variant."""

import hashlib
import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import msgspec
import pluggy

from remeld._messages import failure, shown, unknown
from remeld.errors import PluginError
from remeld.plugin import Hooks, Variant, _defaults

T = TypeVar("T", bound=msgspec.Struct)
HOOK_NAMES = tuple(name for name in vars(Hooks) if name.startswith("remeld_"))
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
        manager = pluggy.PluginManager("remeld")
        manager.add_hookspecs(Hooks)
        for place, plugin in enumerate(plugins):
            manager.register(plugin, f"{owner} {place}")
        self._hooks = {name: hook for name in HOOK_NAMES if (hook := getattr(manager.hook, name)).get_hookimpls()}

    def has(self, hook: str) -> bool:
        return hook in self._hooks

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
            items = [item for answer in reversed(answers) for item in answer]
        except (Exception, SystemExit) as error:
            raise self.blame(hook, error) from error
        return [self.expect(hook, item, kind) for item in items]

    def describe(self, hook: str, kind: type[T], **arguments: object) -> T:
        """The hook's answer, with the type of every field checked."""
        answer = self.expect(hook, self.call(hook, **arguments), kind)
        try:
            return msgspec.convert(msgspec.to_builtins(answer, enc_hook=_plain), kind)
        except (TypeError, msgspec.ValidationError) as error:
            raise self.fault(hook, f"gave a wrong {kind.__name__}: {error}") from error

    def expect(self, hook: str, answer: Any, kind: type[Any]) -> Any:
        if not isinstance(answer, kind):
            raise self.fault(hook, f"must give {kind.__name__}, not {shown(answer)}")
        return answer

    def blame(self, hook: str, error: BaseException) -> PluginError:
        return self.fault(hook, f"raised {failure(error)}")

    def fault(self, hook: str, what: str) -> PluginError:
        return PluginError(f"in the plugin {self.owner}, {hook} {what}")


def _plain(value: object) -> object:
    from remeld._core import Card, CardSet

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
            self._check_spelling()
            try:
                caller = Caller(label, [self.namespace])
            except pluggy.PluginValidationError as error:
                raise PluginError(f"the plugin {label} cannot be loaded: {' '.join(str(error).split())}") from None
            if not caller.has("remeld_variant") and not caller.has("remeld_bots"):
                raise PluginError(f"the plugin {label} has neither remeld_variant nor remeld_bots")
            self.variant = caller.describe("remeld_variant", Variant) if caller.has("remeld_variant") else None
            self.bots = {name: bot for bots in caller.call("remeld_bots") or () for name, bot in bots.items()}
            self.names = (self.variant.name, *self.variant.aliases) if self.variant else ()
            for name in (*self.names, *self.bots):
                if not NAME.fullmatch(name):
                    raise PluginError(f"the plugin {label} has the name {shown(name)}; use {NAME_RULE}")

    def _check_spelling(self) -> None:
        reader = pluggy.PluginManager("remeld")
        for name in dir(self.namespace):
            marks = reader.parse_hookimpl_opts(self.namespace, name)
            hook = (marks and marks.get("specname")) or name
            is_meant = name.startswith("remeld_") and callable(getattr(self.namespace, name))
            if (marks is not None or is_meant) and hook not in HOOK_NAMES and not (marks and marks["optionalhook"]):
                raise PluginError(f"the plugin {self.label} has an {unknown('hook', hook, HOOK_NAMES)}")
            if is_meant and marks is None:
                raise PluginError(f"in the plugin {self.label}, {name} lacks @hookimpl")


def variant_caller(name: str, lineage: Sequence[Plugin]) -> Caller:
    """The hooks of a variant, given its plugins from the first base onwards."""
    return Caller(name, [_defaults, *(plugin.namespace for plugin in lineage)])


def unpackaged(plugin: object) -> Plugin:
    """The plugin in a file, a module, a class or an object."""
    if isinstance(plugin, str | os.PathLike):
        path = Path(plugin).resolve()
        return Plugin(os.fspath(plugin), _run_file(path), str(path))
    if isinstance(plugin, ModuleType):
        return Plugin(plugin.__name__, plugin, _ModuleName(plugin.__name__))
    return Plugin(getattr(plugin, "__name__", type(plugin).__name__), plugin, plugin)


class _ModuleName:
    """Pickles as the module itself."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return importlib.import_module, (self.name,)


def _run_file(path: Path) -> ModuleType:
    # The name is the same in every process, so that the file's classes can be pickled.
    name = f"remeld_plugin_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or not os.path.isfile(path):
        raise PluginError(f"the plugin {path} is not a Python file" + ("" if spec is None else " that exists"))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with loading(str(path)):
        # Compiled afresh: cached bytecode misses an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module
