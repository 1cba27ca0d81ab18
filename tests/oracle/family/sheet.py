"""The rules that bear on one play, and a position under them.

A tile is a word such as `r5`, `j` or `double`. A meld is a tuple of places, and a place is a tile and the face that
it shows: `j=r5` is `("j", "r5")`. A tile that is not declared shows itself.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

COLOURS = "borkgpwm"
JOKER = "j"


@dataclass(frozen=True)
class WildTile:
    name: str
    copies: int = 2
    fills: int = 1
    only: frozenset | None = None
    counts: int | None = None


@dataclass(frozen=True)
class Kind:
    """A kind of meld. `states[n]` lists what may follow state n, as (face, tile, side, next state). It starts at 0."""

    states: tuple
    complete: frozenset
    fewest: int = 3


@dataclass(frozen=True)
class Opening:
    """`values[n]` is what the number n counts, and `values[0]` a tile that has none."""

    points: int = 30
    values: tuple = (30, *range(1, 27))
    uses_table: bool = False
    run: bool = False
    jokers: str = "count"
    then_table: bool = False

    def value(self, tile):
        return self.values[number_of(tile)]


@dataclass(frozen=True)
class PlayStep:
    """One way to play. Where a sheet has any, a play must be one of them."""

    fewest: int = 1
    most: int | None = None
    uses_table: bool = True
    required: tuple = ()
    barred: tuple = ()

    def allows(self, laid):
        has_cards = not Counter(self.required) - Counter(laid) and set(self.barred).isdisjoint(laid)
        return has_cards and self.fewest <= len(laid) <= (self.most or len(laid))


@dataclass(frozen=True)
class Sheet:
    suits: int = 4
    ranks: int = 13
    packs: int = 2
    jokers: int = 2
    ace: str = "low"
    min_run: int = 3
    min_group: int = 3
    runs: bool = True
    groups: bool = True
    repeat_suits: bool = False
    joker_rule: str = "free"
    jokers_per_meld: int | None = None
    group_joker: str = "declared"
    wild_ranks: tuple = ()
    wilds: tuple = ()
    kinds: tuple = ()
    twist: bool = False
    opening: Opening | None = None
    fewest: int = 1
    most: int | None = None
    required: tuple = ()
    barred: tuple = ()
    steps: tuple = ()
    most_per_turn: int | None = None

    def steps_for(self, laid):
        return [step for step in self.steps or [PlayStep()] if step.allows(laid)]

    @property
    def colours(self):
        return COLOURS[: self.suits]

    @cached_property
    def specials(self):
        """By name, the wild tiles that are more than jokers."""
        return {wild.name: wild for wild in self.wilds if (wild.fills, wild.only, wild.counts) != (1, None, None)}

    def is_wild(self, tile):
        return number_of(tile) in (0, *self.wild_ranks)

    def is_joker(self, tile):
        return self.is_wild(tile) and tile not in self.specials

    def lines(self):
        """The longest run that starts at each number."""
        numbers = list(range(1, self.ranks + 1))
        order = {"low": numbers, "high": [*numbers[1:], 1], "either": [*numbers, 1], "wrap": numbers * 2}[self.ace]
        return [order[start : start + self.ranks] for start in range(self.ranks)]


@dataclass(frozen=True)
class Case:
    sheet: Sheet
    table: tuple
    hand: tuple
    loose: tuple = ()
    opened: bool = True
    laid_in_turn: int = 0

    @property
    def opening(self):
        return None if self.opened else self.sheet.opening

    @property
    def hand_only(self):
        return self.opening is not None and not (self.opening.uses_table or self.opening.then_table)


@cache
def number_of(tile):
    return int(tile[1:]) if tile[-1].isdigit() else 0


def is_group(meld):
    return len({number_of(face) for _, face in meld} - {0}) == 1


def tiles_in(melds):
    return Counter(tile for meld in melds for tile, _ in meld)


def read(text):
    return tuple((word.partition("=")[0], word.rpartition("=")[2]) for word in text.split())


def written(meld):
    return " ".join(tile if tile == face else f"{tile}={face}" for tile, face in meld)
