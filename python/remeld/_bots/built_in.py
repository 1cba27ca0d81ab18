"""The built-in bots, made to respect a variant's per-move hooks."""

import random
from typing import Any

from remeld._bots.advice import advised
from remeld._bots.master import Master
from remeld._core import Action, NativeBot, View
from remeld._play.notes import allowed_actions
from remeld._play.own_actions import own_actions
from remeld._play.vetoes import veto
from remeld._support.messages import shown
from remeld._variants.registry import BUILT_IN_BOTS
from remeld.errors import InputError, PluginError


def spec_of(name: str, settings: dict[str, Any]) -> str:
    """A bot's name with its settings, in the one spelling that studies and saves use."""
    return name + "".join(f":{key}={value}".lower() for key, value in sorted(settings.items()))


class BuiltInBot:
    """A built-in bot. Its chance comes from its seed and the view, so it needs no memory."""

    def __init__(self, name: str, settings: dict[str, Any]) -> None:
        self.name, self._settings = name, settings
        full = {"seed": 0} | {one["name"]: one["default"] for one in BUILT_IN_BOTS[name]["settings"]} | settings
        self._chooser = (
            Master(full["seed"], full["effort"], full["goal"] == "score") if name == "master" else NativeBot(str(self))
        )
        self.native = self._chooser if isinstance(self._chooser, NativeBot) else None
        """The bot in Rust, unless it needs Python for the variant's scoring."""

    def choose(self, view: View) -> Action:
        if type(view) is not View:
            raise InputError(f"expected a view, not {shown(view)}")
        if view._notes is None:
            return self._chooser.choose(view)
        return self.with_hooks(view, None)

    def with_hooks(self, view: View, native_choice: Action | None) -> Action:
        """The move after the variant's veto and advice. `native_choice` saves choosing again."""
        choice = self._allowed_choice(view, native_choice)
        if self.native and self.name == "random":
            return self._or_plugin_action(view, choice, self.native.chance(view))
        return advised(view, choice)

    def _allowed_choice(self, view: View, known: Action | None) -> Action:
        """The native choice, or the nearest thing to it that the veto accepts."""
        try:
            choice = known or self._chooser.choose(view)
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
