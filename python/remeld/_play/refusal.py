"""A refusal as a value, for an app to show."""

from itertools import pairwise

from msgspec import Struct

from remeld._core import Card, CardSet, cards_in
from remeld._play.card_lists import in_tiles, is_in_tiles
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
    message = str(error)
    if isinstance(error, IllegalMove):
        return Refusal(error.code, message, error.cards)
    choices = error.choices
    pieces = [piece for meld in choices[:1] for piece in cards_in(meld) if piece != ""]
    declared = [card for card, after in pairwise(pieces) if isinstance(card, Card) and str(after)[0] == "="]
    return Refusal("ambiguous_joker", message, CardSet(declared), choices)


def refused(template: str, code: str, cards: CardSet, is_of_tiles: bool) -> IllegalMove:
    """The refusal whose `template` has a place for the `{cards}` at fault, and maybe for the `{noun}`."""
    tiles = is_of_tiles or is_in_tiles(cards)
    cards = in_tiles(cards) if tiles else cards
    return IllegalMove(template.format(cards=cards, noun="tile" if tiles else "card"), code, cards)


def require_turn(seat: int, to_move: int) -> None:
    if seat != to_move:
        raise IllegalMove(f"it is the turn of seat {to_move}, not of seat {seat}", "out_of_turn")
