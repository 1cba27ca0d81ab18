"""The paths by which released pickles name our functions and classes. They lead to wherever those live now."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec

_CLASSES = {
    "_bots.BuiltInBot": "_bots.built_in.BuiltInBot",
    "_bots._FunctionBot": "_bots.entrants._FunctionBot",
    "_draft.Draft": "_facade.Draft",
    "_extras.MissingExtra": "_support.extras.MissingExtra",
    "_game.Game": "_facade.Game",
    "_guide.Guide": "_play.notes.SeatNotes",
    "_match.Match": "_facade.Match",
    "_piles.Pile": "_play.piles.Pile",
    "_piles.Placed": "_play.piles.Placed",
    "_refusal.Refusal": "_play.refusal.Refusal",
    "_simulation.intervals.Estimate": "_simulation.statistics.intervals.Estimate",
    "_values.Event": "plugin._results.Event",
    "_values.MatchResult": "plugin._results.MatchResult",
    "_values.Result": "plugin._results.Result",
    "_wording.Wording": "_migrations.pickles.OldMessage",
}
# These now take the pickle's format as their first argument. Old pickles state none, and are read as format 2.
_FUNCTIONS = {
    "_game._unpickled": "_game_facade.unpickled_game",
    "_game._unpickled_sample": "_game_facade.unpickled_sample",
    "_match._unpickled": "_facade.unpickled_match",
    "_variants.unpickled_rules": "_variants.lookup.unpickled_rules",
}
_STILL_PACKAGES = ("_bots", "_variants")


class OldMessage(str):
    """A refusal's message, which 0.2.0 pickled in three notations. The first is the game's."""

    def __new__(cls, own: str, *others: str) -> "OldMessage":
        return super().__new__(cls, own)


def keep_paths() -> None:
    """Makes each path importable, and loads nothing until one is used."""
    for module in {path.rpartition(".")[0] for path in _CLASSES | _FUNCTIONS}:
        name = f"remeld.{module}"
        if module not in _STILL_PACKAGES:
            sys.modules[name] = module_from_spec(ModuleSpec(name, None))
        vars(import_module(name))["__getattr__"] = _finder(module)


def _finder(module: str) -> Callable[[str], object]:
    def find(name: str) -> object:
        old = f"{module}.{name}"
        if (path := _CLASSES.get(old) or _FUNCTIONS.get(old)) is None:
            raise AttributeError(f"module 'remeld.{module}' has no attribute {name!r}")
        home, _, member = path.rpartition(".")
        found = getattr(import_module(f"remeld.{home}"), member)
        return partial(found, 2) if old in _FUNCTIONS else found

    return find
