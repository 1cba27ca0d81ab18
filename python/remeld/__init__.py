"""An exact, fast engine for manipulation rummy."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from remeld._core import (
    Action,
    Card,
    CardSet,
    Hint,
    Meld,
    Play,
    Position,
    Table,
    View,
    __version__,
    arrange,
    best_plays,
)
from remeld.errors import (
    AmbiguousJoker,
    BotError,
    EndlessDeal,
    IllegalMove,
    InputError,
    NotationError,
    PluginError,
    RecordError,
    RemeldError,
    RulesError,
    SearchLimit,
)

if _TYPE_CHECKING:
    from remeld._bots import Bot, bot
    from remeld._draft import Draft, Pile
    from remeld._game import Game
    from remeld._match import Match
    from remeld._refusal import Refusal
    from remeld._registry import register
    from remeld._rules import Rules
    from remeld._simulation import simulate
    from remeld._values import Event, MatchResult, Result
    from remeld._variants import list_variants, rules

# These load on first use, which keeps `import remeld` quick.
_HOMES = {
    "Bot": "_bots",
    "Draft": "_draft",
    "Event": "_values",
    "Game": "_game",
    "Match": "_match",
    "MatchResult": "_values",
    "Pile": "_draft",
    "Refusal": "_refusal",
    "Result": "_values",
    "Rules": "_rules",
    "bot": "_bots",
    "register": "_registry",
    "rules": "_variants",
    "simulate": "_simulation",
    "list_variants": "_variants",
}
_SUBMODULES = ("env", "json", "plugin", "studies", "testing")

__all__ = [
    "Action",
    "AmbiguousJoker",
    "Bot",
    "BotError",
    "Card",
    "CardSet",
    "Draft",
    "EndlessDeal",
    "Event",
    "Game",
    "Hint",
    "IllegalMove",
    "InputError",
    "Match",
    "MatchResult",
    "Meld",
    "NotationError",
    "Pile",
    "Play",
    "PluginError",
    "Position",
    "RecordError",
    "Refusal",
    "RemeldError",
    "Result",
    "Rules",
    "RulesError",
    "SearchLimit",
    "Table",
    "View",
    "__version__",
    "arrange",
    "best_plays",
    "bot",
    "list_variants",
    "register",
    "rules",
    "simulate",
]

if not _TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBMODULES:
            return _import_module(f"remeld.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'remeld' has no attribute {name!r}")
        value = globals()[name] = getattr(_import_module(f"remeld.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
