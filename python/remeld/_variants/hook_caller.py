"""Calling the hooks of a variant, and checking their answers."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, compress, islice
from operator import itemgetter
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

import msgspec
import pluggy

from remeld._core import Card, CardSet
from remeld._support.messages import failure, shown
from remeld._variants.hook_mistakes import HOOK_ARGUMENTS
from remeld.errors import PluginError
from remeld.plugin import Hooks, MatchStanding, _defaults
from remeld.plugin._concern import Concern, concern_of
from remeld.plugin._hooks import NARROWABLE_HOOKS

T = TypeVar("T")
MOST_LISTED = 10_000
_Ask = Callable[[dict[str, Any]], Any]


class Layer(NamedTuple):
    """One implementation of a hook. `place` is its plugin's, from 0 for the first base, or -1 for the defaults."""

    hook: str
    place: int
    wraps: bool
    alone: pluggy.HookCaller


class Caller:
    """Calls the hooks of some plugins, the last first, and names `owner` if one fails."""

    def __init__(self, owner: str, plugins: Sequence[object]) -> None:
        self.owner = owner
        self._known: dict[str, object] = {}
        self._layers: dict[str, list[Layer]] = {}
        hooks = _callers(plugins)
        finders = _finders(hooks, plugins)
        if len(finders) < len(plugins) and hooks["remeld_find_play"].get_hookimpls():
            hooks["remeld_find_play"] = _callers(finders)["remeld_find_play"]
        self._hooks = {name: hook for name, hook in hooks.items() if hook.get_hookimpls()}
        self._askers = {name: _asker(hook) for name, hook in self._hooks.items()}
        self._overridden = {name for name in self._hooks if self._own(name)}
        self.hears_events, self.finds_plays = self.has("remeld_on_event"), self.has("remeld_find_play")
        for name in NARROWABLE_HOOKS:
            if any(concern != Concern() for concern in self.concerns(name)):
                self._askers[name] = _Narrowed(name, self._hooks[name]).ask

    def at(self, standing: MatchStanding) -> "Caller":
        """The same hooks, told where the match stands."""
        twin = object.__new__(Caller)
        twin.owner, twin._hooks, twin._known = self.owner, self._hooks, {"deal": standing.deal, "standing": standing}
        twin._askers, twin.hears_events, twin.finds_plays = self._askers, self.hears_events, self.finds_plays
        twin._layers, twin._overridden = self._layers, self._overridden
        return twin

    def layers(self, hook: str) -> list[Layer]:
        """The hook's implementations, of which pluggy would call the last first."""
        if hook not in self._layers:
            self._layers[hook] = [
                Layer(hook, -1 if one.plugin is _defaults else int(one.plugin_name), _wraps(one), _alone(hook, [one]))
                for one in (self._hooks[hook].get_hookimpls() if hook in self._hooks else ())
            ]
        return self._layers[hook]

    def ask_layer(self, layer: Layer, arguments: Mapping[str, object], wrapped: object = None) -> Any:
        """The answer of one implementation. A wrapper is handed `wrapped`."""
        try:
            return layer.alone.call_extra([lambda: wrapped] if layer.wraps else [], {**arguments, **self._known})
        except (Exception, SystemExit) as error:
            raise self.blame(layer.hook, error) from error

    def takes(self, argument: str, hooks: Iterable[str]) -> bool:
        """Whether any implementation of these hooks names `argument`."""
        return any(argument in one.argnames for hook in hooks for one in self._own(hook))

    def has(self, hook: str) -> bool:
        return hook in self._hooks

    def overrides(self, hook: str) -> bool:
        """Whether a plugin wraps or replaces the default."""
        return hook in self._overridden

    def replaces(self, hook: str) -> bool:
        """Whether a plugin answers in place of the default."""
        return not all(map(_wraps, self._own(hook)))

    def _own(self, hook: str) -> list[pluggy.HookImpl]:
        """The hook's implementations, without the default."""
        made = self._hooks[hook].get_hookimpls() if hook in self._hooks else []
        return [one for one in made if one.plugin is not _defaults]

    def docstrings(self, hook: str, *, every: bool = False) -> list[str | None]:
        """What the hook's implementations say of themselves, the base's first.

        Without `every`, only the one that is asked first and those that wrap it.
        """
        made = self._own(hook)
        plain, wrappers = [one for one in made if not _wraps(one)], [one for one in made if _wraps(one)]
        return [inspect.getdoc(one.function) for one in (*(plain if every else plain[-1:]), *wrappers)]

    def functions(self, hook: str) -> list[Any]:
        """The hook's implementations."""
        return [one.function for one in self._hooks[hook].get_hookimpls()] if hook in self._hooks else []

    def concerns(self, hook: str) -> list[Concern]:
        """What each of the hook's implementations is about."""
        return [concern_of(function) for function in self.functions(hook)]

    def call(self, hook: str, **arguments: object) -> Any:
        return self.ask(hook, arguments)

    def ask(self, hook: str, arguments: dict[str, object]) -> Any:
        """As `call`, for the hooks of every move. It adds to `arguments`."""
        if (ask := self._askers.get(hook)) is None:
            return None
        arguments |= self._known
        try:
            return ask(arguments)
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

    def checked(self, hook: str, answer: object, kind: type[T]) -> T:
        """A copy of the hook's answer, with the type of every field checked."""
        self.expect(hook, answer, kind)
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


class _Narrowed:
    """A hook of which some implementations are only for some moves or events."""

    def __init__(self, name: str, hook: pluggy.HookCaller) -> None:
        self._name, self._subject = name, NARROWABLE_HOOKS[name][0]
        self._made = sorted(hook.get_hookimpls(), key=lambda one: int(one.plugin_name))
        self._concerns = [concern_of(one.function) for one in self._made]
        self._askers = {(True,) * len(self._made): _asker(hook)}
        self._askers[(False,) * len(self._made)] = lambda arguments: None

    def ask(self, arguments: dict[str, Any]) -> Any:
        """Calls the implementations that `arguments` concern, if there are any."""
        kind = arguments[self._subject].kind if self._subject else None
        concerned = tuple(
            (kinds is None or kind in kinds) and (holding is None or bool(holding & arguments["view"].hand))
            for kinds, holding in self._concerns
        )
        if concerned not in self._askers:
            self._askers[concerned] = _asker(_alone(self._name, compress(self._made, concerned)))
        return self._askers[concerned](arguments)


def _asker(hook: pluggy.HookCaller) -> _Ask:
    """What calls a hook. Unless there are wrappers, pluggy only gives the order.

    Its own call takes five times as long as this one, which slows a deal with hooks at every move by a fifth.
    """
    made = hook.get_hookimpls()
    is_first_result = hook.spec is not None and hook.spec.opts["firstresult"]
    if any(map(_wraps, made)):
        return lambda arguments: hook(**arguments)
    calls = [(one.function, _picker(one.argnames)) for one in reversed(made)]

    def ask(arguments: dict[str, Any]) -> Any:
        answers = []
        for function, pick in calls:
            if (answer := function(*pick(arguments))) is not None:
                if is_first_result:
                    return answer
                answers.append(answer)
        return None if is_first_result else answers

    return ask


def _picker(names: Sequence[str]) -> Callable[[dict[str, Any]], Sequence[object]]:
    """What gives the values of these arguments."""
    if len(names) == 1:
        return lambda arguments: (arguments[names[0]],)
    return itemgetter(*names) if names else lambda arguments: ()


def _wraps(implementation: pluggy.HookImpl) -> bool:
    return implementation.wrapper or implementation.hookwrapper


def _callers(plugins: Sequence[object]) -> dict[str, pluggy.HookCaller]:
    manager = pluggy.PluginManager("remeld")
    manager.add_hookspecs(Hooks)
    for place, plugin in enumerate(plugins):
        manager.register(plugin, str(place))
    return {name: getattr(manager.hook, name) for name in HOOK_ARGUMENTS}


def _alone(hook: str, implementations: Iterable[pluggy.HookImpl]) -> pluggy.HookCaller:
    """What calls only these implementations of a hook."""
    manager = pluggy.PluginManager("remeld")
    manager.add_hookspecs(type("Spec", (), {hook: getattr(Hooks, hook)}))
    for place, one in enumerate(implementations):
        manager.register(SimpleNamespace(**{hook: one.function}), str(place))
    caller: pluggy.HookCaller = getattr(manager.hook, hook)
    return caller


def _finders(hooks: Mapping[str, pluggy.HookCaller], plugins: Sequence[object]) -> Sequence[object]:
    """The plugins whose `remeld_find_play` may be asked.

    None from a finder means "no play", so the one that is asked first hides the rest. And a finder cannot know
    a later veto.
    """
    finders = {int(one.plugin_name): one for one in reversed(hooks["remeld_find_play"].get_hookimpls())}
    last_veto = max((int(veto.plugin_name) for veto in hooks["remeld_veto"].get_hookimpls()), default=0)
    if max(finders, default=-1) < last_veto:
        return []
    plain = [place for place, one in finders.items() if not _wraps(one)]
    first = next((place for place in plain if place >= last_veto), plain[0] if plain else 0)
    return [plugins[place] for place in sorted(finders) if place == first or (place > first and place not in plain)]


def _plain(value: object) -> object:
    if isinstance(value, range) and len(value) < 100:
        return list(value)
    if isinstance(value, Card | CardSet):
        return f"{value:cards}"
    raise TypeError(f"{shown(value)} does not belong there")
