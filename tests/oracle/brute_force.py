"""Exhaustive search, for about 12 table cards and 6 hand cards."""

from collections import Counter
from functools import cache
from itertools import combinations

from .cards import (
    JOKER,
    card_of,
    cards_in,
    declared_jokers,
    face_of,
    joker_as,
    joker_faces,
    kind_of,
    shapes_containing,
    value_of,
)
from .legality import frozen_melds_released, legal, opening_allows_cards


def all_plays(case):
    """Return every multiset of hand cards that one play can lay, each as a sorted tuple."""
    search = _Search(case)
    leftovers = _subsets(case.loose)
    frozen = [meld for meld in case.table if case.joker_rule == "frozen" and joker_faces(meld)]
    ways_to_keep = [case.table] if case.hand_only else _subsets(frozen)
    return {
        laid
        for laid in _subsets(case.hand)
        if any(search.finds(laid, loose, whole) for loose in leftovers for whole in ways_to_keep)
    }


def most_kept(case, laid, loose_after):
    """Return the most old melds that survive in any such play, or None if there is no such play."""
    search = _Search(case)
    ways_to_keep = [case.table] if case.hand_only else reversed(_subsets(case.table))
    return next((len(whole) for whole in ways_to_keep if search.finds(laid, loose_after, whole)), None)


def _subsets(items):
    """List the distinct sub-multisets, the smallest first."""
    sizes = range(len(items) + 1)
    return list(dict.fromkeys(subset for size in sizes for subset in combinations(sorted(items), size)))


def _without(items, removed):
    left = list(items)
    for item in removed:
        if item in left:
            left.remove(item)
    return tuple(left)


class _Search:
    def __init__(self, case):
        self.case = case
        self.jokers_per_meld = 1 if case.joker_rule == "frozen" else 13
        self.arrange = cache(self._arrange)

    def finds(self, laid, loose_after, whole):
        """Tell whether some such play keeps each meld of `whole` within a new meld of its own."""
        case = self.case
        if not (laid and Counter(laid) <= Counter(case.hand) and Counter(loose_after) <= Counter(case.loose)):
            return False
        if not opening_allows_cards(case, laid):
            return False
        loose_melded = _without(case.loose, loose_after)
        if case.hand_only:
            melds = None if loose_melded else self.arrange(tuple(sorted(laid)), (), (), case.opening.points)
            table = None if melds is None else (*case.table, *melds)
        elif case.joker_rule == "frozen" and not frozen_melds_released(_without(case.table, whole), laid):
            return False
        else:
            pool = tuple(sorted([*cards_in(case.table).elements(), *laid, *loose_melded]))
            table = self.arrange(pool, whole, self._pins(pool), 0)
        assert table is None or legal(case, table, loose_after, laid), (case, table, loose_after, laid)
        return table is not None

    def _pins(self, pool):
        """List the unreleased jokers, each with the kind of meld that it must be in, if that matters."""
        rule = self.case.joker_rule
        return tuple(
            (joker_as(face), kind if rule == "anchored" else None)
            for face, kind in declared_jokers(self.case.table).elements()
            if rule in ("pinned", "anchored") and face not in pool
        )

    def _arrange(self, pool, whole, pins, points_owed):
        """Split all of `pool` into melds that meet every demand, or return None."""
        if len(pins) > pool.count(JOKER):
            return None
        if not pool:
            return None if whole or points_owed > 0 else ()
        # Some meld must hold these tokens, so trying each meld that does misses nothing.
        if whole:
            required = whole[0].split()
        elif pins:
            required = [pins[0][0]]
        else:
            required = [card for card in pool if card != JOKER][:1]
        for shape, tokens in self._melds_with(required, pool):
            pins_met = [(token, kind) for token in tokens for kind in (None, kind_of(shape))]
            points = sum(value_of(face, self.case.opening.values) for face in shape) if points_owed else 0
            pool_left = _without(pool, map(card_of, tokens))
            rest = self.arrange(pool_left, whole[1:], _without(pins, pins_met), max(0, points_owed - points))
            if rest is not None:
                return (" ".join(tokens), *rest)
        return None

    def _melds_with(self, required, pool):
        if not Counter(map(card_of, required)) <= Counter(pool):
            return
        faces = frozenset(map(face_of, required))
        required_jokers = faces.difference(required)
        most_jokers = min(pool.count(JOKER), self.jokers_per_meld)
        at_hand = set(pool) - required_jokers
        for shape in shapes_containing(faces, self.case.ace):
            forced = set(shape) - at_hand
            if len(forced) > most_jokers:
                continue
            optional = [face for face in shape if face not in forced and face not in faces]
            for count in range(most_jokers - len(forced) + 1):
                for chosen in combinations(optional, count):
                    yield shape, [joker_as(f) if f in forced or f in chosen else f for f in shape]
