"""Putting plays to a veto one by one, within an allowance."""

from collections.abc import Sequence
from contextlib import suppress

from remeld._core import Action, CardSet, Meld, Play, Table, View
from remeld._play.stand_ins import Unknown, laying
from remeld._play.vetoes import veto
from remeld.errors import InputError, PluginError, SearchLimit

# A trial takes about as long as this many steps of search.
_STEPS_A_TRIAL = 1000
_FEWEST_TRIALS = 200


class Trials:
    """The trials that a `budget` of steps pays for."""

    def __init__(self, view: View, budget: int) -> None:
        self._view, self._allowed = view, max(budget // _STEPS_A_TRIAL, _FEWEST_TRIALS)
        self.made = 0
        self._bad_melds: dict[tuple[Meld, CardSet | None], bool] = {}

    def count_one(self) -> None:
        if self.made == self._allowed:
            raise SearchLimit(
                f"the search cannot see into the veto of {self._view.rules.variant}, "
                f"and spent its budget on trying {self.made:,} plays one by one"
            )
        self.made += 1

    def refusal(self, play: Play) -> str | None:
        """Why the veto refuses a play that is otherwise legal, if it does."""
        try:
            return veto(self._view, Action(play))
        except Unknown as unknown:
            raise InputError(
                f"the veto of {self._view.rules.variant} reads {unknown}, which a typed position does not give. "
                "Ask in a game, through view.position"
            ) from None

    def refuses_cards(self, cards: CardSet, reason: str) -> bool:
        """Whether the veto gives `reason` without a look at the table, and so refuses every way to lay `cards`."""
        with suppress(Unknown, PluginError):
            return veto(self._view, laying(cards)) == reason
        return False

    def melds_at_fault(self, play: Play, before: Table) -> list[Meld]:
        """Those melds of a refused play for which the veto refuses any play of its cards, whatever else is melded."""
        return [
            meld for meld in play.table if self._is_bad(meld, None, before) or self._is_bad(meld, play.cards, before)
        ]

    def always_at_fault(self) -> list[Meld]:
        """The melds found so far that the veto refuses whichever cards are laid."""
        return [meld for (meld, cards), is_bad in self._bad_melds.items() if is_bad and cards is None]

    def _is_bad(self, meld: Meld, cards: CardSet | None, before: Table) -> bool:
        if (meld, cards) not in self._bad_melds:
            # It is tried in two places, in case the veto compares the new table with the old one meld by meld.
            self._bad_melds[meld, cards] = self._refuses(cards, [meld]) and self._refuses(cards, [*before, meld])
        return self._bad_melds[meld, cards]

    def _refuses(self, cards: CardSet | None, first_melds: Sequence[Meld]) -> bool:
        with suppress(Unknown, PluginError):
            return veto(self._view, laying(cards, first_melds)) is not None
        return False
