"""From whatever a user gives as a bot to one that can choose."""

import inspect
import random
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

from remeld._bots.built_in import SEED, THINKERS, THINKING, BuiltInBot
from remeld._core import NativeBot, View
from remeld._play.game import MOST_SEED, Move
from remeld._support.messages import shown, unknown, whole
from remeld._variants import options as _options
from remeld._variants.registry import LADDER, NATIVE_BOTS, bot_names, registry
from remeld.errors import InputError, RulesError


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

    @property
    def native(self) -> NativeBot | None:
        return self._recipe.native if isinstance(self._recipe, BuiltInBot) else None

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
    name, *typed = text.strip().lower().split(":")
    if name not in NATIVE_BOTS and name not in bot_names():
        raise InputError(unknown("bot", name, bot_names()))
    is_built_in = name in (*NATIVE_BOTS, *LADDER)
    options = {option.name: option for option in (SEED, *(THINKING if is_built_in and name in THINKERS else ()))}
    try:
        pairs = (pair.partition("=") for pair in typed)
        settings: dict[str, Any] = {key: _options.named(options, key).read(value) for key, _, value in pairs}
        settings |= _options.checked(options, keywords)
    except RulesError as error:
        raise InputError(f"the bot {name}: {error}") from None
    seed = whole(settings.get("seed", 0), "the seed", 0, MOST_SEED)
    if is_built_in:
        return str(built_in := BuiltInBot(name, settings)), built_in, seed
    return name + (f":seed={seed}" if seed else ""), registry().bots[name], seed


def bot(name: str, **settings: object) -> Bot:
    """The bot of this name. Each takes a `seed`; `expert` and `master` also take `effort` and `goal`."""
    return Entrant(name, settings).fresh()
