"""From a row for each deal to a total of each quantity for each trial.

| Quantity | Its total over a trial |
|---|---|
| `wins/WHO`, `score/WHO` | Of its games. WHO is `seat/S`, `order/P` or `bot/B` |
| `deals`, `turns`, `end/HOW` | Of its deals |
| `measure/NAME/WHO`, `count/NAME/WHO` | The sum of a measure's values, and how many there were. WHO may be `all` |
| `deal/K/WHO:FIGURE`, `count/deal/K/WHO` | Likewise for deal K of a match. WHO is `deals` or `bot/B` |
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import add, mul
from typing import Any

from remeld._simulation.design import Column, Columns, Design

Totals = dict[str, Sequence[int]]
STANDINGS = {"wins": "won", "score": "score"}
"""Each with its column."""
END, MEASURE, COUNT, ALL = "end/", "measure/", "count/", "all"
BY_DEAL = "deal/"
MOST_DEALS_APART = 30


def unit_of(column: Column) -> int:
    """A user's measure is counted in tiny whole units, since a sum of floats depends on its order."""
    return 1 if column.is_native else 2**80


def divisor_of(name: str) -> str | None:
    """The quantity that says how many values are in this one's total, where that varies between trials."""
    if name.startswith(MEASURE):
        return COUNT + name.removeprefix(MEASURE)
    if name.startswith(BY_DEAL):
        return COUNT + name.partition(":")[0]
    return "deals" if name == "turns" or name.startswith(END) else None


def totals_of(design: Design, columns: Columns) -> Totals:
    """For the rows of whole, consecutive trials."""
    deals, totals = _Rows(design, columns["index"], columns["first"]), Totals()
    games, seats = deals, range(design.players)
    if design.matches:
        starts = [index for index in columns["index"] if index % design.stride == 0]
        games = _Rows(design, starts, [0] * len(starts))
    for name, heading in STANDINGS.items():
        if design.matches:
            by_seat: list[Sequence[int]] = [
                [value for value in columns[f"match_{heading}_{seat}"] if value is not None] for seat in seats
            ]
        else:
            by_seat = [columns[f"{heading}_{seat}"] for seat in seats]
        totals |= games.spread(name, by_seat)
    ones = [1] * len(columns["index"])
    totals["deals"] = deals.by_trial(ones)
    totals["turns"] = deals.by_trial(columns["turns"])
    totals |= {END + end: deals.by_trial([one == end for one in columns["end"]]) for end in set(columns["end"])}
    for column in design.measures:
        cells, unit = [columns[heading] for heading in column.headings(design.players)], unit_of(column)
        sums = [_in_units(values, unit) for values in cells]
        counts = [[int(value is not None) for value in values] if None in values else ones for values in cells]
        for name, values in ((MEASURE + column.name, sums), (COUNT + column.name, counts)):
            totals[f"{name}/{ALL}"] = deals.by_trial(_added(values))
            totals |= deals.spread(name, values) if column.by_seat else {}
    return totals | (_by_deal(design, columns, deals) if design.by_deal else {})


def _by_deal(design: Design, columns: Columns, deals: "_Rows") -> Totals:
    places = [index % design.stride for index in columns["index"]]
    won, scores = ([columns[f"{heading}_{seat}"] for seat in range(design.players)] for heading in STANDINGS.values())
    starters = [won[first][row] for row, first in enumerate(columns["first"])]
    figures = {"deals": {"turns": columns["turns"], "starter": starters}}
    figures["deals"] |= {END + end: [one == end for one in columns["end"]] for end in set(columns["end"])}
    counts = {"deals": 1}
    wins_by_bot, scores_by_bot = deals.by_bot(won), deals.by_bot(scores)
    for who, bot in zip(wins_by_bot, design.distinct_bots, strict=True):
        figures[who], counts[who] = {"wins": wins_by_bot[who], "score": scores_by_bot[who]}, design.bots.count(bot)
    totals = Totals()
    for place in range(min(max(places) + 1, MOST_DEALS_APART)):
        chosen = [one == place for one in places]
        for who, values in figures.items():
            name = f"{BY_DEAL}{place}/{who}"
            totals[COUNT + name] = deals.by_trial([counts[who] * is_chosen for is_chosen in chosen])
            totals |= {
                f"{name}:{figure}": deals.by_trial(list(map(mul, chosen, one))) for figure, one in values.items()
            }
    return totals


def _in_units(values: Sequence[Any], unit: int) -> Sequence[int]:
    if unit > 1:
        return [round(value * unit) if value else 0 for value in values]
    return [value or 0 for value in values] if None in values else values


class _Rows:
    """Knows which trial each row is in, and who sat where."""

    def __init__(self, design: Design, indexes: Sequence[int], firsts: Sequence[int]) -> None:
        self._design, self._firsts, stride, span = design, firsts, design.stride, design.span
        self._rotations = [index % span // stride for index in indexes] if design.rotations > 1 else None
        starts = [row for row, index in enumerate(indexes) if index % span == 0] if span > 1 else indexes
        self._trials = None if len(starts) == len(indexes) else list(pairwise([*starts, len(indexes)]))

    def by_trial(self, values: Sequence[int]) -> Sequence[int]:
        return values if self._trials is None else [sum(values[start:stop]) for start, stop in self._trials]

    def spread(self, name: str, by_seat: Sequence[Sequence[int]]) -> Totals:
        """A value of each seat, totalled by seat, by order of play and by bot."""
        found = {f"seat/{seat}": values for seat, values in enumerate(by_seat)}
        found |= {f"order/{place}": values for place, values in enumerate(_counted_from(self._firsts, by_seat))}
        return {f"{name}/{who}": self.by_trial(values) for who, values in (found | self.by_bot(by_seat)).items()}

    def by_bot(self, by_seat: Sequence[Sequence[int]]) -> dict[str, Sequence[int]]:
        """In each row, the sum over the seats that each bot held."""
        unrotated = _counted_from(self._rotations, by_seat) if self._rotations else by_seat
        return {
            f"bot/{number}": _added([unrotated[at] for at, bot in enumerate(self._design.bots) if bot == one])
            for number, one in enumerate(self._design.distinct_bots)
        }


def _counted_from(starts: Sequence[int], by_seat: Sequence[Sequence[int]]) -> Sequence[Sequence[int]]:
    """The columns, with each row turned to begin at its own seat of `starts`."""
    seats, period = len(by_seat), _period(starts, len(by_seat))
    turned = [list(values) for values in by_seat]
    # Starts that repeat, as those of single deals do, let whole slices move at once.
    for row, start in enumerate(starts[:period]):
        for place in range(seats):
            turned[place][row::period] = by_seat[(start + place) % seats][row::period]
    return turned


def _period(values: Sequence[int], seats: int) -> int:
    periods = (period for period in range(1, seats**2 + 1) if values[period:] == values[:-period])
    return next(periods, len(values))


def _added(columns: Sequence[Sequence[int]]) -> Sequence[int]:
    return reduce(lambda total, values: list(map(add, total, values)), columns)
