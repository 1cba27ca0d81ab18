"""The piles of a draft: cards in an order, which may or may not be a meld yet."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec import Struct

from remeld._core import Card, CardSet, Meld
from remeld._play.card_lists import listed
from remeld._play.refusal import Refusal, Refused, refusal_of
from remeld._support.messages import shown, whole
from remeld._variants.rules import Rules
from remeld.errors import InputError

# Every mixture of readings is tried for up to six jokers.
_MOST_MIXTURES = 3**6
# A way to read a card, after its place in the order of likelihood.
_Reading = tuple[int, Card]


class Pile(Struct, frozen=True):
    """Cards that lie together in a draft. Either they are a `meld`, or `problem` says why not."""

    cards: tuple[Card, ...]
    meld: Meld | None
    problem: Refusal | None

    def __str__(self) -> str:
        return format(self)

    def __format__(self, notation: str) -> str:
        return " ".join(format(card, notation) for card in self.cards)


class Placed(NamedTuple):
    """A card in a pile. For a joker, `home` is how it was first declared, which is preferred wherever it fits."""

    card: Card
    home: Card | None = None
    is_insisted: bool = False

    def readings(self) -> list[Card]:
        """What the card may be read as, the likeliest first."""
        home = self.home or self.card
        if self.is_insisted or (home.stands_for is None and self.card.stands_for is None):
            return [self.card]
        [undeclared] = CardSet(self.card)
        return list({card.stands_for: card for card in (home, self.card, undeclared)}.values())


def declared(card: Card) -> Placed:
    """A card as the player gives it. A joker that the player has declared is not read in any other way."""
    return Placed(card) if card.stands_for is None else Placed(card, card, is_insisted=True)


def notation_of(rules: Rules) -> str:
    return "tiles" if rules.tiles else "cards"


def take(pile: list[Placed], cards: Sequence[Card]) -> list[Placed]:
    """Removes `cards`, which are all there. A declared joker is taken before any other, and else an undeclared one."""
    taken = {}
    for is_exact in (True, False):
        for place, card in enumerate(cards):
            likes = [
                (one.card.stands_for is not None, at)
                for at, one in enumerate(pile)
                if one.card == card and (not is_exact or one.card.stands_for == card.stands_for)
            ]
            if likes and place not in taken:
                taken[place] = pile.pop(min(likes)[1])
    return [taken[place] for place in range(len(cards))]


def pick(pile: list[Placed], cards: Sequence[Card], places: object) -> list[Placed]:
    """As `take`, for cards that lie at the given places."""
    at = [whole(place, "a place in the pile", 0, len(pile) - 1) for place in listed(places, "places")]
    if len(set(at)) != len(at) or [pile[place].card for place in at] != list(cards):
        raise InputError(f"what is picked does not lie at the places {shown(at)}")
    taken = [pile[place] for place in at]
    pile[:] = [one for place, one in enumerate(pile) if place not in at]
    return taken


def read(placed: Sequence[Placed], rules: Rules) -> tuple[Pile, tuple[Placed, ...]]:
    """The pile, with as few jokers read anew as will make it a meld, and how its cards then lie."""
    options = [list(enumerate(one.readings())) for one in placed]
    problem = None
    for reading in sorted(_mixtures(options), key=_changes):
        cards = [card for _, card in reading]
        try:
            meld = Meld(cards, rules)
        except Refused as error:
            problem = refusal_of(error)
            if not problem.choices:
                continue
            placed = [one._replace(card=card) for one, card in zip(placed, cards, strict=True)]
            break
        rest = [one._replace(card=card) for one, card in zip(placed, cards, strict=True)]
        homes = take(rest, list(meld))
        return Pile(tuple(meld), meld, None), tuple(
            Placed(card, one.home) for card, one in zip(meld, homes, strict=True)
        )
    return Pile(tuple(one.card for one in placed), None, problem), tuple(Placed(one.card, one.home) for one in placed)


def _mixtures(options: Sequence[Sequence[_Reading]]) -> Iterable[Sequence[_Reading]]:
    """Each way to read the cards or, if those are too many, each way that reads all the jokers alike."""
    if prod(map(len, options)) <= _MOST_MIXTURES:
        return product(*options)
    return ([some[min(rank, len(some) - 1)] for some in options] for rank in range(3))


def _changes(reading: Sequence[_Reading]) -> tuple[int, int]:
    return sum(card.stands_for is None for _, card in reading), sum(rank for rank, _ in reading)
