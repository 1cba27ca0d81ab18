"""The actions that a plugin adds to the built-in ones."""

from remeld._core import Action, View
from remeld._support.messages import shown
from remeld.plugin._turn import custom_actions


def own_actions(view: View) -> list[Action]:
    """The plugin's actions that it lists and that the turn allows now."""
    rules = view.rules
    if not rules._hooks.has("remeld_actions") or view.is_over or view.seat != view.to_move:
        return []
    listed = rules._hooks.gather("remeld_actions", Action, view=view, options=rules.options)
    kinds = view._open_kinds() if listed else ()
    for action in listed:
        if not action.is_custom or (action.kind not in kinds and action.kind not in custom_actions(rules.turn)):
            raise rules._hooks.fault("remeld_actions", f"offers {shown(action)}, for which the turn has no custom step")
    return [action for action in dict.fromkeys(listed) if action.kind in kinds]


def typed(action: Action) -> str:
    """A move other than a play, as a player types it."""
    return " ".join([action.kind, *(f"{key}={value}" for key, value in action.arguments.items())])
