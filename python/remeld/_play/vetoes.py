"""Asking a variant's veto, and finding a play that it accepts."""

from collections.abc import Callable, Iterator
from contextvars import ContextVar
from itertools import islice
from typing import ParamSpec, TypeVar

from remeld._core import Action, Play, Position, View
from remeld._play.card_lists import with_tiles
from remeld._support.messages import shown
from remeld.errors import IllegalMove, InputError, SearchLimit

PLAYS_TRIED = 300
_SHORT_SEARCH = 50_000
_P = ParamSpec("_P")
_T = TypeVar("_T")
_in_force = ContextVar("in_force", default=True)


def is_in_force() -> bool:
    """Whether a question that is asked now must respect the veto."""
    return _in_force.get()


def ignoring_veto(function: Callable[_P, _T], *given: _P.args, **named: _P.kwargs) -> _T:
    """Calls `function` so that no question of its asks a veto. A veto or a finder would otherwise call itself."""
    token = _in_force.set(False)
    try:
        return function(*given, **named)
    finally:
        _in_force.reset(token)


def veto(view: View, action: Action) -> str | None:
    """Why the variant refuses an otherwise legal action, if it does."""
    if not (rules := view.rules).has_veto:
        return None
    hooks = rules._hooks
    # This is `ignoring_veto` written out, since it runs at every move.
    token = _in_force.set(False)
    try:
        reason = hooks.ask("remeld_veto", {"view": view, "action": action, "options": rules.options})
    finally:
        _in_force.reset(token)
    if reason is None:
        return None
    if not (isinstance(reason, str) and reason):
        raise hooks.fault("remeld_veto", f"must give a reason in words, or None to allow the move, not {shown(reason)}")
    return with_tiles(reason) if rules.tiles else reason


def allowed_play(view: View, *, any_will_do: bool = False) -> Play | None:
    """A play that the veto accepts, if one can be found."""
    hooks = view.rules._hooks
    if not hooks.finds_plays:
        # Where it decides who must play, every caller has to find the same play.
        tried = _candidates(view, any_will_do and not view._is_bound_to_play())
        return next((play for play in tried if veto(view, Action(play)) is None), None)
    found = ignoring_veto(hooks.ask, "remeld_find_play", {"view": view, "options": view.rules.options})
    if found is None:
        return None
    try:
        play = view.position._without_veto().check(hooks.expect("remeld_find_play", found, Play))
        require_no_veto(view, Action(play))
    except InputError as error:
        raise hooks.fault("remeld_find_play", f"found a play that is refused: {error}") from error
    return play


def _candidates(view: View, any_will_do: bool) -> Iterator[Play]:
    """Ever smaller best plays, and then others."""
    position, find = view.position._without_veto(), good_play if any_will_do else Position.best_play
    play = find(position)
    while play is not None:
        yield play
        play = find(position, most=len(play.cards) - 1) if len(play.cards) > 1 else None
    yield from islice(position.plays(), PLAYS_TRIED)


def good_play(position: Position, most: int | None = None) -> Play | None:
    """The best play, or the best that a short search finds. None only if there is no play. It asks no veto."""
    position = position._without_veto()
    try:
        return position.best_play(most=most, budget=_SHORT_SEARCH)
    except SearchLimit as limit:
        return limit.play or next(position.plays(most=most), None)


def require_no_veto(view: View, action: Action) -> None:
    if (reason := veto(view, action)) is not None:
        raise IllegalMove(reason, "vetoed", action.play.cards if action.play else None)
