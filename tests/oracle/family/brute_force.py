"""Exhaustive search, for about a dozen tiles: split them into melds in every way, and ask the rules about each."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product

from .bonds import bonds_of, joker_breaches
from .legality import breaches, card_breaches, kept
from .melds import counted, has_too_many_jokers, melds_from
from .sheet import is_group, tiles_in
from .supply import Effort


class BruteForce:
    """Any method may raise `TooLarge`, once all of them together have taken so many `steps`."""

    def __init__(self, case, steps=30_000):
        self.case, self._effort = case, Effort(steps)
        self._forms = self._distinct_melds([*tiles_in(case.table).elements(), *case.hand, *case.loose])
        self._starting_with = defaultdict(list)
        for tiles in self._forms:
            self._starting_with[tiles[0]].append(tiles)
        self._splits = cache(self._list_splits)

    def melds(self):
        """Every meld that is worth telling from the others, as what it counts in an opening and its places."""
        return [form for forms in self._forms.values() for form in forms.values()]

    def plays(self):
        """Each multiset of hand cards that a play can lay, as a sorted tuple."""
        case = self.case
        return {
            laid
            for laid in subsets(case.hand)
            if any(next(self._legal_tables(laid, loose), None) for loose in subsets(case.loose))
        }

    def most_kept(self, laid, loose):
        """The most old melds that survive in a play that lays `laid` and leaves `loose`."""
        return max(kept(self.case.table, table) for table in self._legal_tables(laid, loose))

    def can_arrange(self, tiles):
        return bool(self._splits(tuple(sorted(tiles))))

    def tables(self, tiles):
        """Yields each way to make melds of all `tiles`, with what it counts in an opening."""
        for split in self._splits(tuple(sorted(tiles))):
            for forms in product(*(self._forms[part].values() for part in split)):
                self._effort.spend()
                yield tuple(meld for _, meld in forms), sum(points for points, _ in forms)

    def _legal_tables(self, laid, loose):
        case, taken = self.case, Counter(self.case.loose) - Counter(loose)
        if case.hand_only:
            opened = (melds for melds, points in self.tables(laid) if points >= case.opening.points and not taken)
            tables = (case.table + melds for melds in opened)
        elif not any(step.uses_table for step in case.sheet.steps_for(laid)):
            tables = (case.table + melds for melds, _ in self.tables(laid) if not taken)
        else:
            tiles = [*(tiles_in(case.table) + taken).elements(), *laid]
            tables = (table for table, _ in self.tables(tiles) if not joker_breaches(case, table, laid))
        for number, table in enumerate(tables):
            if number == 0:
                if card_breaches(case, laid):
                    return
                assert not breaches(case, table, loose), (case, table, loose)
            yield table

    def _distinct_melds(self, tiles):
        """By their tiles, the melds that differ in more than faces which no joker on the table has to do with."""
        sheet, forms = self.case.sheet, defaultdict(dict)
        telling = {*tiles_in(self.case.table)}.union(*(bond.faces for bond in bonds_of(self.case)))
        for meld, points, _ in melds_from(sheet, tiles, self._effort):
            if not has_too_many_jokers(sheet, meld):
                known = forms[tuple(sorted(tile for tile, _ in meld))]
                look = (is_group(meld), *sorted(place for place in meld if place[1] in telling))
                known[look] = max(known.get(look, (-1,)), (counted(sheet, meld, points), meld))
        return dict(forms)

    def _list_splits(self, tiles):
        """Each way to part sorted `tiles` into the tiles of melds. Some meld must hold the first."""
        if not tiles:
            return [()]
        splits = []
        for part in self._starting_with[tiles[0]]:
            if (rest := _without(tiles, part)) is not None:
                for others in self._splits(rest):
                    self._effort.spend()
                    splits.append((part, *others))
        return splits


def _without(tiles, part):
    rest = list(tiles)
    for tile in part:
        if tile not in rest:
            return None
        rest.remove(tile)
    return tuple(rest)


def subsets(tiles):
    return list(dict.fromkeys(some for size in range(len(tiles) + 1) for some in combinations(sorted(tiles), size)))
