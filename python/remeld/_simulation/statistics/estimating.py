"""From tallies to findings."""

from itertools import combinations
from typing import TypeVar

from msgspec import Struct

from remeld._simulation.design import Column, Design
from remeld._simulation.statistics.findings import Change, DealFigures, Difference, Findings, Measured, Standing
from remeld._simulation.statistics.intervals import Estimate, Mean
from remeld._simulation.statistics.pairing import EDGE, counterpart_bots, of_first, paired_sums
from remeld._simulation.statistics.tally import LENGTH, Tally, is_quantity
from remeld._simulation.statistics.totals import ALL, BY_DEAL, COUNT, END, MEASURE, MOST_DEALS_APART, STANDINGS, unit_of

Found = TypeVar("Found", bound=Findings)


class Played(Struct):
    """What has been played of one setting."""

    tally: Tally
    seconds: float = 0


class _Means:
    """One setting's means. With `is_first`, those of the first setting among another's paired sums."""

    def __init__(self, design: Design, tally: Tally, is_first: bool = False) -> None:
        self._design, self._tally, self._named = design, tally, of_first if is_first else str

    def standing(self, who: str, seats: int = 1) -> tuple[Mean, Mean]:
        names = (self._named(f"{name}/{who}") for name in STANDINGS)
        wins, score = (Mean(self._tally, name, self._design.rotations, seats) for name in names)
        return wins, score

    def of_bot(self, number: int) -> tuple[Mean, Mean]:
        return self.standing(f"bot/{number}", self._design.bots.count(self._design.distinct_bots[number]))

    def per_deal(self, name: str) -> Mean:
        return Mean(self._tally, self._named(name), per=self._named("deals"))

    def match_length(self) -> Mean:
        return Mean(self._tally, self._named("deals"), self._design.rotations)

    def starter_edge(self) -> Mean:
        return Mean(self._tally, self._named(EDGE), self._design.rotations, self._design.players)

    def measure(self, column: Column, who: str = ALL) -> Mean | None:
        name, count = (self._named(f"{kind}{column.name}/{who}") for kind in (MEASURE, COUNT))
        return Mean(self._tally, name, per=count, unit=unit_of(column)) if self._tally[count] else None


def findings_of(kind: type[Found], design: Design, played: Played, version: str, first: Design | None = None) -> Found:
    """`first` is the first setting, if this is a later one."""
    tally, seats = played.tally, range(design.players)
    means, games = _Means(design, tally), tally["trials"] * design.rotations
    bots = {name: means.of_bot(number) for number, name in enumerate(design.distinct_bots)}
    lengths = [(int(name.removeprefix(LENGTH)), count) for name, count in tally.items() if name.startswith(LENGTH)]
    return kind(
        version=version,
        variant=design.variant,
        players=design.players,
        options=dict(design.options),
        bots=list(design.bots),
        seed=design.seed,
        rotations=design.rotations,
        trials=tally["trials"],
        matches=games if design.matches else None,
        deals=tally["deals"],
        turns=tally["turns"],
        seconds=played.seconds,
        high_wins=design.high_wins,
        wins=[tally[f"wins/seat/{seat}"] for seat in seats],
        mean_scores=[tally[f"score/seat/{seat}"] / games for seat in seats],
        by_seat=[_standing(*means.standing(f"seat/{seat}")) for seat in seats],
        by_order=[_standing(*means.standing(f"order/{place}")) for place in seats],
        by_bot={name: _standing(*pair) for name, pair in bots.items()},
        differences=[Difference(one, other, *_gaps(bots[one], bots[other])) for one, other in combinations(bots, 2)],
        length=means.per_deal("turns").estimate(),
        match_length=means.match_length().estimate() if design.matches else None,
        ends={end: means.per_deal(END + end).share() for end in _ends(tally)},
        length_counts=sorted(lengths),
        measures={column.name: _measured(design, means, column) for column in design.measures},
        change=_change(design, first, paired_sums(tally)) if first else None,
        warnings=[design.warning] if design.warning else [],
        by_deal=tuple(
            _deal_figures(design, tally, f"{BY_DEAL}{place}")
            for place in range(MOST_DEALS_APART)
            if tally[f"{COUNT}{BY_DEAL}{place}/deals"]
        ),
    )


def _deal_figures(design: Design, tally: Tally, deal: str) -> DealFigures:
    def mean(figure: str, who: str = "deals") -> Mean:
        return Mean(tally, f"{deal}/{who}:{figure}", per=f"{COUNT}{deal}/{who}")

    return DealFigures(
        deals=tally[f"{COUNT}{deal}/deals"],
        length=mean("turns").estimate(),
        ends={end: mean(END + end).share() for end in _ends(tally)},
        starter_wins=mean("starter").share(),
        by_bot={
            name: _standing(*(mean(figure, f"bot/{number}") for figure in STANDINGS))
            for number, name in enumerate(design.distinct_bots)
        },
    )


def _standing(wins: Mean, score: Mean) -> Standing:
    return Standing(wins.share(), score.estimate())


def _gaps(ours: tuple[Mean, Mean], theirs: tuple[Mean, Mean]) -> tuple[Estimate, Estimate]:
    return ours[0].share_minus(theirs[0]), ours[1].minus(theirs[1])


def _ends(tally: Tally) -> list[str]:
    """The commonest first."""
    names = sorted((-tally[name], name) for name in tally if name.startswith(END) and is_quantity(name, tally))
    return [name.removeprefix(END) for _, name in names]


def _measured(design: Design, means: _Means, column: Column) -> Measured:
    def estimate(who: str) -> Estimate | None:
        mean = means.measure(column, who)
        return mean.estimate() if mean else None

    seats, bots = (range(design.players), design.distinct_bots) if column.by_seat else ((), ())
    return Measured(
        estimate(ALL),
        [estimate(f"seat/{seat}") for seat in seats],
        [estimate(f"order/{place}") for place in seats],
        {name: estimate(f"bot/{number}") for number, name in enumerate(bots)},
    )


def _change(design: Design, first: Design, sums: Tally) -> Change | None:
    if not sums["trials"]:
        return None
    ours, theirs = _Means(design, sums), _Means(first, sums, is_first=True)

    def by(kind: str) -> list[Standing]:
        shared = (f"{kind}/{place}" for place in range(min(design.players, first.players)))
        return [Standing(*_gaps(ours.standing(who), theirs.standing(who))) for who in shared]

    ends = [end for end in _ends(sums) if of_first(END + end) in sums]
    measures = [(one.name, ours.measure(one), theirs.measure(one)) for one in design.measures if one in first.measures]
    return Change(
        trials=sums["trials"],
        by_seat=by("seat"),
        by_order=by("order"),
        by_bot={
            design.distinct_bots[number]: Standing(*_gaps(ours.of_bot(number), theirs.of_bot(counterpart)))
            for number, counterpart in counterpart_bots(design, first).items()
        },
        length=ours.per_deal("turns").minus(theirs.per_deal("turns")),
        match_length=ours.match_length().minus(theirs.match_length()) if design.matches else None,
        ends={end: ours.per_deal(END + end).share_minus(theirs.per_deal(END + end)) for end in ends},
        starter_edge=ours.starter_edge().minus(theirs.starter_edge()),
        measures={name: one.minus(other) for name, one, other in measures if one and other},
    )
