"""A variant's advice to the built-in bots."""

from remeld._core import Action, View
from remeld._play.own_actions import own_actions
from remeld._play.vetoes import veto
from remeld._support.messages import shown
from remeld.errors import IllegalMove, InputError


def advised(view: View, choice: Action) -> Action:
    """What the variant would have a bot do in place of `choice`.

    A base cannot know a later variant's turn or veto, so advice that those rule out is passed over.
    """
    hooks = view.rules._hooks
    if not hooks.has("remeld_advise"):
        return choice
    advice: Action | None = hooks.ask("remeld_advise", {"view": view, "choice": choice, "options": view.rules.options})
    if advice is None:
        return choice
    kind = hooks.expect("remeld_advise", advice, Action).kind
    if kind not in (view._kinds() if kind == "play" else view._open_kinds()):
        return choice
    try:
        if advice.play is not None:
            view.position._without_veto().check(advice.play)
        elif advice.is_custom and advice not in own_actions(view):
            raise IllegalMove("remeld_actions does not list it")
    except InputError as error:
        raise hooks.fault("remeld_advise", f"gave {shown(advice)}, which is illegal: {error}") from error
    return advice if veto(view, advice) is None else choice
