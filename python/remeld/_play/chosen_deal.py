"""A deal of chosen cards, as `Game.from_cards` sets it up."""

from collections.abc import Sequence
from functools import reduce
from operator import sub
from typing import TYPE_CHECKING

from remeld._core import CardSet, Deal, Position, in_order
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
    held, face_up, top = (
        [CardSet(hand) for hand in hands],
        CardSet(loose),
        in_order("" if stock is None else stock, rules),
    )
    melds = Position(rules, table=table, hand="").table
    rest = reduce(sub, held, rules.cards - face_up - top - melds.cards)
    below, retired = (CardSet(), rest) if whole_stock else (rest, CardSet())
    return Deal.from_layout(rules, first, held, face_up, [*top, *below], melds, _seats(opened, held), retired)


def _seats(opened: object, hands: Sequence[CardSet]) -> Sequence[int]:
    """The seats that `opened` names: all or none, a list of them, or true or false for each."""
    if isinstance(opened, bool | None):
        return [seat for seat, hand in enumerate(hands) if opened and hand]
    if isinstance(opened, list | tuple):
        flags = sum(isinstance(one, bool) for one in opened)
        if not flags:
            return opened
        if flags == len(opened) == len(hands):
            return [seat for seat, flag in enumerate(opened) if flag]
    raise InputError(
        f"opened must be true, false, a list of seats, or true or false for each seat, not {shown(opened)}"
    )
