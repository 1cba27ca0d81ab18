"""Cards as lists: taken from an iterable, and written one by one."""

from collections.abc import Iterable
from itertools import islice

from remeld._core import Card, CardSet, Meld, Table, cards_in
from remeld._support.messages import shown
from remeld.errors import InputError

MOST_ITEMS = 1000


def listed(items: object, what: str) -> list[object]:
    if not isinstance(items, Iterable) or isinstance(items, bytes | dict):
        raise InputError(f"expected {what}, not {shown(items)}")
    if len(found := list(islice(items, MOST_ITEMS + 1))) > MOST_ITEMS:
        raise InputError(f"expected {what}, not more than {MOST_ITEMS} items")
    return found


def words(items: Iterable[Card | Meld], tiles: bool = False) -> list[str]:
    """Each card or meld as text. With `tiles`, cards are written as tiles."""
    return [format(item, "tiles" if tiles else "") for item in items]


def is_in_tiles(cards: Card | CardSet | Meld | Table) -> bool:
    """Whether they are written as tiles, in any letters."""
    return str(cards) != f"{cards:cards}"


def in_tiles(cards: CardSet) -> CardSet:
    """The same cards, written as tiles: in the user's own letters, if they already are."""
    return cards if is_in_tiles(cards) else CardSet(f"{cards:tiles}")


def with_tiles(text: str) -> str:
    """`text` with each card that it names written as a tile."""
    return "".join(piece if isinstance(piece, str) else f"{piece:tiles}" for piece in cards_in(text))
