"""A refusal as a value, for an app to show."""

from itertools import pairwise

from msgspec import Struct

from remeld._core import Card, CardSet, cards_in
from remeld._play.card_lists import in_tiles, is_in_tiles
from remeld.errors import AmbiguousJoker, IllegalMove

Refused = (IllegalMove, AmbiguousJoker)


class Refusal(Struct, frozen=True, repr_omit_defaults=True):
    """Why a meld or a move is not allowed: a `code` that never changes, words for a player, and the `cards` at fault.

    For an ambiguous joker, `choices` holds each way to write its meld. In a game of cards, `message_in_tiles` is for
    an app that shows them as tiles; it is empty for a plugin's own words.
    """

    code: str
    message: str
    cards: CardSet
    choices: tuple[str, ...] = ()
    message_in_tiles: str = ""


def refusal_of(error: IllegalMove | AmbiguousJoker) -> Refusal:
    message = error.message
    of_tiles = "" if error.message_in_tiles == message else error.message_in_tiles
    if isinstance(error, IllegalMove):
        return Refusal(error.code, message, error.cards, (), of_tiles)
    choices = error.choices
    pieces = [piece for meld in choices[:1] for piece in cards_in(meld) if piece != ""]
    declared = [card for card, after in pairwise(pieces) if isinstance(card, Card) and str(after)[0] == "="]
    return Refusal("ambiguous_joker", message, CardSet(declared), choices, of_tiles)


def refused(template: str, code: str, cards: CardSet, is_of_tiles: bool) -> IllegalMove:
    """The refusal whose `template` has a place for the `{cards}` at fault, and maybe for the `{noun}`."""
    message_in_tiles = template.format(cards=in_tiles(cards), noun="tile")
    if is_of_tiles or is_in_tiles(cards):
        return IllegalMove(message_in_tiles, code, in_tiles(cards))
    refusal = IllegalMove(template.format(cards=cards, noun="card"), code, cards)
    refusal.message_in_tiles = message_in_tiles
    return refusal


def require_turn(seat: int, to_move: int) -> None:
    if seat != to_move:
        raise IllegalMove(f"it is the turn of seat {to_move}, not of seat {seat}", "out_of_turn")
