"""A refusal as a value, for an app to show."""

from msgspec import Struct

from remeld._core import CardSet
from remeld.errors import AmbiguousJoker, IllegalMove

Refused = (IllegalMove, AmbiguousJoker)


class Refusal(Struct, frozen=True, repr_omit_defaults=True):
    """Why a meld or a move is not allowed: a `code` that never changes, words for a player, and the `cards` at fault.

    For an ambiguous joker, `choices` holds each way to write its meld.
    """

    code: str
    message: str
    cards: CardSet
    choices: tuple[str, ...] = ()


def refusal_of(error: IllegalMove | AmbiguousJoker) -> Refusal:
    if isinstance(error, IllegalMove):
        return Refusal(error.code, str(error), error.cards)
    jokers = [card for meld in error.choices[:1] for card in CardSet(meld) if card.is_joker]
    return Refusal("ambiguous_joker", str(error), CardSet(jokers), error.choices)


def require_turn(seat: int, to_move: int) -> None:
    if seat != to_move:
        raise IllegalMove(f"it is the turn of seat {to_move}, not of seat {seat}", "out_of_turn")
