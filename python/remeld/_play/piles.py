"""The piles of a draft: cards in an order, which may or may not be a meld yet."""

from msgspec import Struct

from remeld._core import Card, Meld
from remeld._migrations.drafts import Fields
from remeld._play.refusal import Refusal
from remeld._variants.rules import Rules

# Pickles of drafts from before format 3 name this class.
Placed = Fields


class Pile(Struct, frozen=True, repr_omit_defaults=True):
    """Cards that lie together in a draft. Either they are a `meld`, or `problem` says why not.

    A pile that split off by itself has the number of the pile that it was part of, as `split_from`.
    """

    cards: tuple[Card, ...]
    meld: Meld | None
    problem: Refusal | None
    split_from: int | None = None

    def __str__(self) -> str:
        return format(self)

    def __format__(self, notation: str) -> str:
        return " ".join(format(card, notation) for card in self.cards)


def notation_of(rules: Rules) -> str:
    return "tiles" if rules.tiles else "cards"
