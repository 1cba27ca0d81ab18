"""The settings of a sweep share their shuffles, so each is compared with the first, trial by trial."""

from collections.abc import Callable, Iterator
from itertools import combinations

from remeld._simulation.design import Design
from remeld._simulation.statistics.tally import Tally, summed
from remeld._simulation.statistics.totals import ALL, BY_DEAL, COUNT, END, MEASURE, STANDINGS, Totals, divisor_of

Chunk = tuple[int, Totals]
"""A trial's number, and the totals from that trial on."""
_PAIRED, _OF_FIRST = "paired/", "@first"
EDGE = "edge"
"""The quantity by which the starter's wins exceed those of each seat in turn, added up over the seats."""
PAIRED_TRIALS = f"{_PAIRED}trials"


def of_first(name: str) -> str:
    """The name of the first setting's quantity, among the paired sums."""
    return name + _OF_FIRST


def paired_sums(tally: Tally) -> Tally:
    """The part of a tally that is over the trials which both settings have."""
    return Tally({name.removeprefix(_PAIRED): value for name, value in tally.items() if name.startswith(_PAIRED)})


def compared(design: Design, totals: Totals) -> Totals:
    """Those quantities that settings are compared by."""
    wins = zip(*(totals[f"wins/order/{place}"] for place in range(design.players)), strict=True)
    kept = {name: values for name, values in totals.items() if _is_compared(name)}
    return kept | {EDGE: [design.players * by_order[0] - sum(by_order) for by_order in wins]}


def _is_compared(name: str) -> bool:
    return name.endswith(f"/{ALL}") if name.startswith((MEASURE, COUNT)) else not name.startswith(BY_DEAL)


def counterpart_bots(design: Design, first: Design) -> dict[int, int]:
    """Which of the first setting's bots each bot is compared with: its namesake, or the only one if it is too."""
    if len(design.distinct_bots) == len(first.distinct_bots) == 1:
        return {0: 0}
    return {
        number: first.distinct_bots.index(name)
        for number, name in enumerate(design.distinct_bots)
        if name in first.bots
    }


class Baseline:
    """The first setting's totals. `chunks` gives them in order, from the chunk that holds a trial, or any before."""

    def __init__(self, first: Design, chunks: Callable[[int], Iterator[Chunk]]) -> None:
        self._first, self._chunks = first, chunks
        self._coming: Iterator[Chunk] = iter(())
        self._chunk: Chunk = 0, {"deals": []}

    def pair(self, design: Design, start: int, totals: Totals, limit: int) -> Tally:
        """The sums that compare a setting's trials from `start` with the first's, as far as the trial `limit`."""
        tally, trial = Tally({PAIRED_TRIALS: 0}), start
        stop = min(start + len(totals["deals"]), limit)
        while trial < stop and (chunk := self._holding(trial)):
            first, theirs = chunk
            end = min(stop, first + len(theirs["deals"]))
            ours, theirs = _cut(totals, trial - start, end - start), _cut(theirs, trial - first, end - first)
            tally.update({_PAIRED + name: value for name, value in self._summed(design, ours, theirs).items()})
            trial = end
        return tally

    def _holding(self, trial: int) -> Chunk | None:
        def holds(chunk: Chunk) -> bool:
            return chunk[0] <= trial < chunk[0] + len(chunk[1]["deals"])

        if not holds(self._chunk):
            following = next(self._coming, None) if trial > self._chunk[0] else None
            if following is None or not holds(following):
                self._coming = self._chunks(trial)
                following = next(filter(holds, self._coming), None)
            if following is None:
                return None
            self._chunk = following
        return self._chunk

    def _summed(self, design: Design, ours: Totals, theirs: Totals) -> Tally:
        never = [0] * len(ours["deals"])
        ends = {name: never for name in (*ours, *theirs) if name.startswith(END)}
        ours, theirs = ends | ours, ends | theirs
        counterparts = {name: name for name in ours if name in theirs and "/bot/" not in name}
        for number, counterpart in counterpart_bots(design, self._first).items():
            counterparts |= {f"{name}/bot/{number}": f"{name}/bot/{counterpart}" for name in STANDINGS}
        pairs: list[tuple[str, str]] = []
        for name, other in counterparts.items():
            divisor = divisor_of(name)
            pairs += combinations([name, of_first(other), *([divisor, of_first(divisor)] if divisor else [])], 2)
        return summed(ours | {of_first(name): values for name, values in theirs.items()}, pairs)


def _cut(totals: Totals, start: int, stop: int) -> Totals:
    return {name: values[start:stop] for name, values in totals.items()}
