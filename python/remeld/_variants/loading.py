"""Loading one plugin, from a file, a module, a class or an object."""

import importlib
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from remeld._support.files import StrPath, file_errors
from remeld._support.messages import failure, shown
from remeld._variants.hook_caller import Caller
from remeld._variants.hook_mistakes import mistakes
from remeld.errors import InputError, PluginError
from remeld.plugin import Variant, _defaults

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


class Plugin:
    """A plugin whose hooks are spelled right. `source` lets another process find one that is not installed."""

    def __init__(self, label: str, namespace: object, source: object = None) -> None:
        self.label, self.source = label, source
        with loading(label):
            self.namespace = namespace() if isinstance(namespace, type) else namespace
            if mistake := next(mistakes(self.namespace), None):
                raise PluginError(f"the plugin {label} cannot be loaded: {mistake}")
            caller = Caller(label, [self.namespace])
            if not caller.has("remeld_variant") and not caller.has("remeld_bots"):
                raise PluginError(f"the plugin {label} has neither remeld_variant nor remeld_bots")
            self.variant = _variant(caller) if caller.has("remeld_variant") else None
            self.bots = _bots(caller)
            self.names = (self.variant.name, *self.variant.aliases) if self.variant else ()
            for name in (*self.names, *self.bots):
                if not isinstance(name, str) or not NAME.fullmatch(name):
                    raise PluginError(f"the plugin {label} has the name {shown(name)}; use {NAME_RULE}")


def _variant(caller: Caller) -> Variant:
    return caller.checked("remeld_variant", caller.call("remeld_variant"), Variant)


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
    # Of the hooks marked trylast, pluggy asks the last registered last. So the defaults follow even a plugin's.
    return Caller(name, [*(plugin.namespace for plugin in lineage), _defaults])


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
    import hashlib
    from pathlib import Path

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
