"""A deal of chosen cards, as `Game.from_cards` sets it up."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from remeld._core import CardSet, Deal, in_order
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld._core import _Cards, _Melds


def chosen_deal(
    rules: Rules,
    hands: "Sequence[_Cards]",
    stock: "_Cards",
    loose: "_Cards",
    first: int,
    table: "_Melds",
    opened: bool | Sequence[int] | None,
    whole_stock: bool | None,
) -> Deal:
    if not isinstance(whole_stock, bool | None):
        raise InputError(f"whole_stock must be true or false, not {shown(whole_stock)}")
    top = in_order("" if stock is None else stock, rules)
    # Each is read by itself, since they may be in different notations.
    held, face_up = [CardSet(hand) for hand in hands], CardSet(loose)
    return Deal.from_layout(rules, first, held, face_up, top, table, _seats(opened, rules), bool(whole_stock))


def _seats(opened: object, rules: Rules) -> Sequence[int]:
    """The seats that `opened` names: all or none, a list of them, or true or false for each."""
    if isinstance(opened, bool | None):
        return rules.playing if opened else ()
    if isinstance(opened, list | tuple):
        flags = sum(isinstance(one, bool) for one in opened)
        if not flags:
            return opened
        if flags == len(opened) == rules.players:
            return [seat for seat, flag in enumerate(opened) if flag]
    raise InputError(
        f"opened must be true, false, a list of seats, or true or false for each seat, not {shown(opened)}"
    )
