"""Wild tiles and kinds of meld of a plugin's own."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal

from remeld._core import Card
from remeld.plugin._part import Part


class Wild(Part, frozen=True):
    """A kind of wild tile. With `fills`, `stands_for` and `counts` left alone, it is a joker under another name.

    name: How it is written: 2 to 16 small letters that spell no card.
    copies: How many the deck has, from 1 to 4.
    fills: How many neighbouring places of any meld it fills, up to 4. With 0, only a place that names it.
    stands_for: A function that says whether it may fill a place for a card. By default it may.
    counts: What it counts in an opening. By default, the cards of its places.
    """

    name: str
    copies: int = 2
    fills: int = 1
    stands_for: Callable[[Card], bool] | None = None
    counts: int | None = None

    @property
    def is_joker(self) -> bool:
        """Whether it is just a joker under another name."""
        return self.fills == 1 and self.stands_for is None and self.counts is None


class Place(Part, frozen=True):
    """One more place in a meld, which is built from its ends inwards.

    card: The card that the place is for, and counts as. With a `tile` it may be None.
    then: The state that follows: any hashable value but None.
    tile: The name of a wild tile that alone may lie here.
    side: The end at which the place is added: `left`, `right`, or `both` for one at each.
    """

    card: Card | None
    then: Hashable
    tile: str | None = None
    side: Literal["left", "right", "both"] = "left"


class Variation(Part, frozen=True):
    """The variant's own runs, with tiles that alter them. It follows every option, in C and JavaScript too.

    change: A tile that fills one place of a run, which then goes on in another suit.
    mirror: A tile in the middle of a meld, between a run in either direction, or a group, and its reverse.
    """

    change: str | None = None
    mirror: str | None = None


def _anywhere(state: object) -> bool:
    return True


class MeldKind(Part, frozen=True):
    """A kind of meld, as the places that may follow one another.

    name: What rules and refusals call it.
    places: A function from a state, None at first, to each `Place` that may come next. Or else a `Variation`.
    fewest: The fewest tiles.
    complete: A function that says whether the meld may end in a state. By default it may end in any.
    """

    name: str
    places: Callable[[Any], Iterable[Place]] | Variation
    fewest: int = 3
    complete: Callable[[Any], bool] = _anywhere
