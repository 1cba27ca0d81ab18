"""The built-in bots, made to respect a variant's per-move hooks."""

import random
from typing import Any

from remeld._bots.advice import advised
from remeld._core import Action, NativeBot, View
from remeld._play.notes import allowed_actions
from remeld._play.own_actions import own_actions
from remeld._play.vetoes import veto
from remeld._support.messages import shown
from remeld._variants.registry import BUILT_IN_BOTS
from remeld._variants.rules import Rules
from remeld.errors import InputError, PluginError


def spec_of(name: str, settings: dict[str, Any]) -> str:
    """A bot's name with its settings, in the one spelling that studies and saves use."""
    return name + "".join(f":{key}={value}".lower() for key, value in sorted(settings.items()))


class BuiltInBot:
    """A built-in bot. Its chance comes from its seed and the view, so it needs no memory."""

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name, self._settings = name, settings
        self.native = NativeBot(str(self))

    def _setting(self, name: str) -> Any:
        defaults = {one["name"]: one["default"] for one in BUILT_IN_BOTS[self.name]["settings"]}
        return (defaults | self._settings).get(name)

    def thinks_through_hooks(self, rules: Rules) -> bool:
        """Whether it plays out deals of a variant with hooks, so that `native` cannot move for it."""
        has_hooks = rules._has_move_hooks or rules._hooks.overrides("remeld_score_deal")
        return has_hooks and self._setting("effort") is not None

    def choose(self, view: View) -> Action:
        if type(view) is not View:
            raise InputError(f"expected a view, not {shown(view)}")
        if self.thinks_through_hooks(view.rules):
            from remeld._bots.thinking import think

            return think(view, self._setting("effort"), self._setting("goal"), self.native.chance(view))
        if view._notes is None:
            return self.native.choose(view)
        return self.with_hooks(view, None)

    def with_hooks(self, view: View, native_choice: Action | None) -> Action:
        """The move after the variant's veto and advice. `native_choice` saves choosing again."""
        choice = self._allowed_choice(view, native_choice)
        if self.name == "random":
            return self._or_plugin_action(view, choice, self.native.chance(view))
        return advised(view, choice)

    def _allowed_choice(self, view: View, known: Action | None) -> Action:
        """The native choice, or the nearest thing to it that the veto accepts."""
        try:
            choice = known or self.native.choose(view)
        except InputError:
            # A phase may offer nothing but a plugin's own actions.
            if not view._kinds():
                raise
        else:
            if veto(view, choice) is None:
                return choice
        if (action := next(allowed_actions(view), None)) is None:
            raise PluginError(f"the plugin {view.rules.variant} leaves seat {view.seat} no legal move")
        return action

    def _or_plugin_action(self, view: View, choice: Action, seed: int) -> Action:
        """Gives each kind of the plugin's actions the same chance as each built-in kind."""
        own = [action for action in own_actions(view) if veto(view, action) is None]
        if not own:
            return choice
        chance = random.Random(seed)
        kinds = list(dict.fromkeys(action.kind for action in allowed_actions(view)))
        kind = kinds[int(chance.random() * len(kinds))]
        matching = [action for action in own if action.kind == kind]
        return matching[int(chance.random() * len(matching))] if matching else choice

    def __reduce__(self) -> tuple[Any, ...]:
        return BuiltInBot, (self.name, self._settings)

    def __str__(self) -> str:
        return spec_of(self.name, self._settings)

    def __repr__(self) -> str:
        return f"remeld.bot({str(self)!r})"
