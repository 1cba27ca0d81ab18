"""What the scoring hooks take and return."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from remeld._core import CardSet, Table
from remeld.plugin._part import Part

if TYPE_CHECKING:
    from _typeshed import SupportsRichComparison

    from remeld._core import _Rules as _Rules
else:
    from remeld._core import CoreRules as _Rules


class LastPlay(Struct, frozen=True):
    """The last play of a deal: its `seat`, the `cards` laid from the hand, and whether it `is_first` for that seat."""

    seat: int
    cards: CardSet
    is_first: bool


class Ending(Struct, frozen=True):
    """A finished deal, before it is scored. `playing` lists the seats that were dealt in.

    end: `out`, `knock`, `stock`, `blocked`, or a plugin's own word.
    seat: The seat that brought the end about, or None.
    hands: Each seat's hand.
    points: What each hand counts, by its cards or by `unopened_penalty`.
    opened: Whether each seat has made a first play.
    turns: How many turns the deal took.
    state: The plugin's `changes.state`.
    secrets: The plugin's secrets, for each seat that has any.
    rules: The deal's rules.
    table: The final table.
    last_play: A `LastPlay`, or None if nobody played.
    """

    end: str
    seat: int | None
    hands: tuple[CardSet, ...]
    points: tuple[int, ...]
    opened: tuple[bool, ...]
    turns: int
    state: Mapping[Any, Any]
    secrets: Mapping[int, Mapping[Any, Any]]
    rules: _Rules
    table: Table
    last_play: LastPlay | None

    @property
    def playing(self) -> Sequence[int]:
        """The seats that were dealt in."""
        return self.rules.playing


class Score(Part, frozen=True):
    """A whole number for each seat, and the seats that win: one, several or none."""

    scores: Sequence[int]
    winners: Sequence[int]

    def __post_init__(self) -> None:
        _require_by_seat(self.scores)
        if type(self.winners) in (list, tuple) and self.winners and type(self.winners[0]) is bool:
            raise TypeError("winners lists the seats that win, such as [0, 2], not true or false for each seat")


def _require_by_seat(values: object) -> None:
    # Going through a dict gives its seats, which would pass for scores.
    if isinstance(values, (dict, set)):
        raise TypeError(f"expected a list with a number for each seat, not a {type(values).__name__}")


def lowest(values: "Iterable[SupportsRichComparison]", among: Iterable[int] | None = None) -> list[int]:
    """The seats that share the lowest value, of all or `among` some. Any ordered values will do: tuples break ties."""
    return _sharing(min, values, among)


def highest(values: "Iterable[SupportsRichComparison]", among: Iterable[int] | None = None) -> list[int]:
    """The seats that share the highest value, of all or `among` some. Any ordered values will do: tuples break ties."""
    return _sharing(max, values, among)


def _sharing(pick: Callable[[list[Any]], object], values: Iterable[object], among: Iterable[int] | None) -> list[int]:
    _require_by_seat(values)
    by_seat = list(values)
    seats = range(len(by_seat)) if among is None else sorted(among)
    picked = pick([by_seat[seat] for seat in seats])
    return [seat for seat in seats if by_seat[seat] == picked]
