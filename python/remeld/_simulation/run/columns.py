"""From played games to a row for each deal."""

from array import array
from collections.abc import Sequence

from msgspec import Struct

from remeld._core import SEAT_MEASURES
from remeld._simulation.design import Columns, Design
from remeld.plugin._results import MatchResult, Result


class PlayedDeal(Struct):
    """A finished deal. Besides its result, it has only what was asked for."""

    result: Result
    first: int
    record: bytes = b""
    measures: bytes = b""
    """The native ones, as the core packs them."""
    turns: bytes = b""
    cells: Sequence[float | None] = ()
    """Those of the user's measures."""


class PlayedMatch(Struct):
    result: MatchResult
    deals: list[PlayedDeal]


def match_columns(design: Design, first: int, matches: Sequence[PlayedMatch]) -> Columns:
    """`first` is the first match's index. A match's result goes with its last deal."""
    starts = range(first, first + len(matches) * design.stride, design.stride)
    indexes = [start + at for start, match in zip(starts, matches, strict=True) for at in range(len(match.deals))]
    last = [row for match in matches for row in (*[None] * (len(match.deals) - 1), match.result)]
    columns: Columns = {"index": indexes}
    for seat in range(design.players):
        columns[f"match_score_{seat}"] = [match and match.scores[seat] for match in last]
        columns[f"match_won_{seat}"] = [match and seat in match.winners for match in last]
    return columns


def deal_columns(design: Design, deals: Sequence[PlayedDeal]) -> Columns:
    results, seats = [deal.result for deal in deals], range(design.players)
    columns: Columns = {"end": [one.end for one in results], "turns": [one.turns for one in results]}
    columns["first"] = [deal.first for deal in deals]
    for seat in seats:
        columns[f"score_{seat}"] = [one.scores[seat] for one in results]
        columns[f"won_{seat}"] = [seat in one.winners for one in results]
    natives = array("i", b"".join([deal.measures for deal in deals]))
    cells = zip(*[deal.cells for deal in deals], strict=True)
    for column in design.measures:
        for seat, heading in enumerate(column.headings(design.players)):
            columns[heading] = _native(natives, column.name, seat, design.players) if column.is_native else next(cells)
    return columns


def _native(numbers: Sequence[int], name: str, seat: int, players: int) -> Sequence[int | None]:
    step = len(SEAT_MEASURES)
    values = list(numbers[seat * step + SEAT_MEASURES.index(name) :: step * players])
    return [None if value < 0 else value for value in values] if -1 in values else values
