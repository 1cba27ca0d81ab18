"""The view that a typed position stands for, once the sizes of the other hands are known."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from remeld._core import Action, Position, View, typed_deal
from remeld._play.game import Game
from remeld._play.stand_ins import Unknown, view_without
from remeld._play.vetoes import good_play, veto
from remeld._support.messages import printable, shown, whole
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld._core import _Cards

# The members of the view that are only a guess.
_UNTYPED = ("state", "turns", "moves", "missed_turns")
# The core checks each number against the deal.
_MOST = 2**32 - 1


def typed_view(
    position: Position,
    others: Sequence[int],
    stock: int | None = None,
    *,
    unopened: Sequence[int] | None = None,
    passed: Sequence[int] = (),
    retired: "_Cards" = "",
    phase: str | None = None,
    turns_left: int | None = None,
) -> View:
    """The view of seat 0, which is to move with the hand of `position`. Seats 1, 2 and so on hold `others` cards.

    The `stock` is what those leave of the deck, less any `retired` cards; if given, it is checked. `unopened` lists the
    other seats that have made no play: by default all on an empty table, and otherwise none.
    `passed` lists those that have passed on an empty stock since the last play.
    The `phase` is by default the first in which cards can be laid. In a last round, `turns_left` follow this one.
    """
    if not isinstance(position, Position):
        raise InputError(f"expected a Position, not {shown(position)}")
    if not isinstance(phase, str | None):
        raise InputError(f"expected the name of a phase, not {shown(phase)}")
    rules = position.rules
    around = {
        "others": _numbers(others, "others", "a hand's size"),
        "stock": None if stock is None else whole(stock, "the stock", 0, _MOST),
        "unopened": None if unopened is None else _numbers(unopened, "unopened", "a seat in unopened"),
        "passed": _numbers(passed, "passed", "a seat in passed"),
        "phase": phase and printable(phase),
        "turns_left": None if turns_left is None else whole(turns_left, "turns_left", 0, _MOST),
    }
    view = Game._of(rules, typed_deal(position, Position(rules, hand=retired).hand, around), (0, 0)).view(0)
    if view.to_move != 0 or not view.actions:
        raise InputError(f"this hand has no move in the phase {shown(view.phase)}")
    if rules.has_veto:
        # The melds of a heap are a guess too.
        _require_veto_can_judge(view, _UNTYPED + ("table",) * bool(position.heap))
    return view


def _require_veto_can_judge(view: View, untyped: Sequence[str]) -> None:
    play = good_play(view.position)
    simple = (Action(kind) for kind in view._kinds() if kind in ("draw", "pass", "knock"))
    try:
        for action in (*view.actions, *simple, *([Action(play)] if play else [])):
            veto(view_without(view, untyped), action)
    except Unknown as unknown:
        raise InputError(
            f"the veto of {view.rules.variant} reads {unknown}, which a typed position does not give. Ask in a game"
        ) from None


def _numbers(given: object, name: str, each: str) -> list[int]:
    if not isinstance(given, list | tuple):
        raise InputError(f"{name} must be a list of whole numbers, not {shown(given)}")
    return [whole(number, each, 0, _MOST) for number in given]
