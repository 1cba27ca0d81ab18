"""Estimates with intervals, by default at 95%. Each trial is one cluster, whatever it holds."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from statistics import NormalDist
from typing import Self

from remeld._simulation.statistics.tally import Tally, product, seen

Z = 1.959963984540054
_T_FOR_FEW = (12.7062047, 4.3026527, 3.1824463, 2.7764451, 2.5705818, 2.4469119)


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval. One trial is too few to bound a score or a length, and gives None."""

    mean: float
    low: float | None
    high: float | None

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(value or 0, spec or ".4g") for value in (self.mean, self.low, self.high))
        return mean if self.low is None else f"{mean} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)


def strict(risk: float, comparisons: int) -> float:
    """The `z` at which so many intervals all hold, but for this risk: Bonferroni's correction."""
    return -NormalDist().inv_cdf(risk / comparisons / 2)


def student(freedom: int, z: float = Z) -> float:
    """The percentile of Student's t that matches `z`: Fisher's series, where that is close enough."""
    if freedom <= len(_T_FOR_FEW):
        return _T_FOR_FEW[freedom - 1] if z <= Z else math.inf
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


class Statistic(ABC):
    """A value from so many `trials`, whose variance is known from `evidence` independent parts of them.

    As a share, it is the mean of so many `seats`.
    """

    def __init__(self, value: Fraction | float, trials: int, evidence: int, seats: int = 1) -> None:
        self.value, self._trials, self._evidence, self._seats = value, trials, evidence, seats

    @abstractmethod
    def covariance(self, other: Self) -> Fraction | float:
        """Of the two values, as estimated from the trials, with no correction for a small sample."""

    def estimate(self, z: float = Z) -> Estimate:
        """Student's t interval."""
        return _around(self.value, self.covariance(self), self._evidence, z)

    def minus(self, other: Self) -> Estimate:
        """The paired t interval."""
        variance = self.covariance(self) + other.covariance(other) - 2 * self.covariance(other)
        return _around(self.value - other.value, variance, min(self._evidence, other._evidence), Z)

    def share(self, z: float = Z) -> Estimate:
        """Wilson's interval, for as many independent games as would give the variance that the trials show."""
        return Estimate(float(self.value), *self._wilson(z))

    def share_minus(self, other: Self, z: float = Z) -> Estimate:
        """Newcombe's interval for paired shares: their Wilson intervals, joined with their correlation."""
        spread = math.sqrt(self.covariance(self) * other.covariance(other))
        # A share that has not varied shows no correlation, so the worst is assumed.
        correlation = float(self.covariance(other)) / spread if spread else -1

        def joined(one: float, two: float) -> float:
            return math.sqrt(max(0, one**2 + two**2 - 2 * correlation * one * two))

        ours, theirs, gap = float(self.value), float(other.value), float(self.value - other.value)
        (our_low, our_high), (their_low, their_high) = self._wilson(z), other._wilson(z)
        below, above = joined(ours - our_low, their_high - theirs), joined(our_high - ours, theirs - their_low)
        return Estimate(gap, max(-1.0, gap - below), min(1.0, gap + above))

    def _wilson(self, z: float) -> tuple[float, float]:
        if not self._trials:
            return 0, 1
        # Where wins are seldom shared, the event to count is that any of a bot's seats wins.
        value, variance = self.value * self._seats, self.covariance(self) * self._seats**2
        scale = self._seats
        if value * (1 - value) < variance * self._trials:
            value, variance, scale = self.value, self.covariance(self), 1
        # The design effect is 1 if a trial is worth one game, and less if it is worth more. Few events tell little
        # about it, so it is drawn towards 1, as if by one more trial that went wholly one way.
        events = self._trials * value * (1 - value)
        effect = (variance * self._trials**2 + 1) / (events + 1)
        share, pull = float(value), z**2 * float(effect) / self._trials
        half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
        low, high = ((share + pull / 2 + side * half) / (1 + pull) for side in (-1, 1))
        return (0 if share == 0 else low) / scale, (1 if share == 1 else high) / scale


class Mean(Statistic):
    """The mean of a quantity in a tally: for each of `seats` in each of a trial's `games`, or else for each of `per`.

    The quantity counts in parts of which `unit` make one.
    """

    def __init__(
        self, tally: Tally, name: str, games: int | None = None, seats: int = 1, per: str = "deals", unit: int = 1
    ) -> None:
        count = tally[per] if games is None else games * seats * tally["trials"]
        value, self._tally = Fraction(tally[name], count * unit), tally
        super().__init__(value, tally["trials"], tally.get(seen(per), tally["trials"]), seats)
        # A trial's part in the error of the mean is linear in its totals. These are the weights.
        self._weights = {name: Fraction(1, count * unit)} | ({per: -value / count} if games is None else {})

    def covariance(self, other: Self) -> Fraction:
        tally, total = self._tally, Fraction(0)
        for ours, weight in self._weights.items():
            for theirs, factor in other._weights.items():
                centred = tally[product(ours, theirs)] - Fraction(tally[ours] * tally[theirs], self._trials)
                total += weight * factor * centred
        return total


def _around(value: Fraction | float, variance: Fraction | float, trials: int, z: float) -> Estimate:
    if trials < 2:
        return Estimate(float(value), None, None)
    half = student(trials - 1, z) * math.sqrt(variance * trials / (trials - 1))
    return Estimate(float(value), float(value) - half, float(value) + half)
