"""Bots by name, and a table of them playing a deal."""

import inspect
import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any, Protocol

from remeld import _options
from remeld._core import Action, NativeBot, View
from remeld._game import MOST_SEED, Game, Move
from remeld._guide import advised, allowed_play, own_actions, veto
from remeld._messages import failure, shown, unknown, whole
from remeld._registry import NATIVE_BOTS, registry
from remeld._rules import Rules
from remeld._scoring import score_deal
from remeld._values import Result
from remeld.errors import BotError, InputError, PluginError, RulesError
from remeld.plugin import Option

_SEED = Option("seed", 0, "The seed of the bot's own generator.", low=0)
_EXPERT = (
    Option("effort", 100, "How hard it thinks: it plays out 20 moves a decision for each unit.", low=1, high=10_000),
    Option("goal", "wins", "What it plays for.", choices=("wins", "score")),
)


class Bot(Protocol):
    """Anything that chooses a move from the view of the seat whose turn it is."""

    def choose(self, view: View) -> Move: ...


class BuiltInBot:
    """A bot that runs in Rust. Its chance comes from its seed and the view, so it needs no memory."""

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name, self._settings = name, settings
        full: dict[str, Any] = {option.name: option.default for option in (_SEED, *_EXPERT)} | settings
        self.native = NativeBot(name, full["seed"], full["effort"], full["goal"] == "score")

    def choose(self, view: View) -> Action:
        if type(view) is not View:
            raise InputError(f"expected a view, not {shown(view)}")
        if view._guide is None:
            return self.native.choose(view)
        choice = self._allowed_choice(view)
        if self.name == "random":
            return self._or_plugin_action(view, choice)
        return advised(view, choice)

    def _allowed_choice(self, view: View) -> Action:
        """The native choice, or the nearest thing to it that the veto accepts."""
        try:
            choice = self.native.choose(view)
        except InputError:
            # A phase may offer nothing but a plugin's own actions.
            if not view._kinds():
                raise
        else:
            if veto(view, choice) is None:
                return choice
            if choice.kind == "play" and (play := allowed_play(view)) is not None:
                return Action(play)
        if not (actions := view.actions):
            raise PluginError(f"the plugin {view.rules.variant} leaves seat {view.seat} no legal move")
        return actions[0]

    def _or_plugin_action(self, view: View, choice: Action) -> Action:
        """Gives each kind of the plugin's actions the same chance as each built-in kind."""
        own = [action for action in own_actions(view) if veto(view, action) is None]
        if not own:
            return choice
        chance = random.Random(self.native.chance(view))
        kinds = list(dict.fromkeys(action.kind for action in view.actions))
        kind = kinds[int(chance.random() * len(kinds))]
        matching = [action for action in own if action.kind == kind]
        return matching[int(chance.random() * len(matching))] if matching else choice

    def __reduce__(self) -> tuple[Any, ...]:
        return BuiltInBot, (self.name, self._settings)

    def __str__(self) -> str:
        return self.name + "".join(f":{name}={value}" for name, value in sorted(self._settings.items()))

    def __repr__(self) -> str:
        return f"remeld.bot({str(self)!r})"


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
    def native(self) -> NativeBot | None:
        return self._recipe.native if isinstance(self._recipe, BuiltInBot) else None

    def fresh(self, *key: int) -> Bot:
        """The bot with no memory of earlier deals, and a generator that `key` seeds."""
        recipe: Any = self._recipe
        chance = (random.Random(repr((self.seed, *key))),) if self._takes_chance else ()
        if self._is_class or self._is_object:
            made: Bot = recipe(*chance) if self._is_class else recipe if self.native else deepcopy(recipe)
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
    if name not in NATIVE_BOTS and name not in registry().bots:
        raise InputError(unknown("bot", name, [*NATIVE_BOTS, *registry().bots]))
    options = {option.name: option for option in (_SEED, *(_EXPERT if name == "expert" else ()))}
    try:
        pairs = (pair.partition("=") for pair in typed)
        settings: dict[str, Any] = {key: _options.named(options, key).read(value) for key, _, value in pairs}
        settings |= _options.checked(options, keywords)
    except RulesError as error:
        raise InputError(f"the bot {name}: {error}") from None
    seed = whole(settings.get("seed", 0), "the seed", 0, MOST_SEED)
    if name in NATIVE_BOTS:
        return str(built_in := BuiltInBot(name, settings)), built_in, seed
    return name + (f":seed={seed}" if seed else ""), registry().bots[name], seed


def bot(name: str, **settings: object) -> Bot:
    """The bot of this name. Each takes a `seed`; `expert` also takes `effort`, and `goal`: "wins" or "score"."""
    return Entrant(name, settings).fresh()


class Lineup:
    """A bot for each seat."""

    def __init__(self, bots: object, rules: Rules) -> None:
        given = bots.split(",") if isinstance(bots, str) else bots if isinstance(bots, Sequence) else [bots]
        if len(given) not in (1, rules.players):
            raise InputError(f"there are {len(given)} bots for {rules.players} players; give one each, or one for all")
        entrants = [one if isinstance(one, Entrant) else Entrant(one) for one in given]
        self.entrants = entrants * (rules.players // len(entrants))
        natives = [entrant.native for entrant in self.entrants if entrant.native]
        self.natives = natives if len(natives) == rules.players and not rules._has_move_hooks else None
        """The bots, if whole deals can be played in Rust."""

    def play_out(self, game: Game) -> Result:
        """The result of playing on from `game`, which is left as it is."""
        outcome = self.natives and game._frame[0].play_out(self.natives)
        return score_deal(game.rules, outcome) if outcome else self.finish(game.copy())

    def finish(self, game: Game) -> Result:
        """Plays `game` to its end, move by move."""
        bots: dict[int, Bot] = {}
        while (result := game.result) is None:
            seat = game.seat
            if seat not in bots:
                bots[seat] = self.seated(game, seat)
            self.move(game, bots[seat])
        return result

    def seated(self, game: Game, seat: int) -> Bot:
        """A fresh bot for one seat of one deal."""
        try:
            return self.entrants[seat].fresh(game.seed, game.deal, seat)
        except (Exception, SystemExit) as error:
            raise self._blame(game, seat, f"could not be made: {failure(error)}") from error

    def move(self, game: Game, player: Bot) -> None:
        """Lets `player` make the next move, and names the seed and the move if it fails."""
        seat = game.seat
        try:
            choice = player.choose(game.view(seat))
        except PluginError as error:
            raise PluginError(f"{place(game)}: {error}") from error
        except (Exception, SystemExit) as error:
            raise self._blame(game, seat, f"raised {failure(error)}") from error
        try:
            game.apply(choice)
        except InputError as error:
            raise self._blame(game, seat, f"made an illegal move, {shown(choice)}: {error}") from error
        except PluginError as error:
            raise PluginError(f"{place(game)}: {error}") from error

    def _blame(self, game: Game, seat: int, what: str) -> BotError:
        return BotError(f"{place(game)}: the bot {self.entrants[seat].name} in seat {seat} {what}")


def place(game: Game) -> str:
    """Where the next move is, so that it can be found again."""
    return f"{game.rules.variant}, seed {game.seed}, deal {game.deal}, move {game._frame[0].moves + 1}"
