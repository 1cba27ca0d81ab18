"""Listing the tables that a play of given cards can leave."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast

from remeld._core import Arrangements, CardSet, Meld, Play, Position, Table, arrangements
from remeld._play.vetoes import ignoring_veto
from remeld.errors import IllegalMove


def tables_like(
    position: Position, play: Play, budget: int | None = None, excluded: Sequence[Meld] = ()
) -> Iterator[Play | None]:
    """Every legal play of the cards of `play`, the nearest to it first. It asks no veto.

    None stands for a table that was tried in vain, so that the caller can count the work and stop.
    Tables with a meld of `excluded` may be left out. The caller can add to it between two plays.
    """
    position, seen = position._without_veto(), set[frozenset[tuple[Meld, int]]]()
    for kept in _melds_to_keep(position, play):
        moved = position.table.cards + position.heap + play.cards - Table(kept, position.rules).cards
        for taken in _subsets(position.loose):
            yield None
            for melds in _arrangements(position, moved + taken, kept, excluded, budget):
                table = [*kept, *melds]
                is_new = (key := frozenset(Counter(table).items())) not in seen
                seen.add(key)
                yield _judged(position, table, position.loose - taken) if is_new else None


def _arrangements(
    position: Position, cards: CardSet, kept: Sequence[Meld], excluded: Sequence[Meld], budget: int | None
) -> Iterator[Table]:
    listing, applied = cast(Arrangements, ignoring_veto(arrangements, position.rules, cards, budget=budget)), 0
    while not any(meld in kept for meld in excluded[applied:]):
        if applied < len(excluded):
            listing.exclude(excluded[applied:])
            applied = len(excluded)
        if (melds := next(listing, None)) is None:
            return
        yield melds


def _melds_to_keep(position: Position, play: Play) -> Iterator[Sequence[Meld]]:
    """All the melds; those that `play` leaves alone; all but one of those; and at last none."""
    yield list(position.table)
    opening = None if position.opened else position.rules.opening
    if not position.table or (opening and not opening.uses_table and not opening.opening_then_table):
        return
    untouched = list((Counter(position.table) & Counter(play.table)).elements())
    if 0 < len(untouched) < len(position.table):
        yield untouched
    if len(untouched) > 1:
        yield from (untouched[:place] + untouched[place + 1 :] for place in range(len(untouched)))
    yield []


def _subsets(cards: CardSet) -> Iterator[CardSet]:
    distinct = cards.distinct()
    for counts in product(*(range(cards.count(card) + 1) for card in distinct)):
        yield CardSet(card for card, count in zip(distinct, counts, strict=True) for _ in range(count))


def _judged(position: Position, table: list[Meld], loose: CardSet) -> Play | None:
    try:
        return position.check(table, loose)
    except IllegalMove:
        return None
