"""Elo ratings from the wins of each pair of bots: Bradley and Terry's model, fitted by Newton's method."""

import math
from collections.abc import Mapping, Sequence

from remeld._simulation.statistics.blocks import BLOCKS, Sums
from remeld._simulation.statistics.intervals import Estimate, student

AVERAGE = 1500
_POINTS = 400 / math.log(10)
# Each side of a pairing is given this many wins more, so that a bot which always wins has a finite rating.
_EXTRA_WINS = 0.5
_MOST_STEPS, _CLOSE_ENOUGH = 500, 1e-10

Wins = Mapping[tuple[int, int], tuple[Sums, Sums]]
"""For each pair of bots, by their numbers, the wins of each against the other."""


def ratings(bots: int, wins: Wins, trials: int) -> list[Estimate]:
    """The intervals come from the spread between blocks, so they hold even where the model does not fit."""
    counts = {pair: (sum(ours) + _EXTRA_WINS, sum(theirs) + _EXTRA_WINS) for pair, (ours, theirs) in wins.items()}
    strengths = [0.0] * bots
    for _ in range(_MOST_STEPS):
        surplus, response = _slopes(strengths, counts)
        steps = [sum(weight * extra for weight, extra in zip(row, surplus, strict=True)) for row in response]
        if (longest := max(map(abs, steps))) < _CLOSE_ENOUGH:
            break
        # A full step can overshoot where shares are near 0 or 1.
        strengths = [strength + step / max(longest, 1) for strength, step in zip(strengths, steps, strict=True)]
    surprises = {pair: _surprises(*sums) for pair, sums in wins.items()}
    return [
        _estimate(AVERAGE + _POINTS * strength, _variance(row, surprises), min(trials, BLOCKS))
        for strength, row in zip(strengths, response, strict=True)
    ]


def _slopes(
    strengths: Sequence[float], counts: Mapping[tuple[int, int], tuple[float, float]]
) -> tuple[list[float], list[list[float]]]:
    """Each bot's wins beyond those expected, and how far each bot's strength moves for one such win of each."""
    size = len(strengths)
    # The constant keeps the average strength at 0, which the wins alone leave free.
    surplus, information = [0.0] * size, [[1.0] * size for _ in range(size)]
    for (one, other), (won, lost) in counts.items():
        share = 1 / (1 + math.exp(strengths[other] - strengths[one]))
        for bot, rival, sign in ((one, other, 1), (other, one, -1)):
            surplus[bot] += sign * (won - (won + lost) * share)
            information[bot][bot] += (won + lost) * share * (1 - share)
            information[bot][rival] -= (won + lost) * share * (1 - share)
    return surplus, _inverse(information)


def _inverse(matrix: Sequence[Sequence[float]]) -> list[list[float]]:
    """By Gauss and Jordan's elimination. The matrix is positive definite, so no rows need to be swapped."""
    size = len(matrix)
    rows = [[*row, *(float(column == place) for column in range(size))] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = [value / rows[place][place] for value in rows[place]]
        rows = [[value - row[place] * part for value, part in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]


def _surprises(ours: Sums, theirs: Sums) -> list[float]:
    """In each block, the first bot's wins beyond its share of all."""
    share = sum(ours) / (sum(ours) + sum(theirs) or 1)
    return [won - (won + lost) * share for won, lost in zip(ours, theirs, strict=True)]


def _variance(response: Sequence[float], surprises: Mapping[tuple[int, int], Sequence[float]]) -> float:
    weights = [response[one] - response[other] for one, other in surprises]
    by_block = (
        math.fsum(map(math.prod, zip(weights, block, strict=True))) for block in zip(*surprises.values(), strict=True)
    )
    # The extra wins are in doubt too. Otherwise a clean sweep, which shows no spread, would give an exact rating.
    return sum(error**2 for error in by_block) + _EXTRA_WINS * sum(weight**2 for weight in weights)


def _estimate(rating: float, variance: float, blocks: int) -> Estimate:
    blocks = max(blocks, 2)
    half = _POINTS * student(blocks - 1) * math.sqrt(variance * blocks / (blocks - 1))
    return Estimate(rating, rating - half, rating + half)
