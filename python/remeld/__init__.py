"""An exact, fast engine for manipulation rummy."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from remeld import _colours as _colours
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
    arrangements,
    best_plays,
    count_arrangements,
    leftovers,
)
from remeld._migrations.pickles import keep_paths as _keep_paths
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
    from remeld._advice.api import Lapse, advise, review
    from remeld._advice.appraisal import Appraisal
    from remeld._advice.typed_view import typed_view
    from remeld._bots.entrants import Bot, bot
    from remeld._display.narration import narrate
    from remeld._display.rows import view_text
    from remeld._play.draft import Draft, PublicDraft
    from remeld._play.game import Game
    from remeld._play.match import Match
    from remeld._play.piles import Pile
    from remeld._play.public_view import PublicView
    from remeld._play.refusal import Refusal
    from remeld._play.typed_moves import read_move
    from remeld._simulation.api import simulate
    from remeld._variants.description import describe, handbook
    from remeld._variants.lookup import list_variants, rules
    from remeld._variants.registering import register
    from remeld._variants.rules import Rules
    from remeld.plugin._results import Event, MatchResult, Result

# These load on first use, which keeps `import remeld` quick.
_HOMES = {
    "Appraisal": "_advice.appraisal",
    "Bot": "_bots.entrants",
    "Draft": "_play.draft",
    "Event": "plugin._results",
    "Game": "_play.game",
    "Lapse": "_advice.api",
    "Match": "_play.match",
    "MatchResult": "plugin._results",
    "Pile": "_play.piles",
    "PublicDraft": "_play.draft",
    "PublicView": "_play.public_view",
    "Refusal": "_play.refusal",
    "Result": "plugin._results",
    "Rules": "_variants.rules",
    "advise": "_advice.api",
    "bot": "_bots.entrants",
    "describe": "_variants.description",
    "list_variants": "_variants.lookup",
    "handbook": "_variants.description",
    "narrate": "_display.narration",
    "read_move": "_play.typed_moves",
    "view_text": "_display.rows",
    "register": "_variants.registering",
    "review": "_advice.api",
    "rules": "_variants.lookup",
    "simulate": "_simulation.api",
    "typed_view": "_advice.typed_view",
}
_SUBMODULES = ("engine", "env", "json", "plugin", "studies", "testing")

__all__ = [
    "Action",
    "AmbiguousJoker",
    "Appraisal",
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
    "Lapse",
    "Match",
    "MatchResult",
    "Meld",
    "NotationError",
    "Pile",
    "Play",
    "PluginError",
    "Position",
    "PublicDraft",
    "PublicView",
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
    "advise",
    "arrange",
    "arrangements",
    "best_plays",
    "bot",
    "count_arrangements",
    "describe",
    "handbook",
    "leftovers",
    "list_variants",
    "narrate",
    "read_move",
    "register",
    "review",
    "rules",
    "simulate",
    "typed_view",
    "view_text",
]

_keep_paths()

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
