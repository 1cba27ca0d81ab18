"""The paths by which released pickles name our functions and classes. They lead to wherever those live now."""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from msgspec import Struct

_CLASSES = {
    "_bots.BuiltInBot": "_bots.built_in.BuiltInBot",
    "_bots._FunctionBot": "_bots.entrants._FunctionBot",
    "_draft.Draft": "_play.draft.Draft",
    "_extras.MissingExtra": "_support.extras.MissingExtra",
    "_facade.Draft": "_play.draft.Draft",
    "_facade.Match": "_play.match.Match",
    "_game.Game": "_play.game.Game",
    "_game_facade.Game": "_play.game.Game",
    "_guide.Guide": "_play.notes.SeatNotes",
    "_match.Match": "_play.match.Match",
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
    "_game._unpickled": "_play.game.unpickled_game",
    "_game._unpickled_sample": "_play.game.unpickled_sample",
    "_match._unpickled": "_play.match.unpickled_match",
    "_variants.unpickled_rules": "_variants.lookup.unpickled_rules",
}
_STILL_PACKAGES = ("_bots", "_variants")


class OldMessage(str):
    """A refusal's message, which 0.2.0 pickled in three notations. The first is the game's."""

    def __new__(cls, own: str, *others: str) -> "OldMessage":
        return super().__new__(cls, own)


def set_old_details(value: "Struct", details: dict[str, object]) -> None:
    """The `__setstate__` of events and results, whose last fields 0.2.0 pickled apart from the others."""
    from msgspec.structs import force_setattr

    for name, detail in details.items():
        force_setattr(value, name, detail)


def set_summary_state(summary: object, state: dict[str, object]) -> None:
    """The `__setstate__` of summaries, whose pickles of format 1 lack some fields."""
    vars(summary).update({"measures": {}, "change": None, "warnings": []} | state)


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
