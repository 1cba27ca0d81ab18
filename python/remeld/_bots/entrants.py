"""From whatever a user gives as a bot to one that can choose."""

import inspect
import random
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

import msgspec

from remeld._bots.built_in import BuiltInBot, spec_of
from remeld._core import BOT_SEED, View, read_bot
from remeld._play.game import Move
from remeld._support.messages import printable, shown
from remeld._variants import options as _options
from remeld._variants.registry import BUILT_IN_BOTS, registry
from remeld.errors import InputError, RulesError
from remeld.plugin import Option


class Bot(Protocol):
    """Anything that chooses a move from the view of the seat whose turn it is."""

    def choose(self, view: View) -> Move:
        """The move to make, for the seat whose view this is."""


class _FunctionBot:
    def __init__(self, function: Callable[..., Move], *arguments: random.Random) -> None:
        self._function, self._arguments = function, arguments

    def choose(self, view: View) -> Move:
        return self._function(view, *self._arguments)


class Entrant:
    """A bot as a user gives it: a name such as "expert:effort=50", a function, a class or an object."""

    def __init__(self, given: object, settings: dict[str, object] | None = None) -> None:
        self.seed = 0
        if isinstance(given, str):
            self.name, self._recipe, self.seed = _named(given, settings or {})
        elif callable(given) or hasattr(given, "choose"):
            name = str(given) if isinstance(given, BuiltInBot) else getattr(given, "__name__", type(given).__name__)
            self.name, self._recipe = name, given
        else:
            raise InputError(f"expected a bot or a bot's name, not {shown(given)}")
        self._is_class = isinstance(self._recipe, type)
        self._is_object = not self._is_class and hasattr(self._recipe, "choose")
        self._takes_chance = not self._is_object and _accepts(self._recipe, 1 if self._is_class else 2)

    @property
    def is_built_in(self) -> bool:
        return isinstance(self._recipe, BuiltInBot)

    @property
    def built_in(self) -> BuiltInBot | None:
        return self._recipe if isinstance(self._recipe, BuiltInBot) else None

    def fresh(self, *key: int) -> Bot:
        """The bot with no memory of earlier deals, and a generator that `key` seeds."""
        recipe: Any = self._recipe
        chance = (random.Random(repr((self.seed, *key))),) if self._takes_chance else ()
        if self._is_class or self._is_object:
            made: Bot = recipe(*chance) if self._is_class else recipe if self.is_built_in else deepcopy(recipe)
            return made
        return _FunctionBot(recipe, *chance)


def _accepts(function: Any, count: int) -> bool:
    """Whether `function` has a last place, of `count`, that is meant for the generator."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return False
    if len(parameters) < count or parameters[count - 1].kind > inspect.Parameter.POSITIONAL_OR_KEYWORD:
        return False
    return parameters[count - 1].default in (inspect.Parameter.empty, None)


def _named(text: str, keywords: dict[str, object]) -> tuple[str, object, int]:
    """The full name, the recipe and the seed of the bot NAME or NAME:KEY=VALUE:..."""
    # Loading every installed plugin is slow, and a built-in bot needs none.
    is_built_in = text.partition(":")[0].strip().lower() in BUILT_IN_BOTS
    name, typed = read_bot(printable(text.strip()), [] if is_built_in else list(registry().bots))
    settings = msgspec.json.decode(typed) | _checked(name, keywords)
    seed = settings.get("seed", 0)
    if is_built_in:
        return spec_of(name, settings), BuiltInBot(name, settings), seed
    return spec_of(name, settings if seed else {}), registry().bots[name], seed


def _checked(name: str, keywords: dict[str, object]) -> dict[str, Any]:
    if not keywords:
        return {}
    rows = msgspec.json.decode(BOT_SEED), *BUILT_IN_BOTS.get(name, {}).get("settings", ())
    try:
        return _options.checked({row["name"]: Option(**row) for row in rows}, keywords)
    except RulesError as error:
        raise InputError(f"the bot {name}: {error}") from None


def bot(name: str, **settings: object) -> Bot:
    """The bot of this name, such as `bot("ladder", level=5)`. Each takes a `seed`."""
    return Entrant(name, settings).fresh()
