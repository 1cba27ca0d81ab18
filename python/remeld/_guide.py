"""What per-move hooks add to a seat's view: vetoes, a plugin's own actions, and its state."""

import pickle
from collections.abc import Iterator
from itertools import islice
from typing import Any

from remeld._core import Action, Play, Position, View
from remeld._messages import shown
from remeld.errors import IllegalMove, InputError, SearchLimit
from remeld.plugin._turn import custom_actions

PLAYS_TRIED = 300
_SHORT_SEARCH = 50_000


def copied(state: dict[Any, Any]) -> dict[Any, Any]:
    """A deep copy, many times quicker than `deepcopy` makes one."""
    twin: dict[Any, Any] = pickle.loads(pickle.dumps(state)) if state else {}
    return twin


class Guide:
    """Holds only what one seat may know, so that a view can be sent anywhere."""

    __slots__ = ("public", "secret")

    def __init__(self, public: dict[Any, Any], secret: dict[Any, Any]) -> None:
        self.public, self.secret = public, secret

    @property
    def state(self) -> dict[Any, Any]:
        return copied(self.public | self.secret)

    def actions(self, view: View) -> tuple[Action, ...]:
        kinds = view._kinds()
        play = allowed_play(view) if "play" in kinds else None
        simple = [Action(kind) for kind in kinds if kind in ("draw", "pass", "knock")]
        others = [action for action in (*simple, *own_actions(view)) if veto(view, action) is None]
        return tuple(others) if play is None else (Action(play), *others)


def veto(view: View, action: Action) -> str | None:
    """Why the variant refuses an otherwise legal action, if it does."""
    if not (hooks := view.rules._hooks).has("remeld_veto"):
        return None
    reason = hooks.call("remeld_veto", view=view, action=action, options=view.rules.options)
    if reason is not None and not (isinstance(reason, str) and reason):
        raise hooks.fault("remeld_veto", f"must give a reason in words, or None to allow the move, not {shown(reason)}")
    return reason


def own_actions(view: View) -> list[Action]:
    """The plugin's actions that it lists and that the turn allows now."""
    rules = view.rules
    if not rules._hooks.has("remeld_actions") or view.is_over or view.seat != view.to_move:
        return []
    listed = rules._hooks.gather("remeld_actions", Action, view=view, options=rules.options)
    kinds = view._kinds() if listed else ()
    for action in listed:
        if not action.is_custom or (action.kind not in kinds and action.kind not in custom_actions(rules.turn)):
            raise rules._hooks.fault("remeld_actions", f"offers {shown(action)}, for which the turn has no custom step")
    return [action for action in dict.fromkeys(listed) if action.kind in kinds]


def advised(view: View, choice: Action) -> Action:
    """What the variant would have a bot do in place of `choice`.

    A base cannot know a later variant's turn or veto, so advice that those rule out is passed over.
    """
    hooks = view.rules._hooks
    advice: Action | None = hooks.call("remeld_advise", view=view, choice=choice, options=view.rules.options)
    if advice is None or hooks.expect("remeld_advise", advice, Action).kind not in view._kinds():
        return choice
    try:
        if advice.play is not None:
            view.position.check(advice.play)
        elif advice.is_custom and advice not in own_actions(view):
            raise IllegalMove("remeld_actions does not list it")
    except InputError as error:
        raise hooks.fault("remeld_advise", f"gave {shown(advice)}, which is illegal: {error}") from error
    return advice if veto(view, advice) is None else choice


def allowed_play(view: View) -> Play | None:
    """A play that the veto accepts, if one can be found."""
    hooks = view.rules._hooks
    if not hooks.has("remeld_find_play"):
        return next((play for play in _candidates(view) if veto(view, Action(play)) is None), None)
    found = hooks.call("remeld_find_play", view=view, options=view.rules.options)
    if found is None:
        return None
    try:
        play = view.position.check(hooks.expect("remeld_find_play", found, Play))
        require_no_veto(view, Action(play))
    except InputError as error:
        raise hooks.fault("remeld_find_play", f"found a play that is refused: {error}") from error
    return play


def _candidates(view: View) -> Iterator[Play]:
    """Ever smaller best plays, and then others."""
    position = view.position
    play = good_play(position)
    while play is not None:
        yield play
        play = good_play(position, most=len(play.cards) - 1) if len(play.cards) > 1 else None
    yield from islice(position.plays(), PLAYS_TRIED)


def good_play(position: Position, most: int | None = None) -> Play | None:
    """The best play, or the best that a short search finds. None only if there is no play."""
    try:
        return position.best_play(most=most, budget=_SHORT_SEARCH)
    except SearchLimit as limit:
        return limit.play or next(position.plays(most=most), None)


def require_no_veto(view: View, action: Action) -> None:
    if (reason := veto(view, action)) is not None:
        raise IllegalMove(reason, "vetoed", action.play.cards if action.play else None)
