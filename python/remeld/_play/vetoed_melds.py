"""The questions about cards alone, where the variant has a veto. The core passes them here.

Melds count only if the veto would let a player who holds just those cards lay them on an empty table.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import msgspec

from remeld._core import CardSet, Play, Position, Table, arrangements, leftovers
from remeld._play.stand_ins import view_of
from remeld._play.veto_trials import Trials
from remeld._play.vetoes import ignoring_veto
from remeld.errors import InputError, SearchLimit


class VetoedMelds:
    """One question about the hand of `position`, which asks no veto."""

    def __init__(self, position: Position, budget: int) -> None:
        self._position, self._rules, self._cards, self._budget = position, position.rules, position.hand, budget
        self._trials = Trials(view_of(position), budget)

    def arrange(self) -> Table | None:
        return next(self._accepted(self._cards), None)

    def arrangements(self) -> Iterator[Table]:
        for table in self._accepted(self._cards):
            yield table
            # Each arrangement has a budget of its own.
            self._trials.made = 0

    def count_arrangements(self) -> int:
        return sum(1 for _ in self._accepted(self._cards))

    def leftovers(self) -> CardSet:
        return self._cards - self._most_melded().cards

    def as_json(self, limit: int | None) -> bytes:
        """The object of `remeld arrange --json`."""
        table = self._most_melded()
        left = self._cards - table.cards
        found: dict[str, object] = {"melds": not left, "table": _words(table), "remove": str(left).split()}
        if limit is not None:
            self._trials.made, tables, is_exact = 0, [], False
            with suppress(SearchLimit):
                for one in self._accepted(self._cards):
                    tables.append(one)
                is_exact = True
            found |= {"count": len(tables), "exact": is_exact, "arrangements": list(map(_words, tables[:limit]))}
        return msgspec.json.encode(found)

    def _most_melded(self) -> Table:
        cards = self._cards
        odd = ignoring_veto(leftovers, self._rules, cards, budget=self._budget)
        if (table := next(self._accepted(cards - odd), None)) is not None:
            return table
        for size in range(len(cards) - len(odd), 0, -1):
            for some in combinations(cards, size):
                self._trials.count_one()
                if (table := next(self._accepted(cards & some), None)) is not None:
                    return table
        return Table()

    def _accepted(self, cards: CardSet) -> Iterator[Table]:
        for table in ignoring_veto(arrangements, self._rules, cards, budget=self._budget):
            self._trials.count_one()
            if not cards or (reason := self._trials.refusal(Play(cards, table, rules=self._rules))) is None:
                yield table
            elif self._trials.refuses_cards(cards, reason):
                raise InputError(
                    f"the veto of {self._rules.variant} refuses to lay {cards} ({reason}), "
                    "so it cannot be asked about their melds. Use solve"
                )


def _words(table: Table) -> list[str]:
    return [str(meld) for meld in table]
