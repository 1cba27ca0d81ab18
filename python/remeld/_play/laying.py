"""The play of chosen cards, for a player who leaves the arranging to the engine."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from remeld._core import Action, Hint, Play, Position, View, arrange
from remeld._play.vetoes import allowed_play, ignoring_veto, veto
from remeld.errors import IllegalMove, SearchLimit

if TYPE_CHECKING:
    from remeld._core import _Cards, _Goal

_TIDYING_BUDGET = 20_000
_VETO_BUDGET = 2_000_000


def unvetoed_play_of_cards(view: View, cards: "_Cards") -> Play:
    """The play of exactly `cards` that disturbs the table least. If a veto refuses that, another way."""
    try:
        return view.position._play_of_cards(cards)
    except SearchLimit:
        # A veto may leave too many ways to try, even for the play that the turn lists.
        listed = _listed_play(view) if view.rules.has_veto else None
        if listed and listed.cards == view.hand & cards and view.position._lays_as_declared(listed, cards):
            return listed
        raise


def tidied(view: View, action: Action) -> Action:
    """A legal move with the same cards laid as a hint would lay them, unless a veto refuses that."""
    hint = None if action.play is None else view.position._without_veto().hint(action.play)
    return action if hint is None or veto(view, Action(hint.play)) is not None else Action(hint.play)


def allowed_hint(view: View, position: Position, goal: "_Goal" = "cards") -> Hint | None:
    """The best play that the turn and any veto allow. `position` is the view's, written as the hint is to be.

    Under a veto that leaves too many plays to try, it is not `exact`, and may have no steps.
    """
    position = position._without_veto()
    if view.rules.has_veto and "play" in view._kinds():
        with suppress(SearchLimit):
            play = view.position.best_play(goal, budget=_VETO_BUDGET)
            tidy = play and view.position.hint(play)
            return tidy and position._explain(position.check(tidy.play), tidy.exact)
    if (listed := _listed_play(view)) is None:
        return None
    best = position.best_play(goal) or listed
    for play in (best, listed):
        hint = position.hint(play)
        if hint and (accepted := accepted_arrangement(view, hint.play, listed)):
            if accepted != hint.play:
                return Hint(position.check(accepted), (), 0, False)
            return hint if play is best else Hint(hint.play, hint.steps, hint.broken, False, hint.instructions)
    return None


def doubt_of_hint(view: View, hint: Hint | None) -> str | None:
    """What must be said of an `allowed_hint`, if a veto leaves it in doubt."""
    if not view.rules.has_veto or (hint is not None and hint.exact):
        return None
    if hint is not None:
        return "this game has a special rule that a hint cannot look into, so there may be a better play"
    if "play" not in view._kinds() or view.rules._hooks.finds_plays:
        return None
    return "a special rule of this game refused every play that was tried, but it may allow another"


def shown_position(view: View, tiles: bool) -> Position:
    """The view's position. With `tiles`, a game of cards is written in tiles."""
    if not tiles or view.rules.tiles:
        return view.position
    table, hand, loose = (f"{part:tiles}" for part in (view.table, view.hand, view.loose))
    return Position(view.rules, table, hand, loose, view.opened[view.seat])._situated(view.position._situation)


def default_action(view: View) -> Action:
    """The move that does least, among those open to the seat to move."""
    refused: list[str] = []
    while (action := view._default_action(refused)) is not None:
        if veto(view, action) is None:
            return action
        if action.play and (play := _listed_play(view)):
            with suppress(SearchLimit):
                play = unvetoed_play_of_cards(view, play.cards)
            return Action(play)
        refused.append(action.kind)
    if not (others := view.other_actions):
        raise IllegalMove("the deal is over", "deal_over") if view.is_over else IllegalMove("the turn allows no move")
    return others[0]


def accepted_arrangement(view: View, play: Play, listed: Play | None = None) -> Play | None:
    """A way to lay the cards of `play` that the veto accepts, if one of the few that are tried is."""
    return next((one for one in _arrangements(view, play, listed) if veto(view, Action(one)) is None), None)


def _arrangements(view: View, play: Play, listed: Play | None) -> Iterator[Play]:
    """As given, then the tidiest, as new melds apart from the table's, as `listed`, and as the search has it."""
    yield play
    position = view.position._without_veto()
    if (hint := position.hint(play, budget=_TIDYING_BUDGET)) is not None:
        yield hint.play
    with suppress(IllegalMove, SearchLimit):
        if (apart := ignoring_veto(arrange, position.rules, play.cards)) is not None:
            yield position.check([*position.table, *apart], position.loose)
    if listed is not None and listed.cards == play.cards:
        yield listed
    yield from filter(None, [position.lay(play.cards)])


def _listed_play(view: View) -> Play | None:
    """The play of `view.actions`, searched for in full if they leave it out only because the position is hard."""
    listed = next((action.play for action in view.actions if action.play), None)
    return listed or (allowed_play(view) if "play" in view._kinds() else None)
