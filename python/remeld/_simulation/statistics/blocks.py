"""Figures that draw on several settings, which share their shuffles.

Each setting adds its trials into the same few blocks, by their numbers. Blocks are independent of each other, and keep
whatever ties the settings together. So their spread gives the interval of any figure, in a fixed amount of memory.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import mul
from typing import Self

from remeld._simulation.statistics.intervals import Statistic
from remeld._simulation.statistics.totals import Totals

# A prime, so that every seat starts deals of each block.
BLOCKS = 251
Sums = Sequence[int]
"""A quantity's total in each block."""
TRIALS = "trials"


class Blocks:
    """One setting's totals."""

    def __init__(self) -> None:
        self._sums: defaultdict[str, list[int]] = defaultdict(lambda: [0] * BLOCKS)

    def add(self, start: int, totals: Totals) -> None:
        """Counts the trials from number `start` on."""
        for name, values in (totals | {TRIALS: [1] * len(totals["deals"])}).items():
            sums = self._sums[name]
            for place in range(min(len(values), BLOCKS)):
                sums[(start + place) % BLOCKS] += sum(values[place::BLOCKS])

    def __getitem__(self, name: str) -> Sums:
        return self._sums.get(name) or [0] * BLOCKS

    @property
    def names(self) -> list[str]:
        return sorted(self._sums)

    @property
    def trials(self) -> int:
        return sum(self[TRIALS])


def added(parts: Iterable[Sums]) -> Sums:
    return list(map(sum, zip(*parts, strict=True)))


class Joint(Statistic):
    """A value, with each block's part in its error. Sums and multiples of such values have intervals too."""

    value: float

    def __init__(self, value: float, errors: Sequence[float], trials: int) -> None:
        super().__init__(value, trials, min(trials, BLOCKS))
        self._errors = errors

    def covariance(self, other: Self) -> float:
        return math.fsum(map(mul, self._errors, other._errors))

    def __add__(self, other: "Joint") -> "Joint":
        errors = [one + two for one, two in zip(self._errors, other._errors, strict=True)]
        return Joint(self.value + other.value, errors, min(self._trials, other._trials))

    def __mul__(self, factor: float) -> "Joint":
        return Joint(self.value * factor + 0, [error * factor for error in self._errors], self._trials)

    def __sub__(self, other: "Joint") -> "Joint":
        return self + other * -1


def ratio(tops: Sums, bottoms: Sums, trials: int) -> Joint:
    """One total over another, which must not be 0. `trials` is how many had any part in it."""
    top, bottom = sum(tops), sum(bottoms)
    errors = [(one * bottom - top * two) / bottom**2 for one, two in zip(tops, bottoms, strict=True)]
    return Joint(top / bottom, errors, trials)


def weighted(values: Iterable[Joint], weights: Iterable[float]) -> Joint:
    first, *rest = (value * weight for value, weight in zip(values, weights, strict=True))
    return sum(rest, first)
