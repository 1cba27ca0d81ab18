"""Where a match stands."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from remeld.plugin._match_state import state_of
from remeld.plugin._part import Part


class MatchStanding(Part, frozen=True):
    """A match between two deals. Its `state` is what `remeld_after_deal` has left, to be read only.

    deal: How many deals are finished, which is also the next one's number.
    playing: The seats that have not dropped out.
    totals: Each seat's total.
    wins: How many deals each seat has won.
    last_scores: The scores of the deal before, or empty at the start.
    last_winners: Its winners.
    last_starter: The seat that started it, or None.
    """

    deal: int
    playing: tuple[int, ...]
    totals: tuple[int, ...] = ()
    wins: tuple[int, ...] = ()
    last_scores: tuple[int, ...] = ()
    last_winners: tuple[int, ...] = ()
    last_starter: int | None = None
    _state: str = "{}"

    @property
    def state(self) -> Mapping[Any, Any]:
        return MappingProxyType(state_of(self._state))


def first_standing(players: int) -> MatchStanding:
    return MatchStanding(0, tuple(range(players)), (0,) * players, (0,) * players)
