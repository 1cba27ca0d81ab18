"""The built-in bots, made to respect a variant's per-move hooks."""

import random
from typing import Any

from remeld._bots.advice import advised
from remeld._bots.one_move_ahead import allowed_own_actions, best_action, lacks_advice
from remeld._core import Action, NativeBot, View
from remeld._play.laying import tidied
from remeld._play.notes import allowed_actions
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

            move = think(view, self._setting("effort"), self._setting("goal"), self.native.chance(view))
            return tidied(view, move) if self.native.tidy else move
        if view._notes is None:
            return self.native.choose(view)
        return self.with_hooks(view, None)

    def with_hooks(self, view: View, native_choice: Action | None) -> Action:
        """The move after the variant's veto and advice. `native_choice` saves choosing again."""
        native_choice = native_choice or self._native_choice(view)
        choice = _allowed_choice(view, native_choice)
        seed = self.native.chance(view)
        if self.name == "random":
            action = self._or_plugin_action(view, choice, seed)
        elif lacks_advice(view.rules._hooks):
            action = advised(view, best_action(view, choice, seed))
        elif (action := advised(view, choice)) is choice and choice.is_custom:
            action = best_action(view, choice, seed)
        return tidied(view, action) if action is not native_choice and self.native.tidy else action

    def _native_choice(self, view: View) -> Action | None:
        """None where it would take a plugin's own action, as when a phase offers nothing else."""
        try:
            return self.native.choose(view)
        except InputError:
            if not view._kinds():
                raise
            return None

    def _or_plugin_action(self, view: View, choice: Action, seed: int) -> Action:
        """Gives each kind of the plugin's actions the same chance as each built-in kind."""
        own = allowed_own_actions(view)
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


def _allowed_choice(view: View, wanted: Action | None) -> Action:
    """The move that the bot wants, or the nearest thing to it that the veto accepts."""
    if wanted is None and (own := allowed_own_actions(view)):
        return own[0]
    if wanted is not None and veto(view, wanted) is None:
        return wanted
    if (action := next(allowed_actions(view), None)) is None:
        raise PluginError(f"the plugin {view.rules.variant} leaves seat {view.seat} no legal move")
    return action
