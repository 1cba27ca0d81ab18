"""Exact sums over trials. They are whole numbers, so they add up alike however the work was divided."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from operator import mul

from remeld._simulation.design import Design
from remeld._simulation.statistics.totals import COUNT, STANDINGS, Totals, divisor_of

# A tally holds the sum of a quantity's totals under its name, and the sum of the products of two quantities' totals
# under `product(one, other)`.
Tally = Counter[str]
LENGTH = "length/"


def product(one: str, other: str) -> str:
    return "*".join(sorted((one, other)))


def seen(count: str) -> str:
    """The name under which a tally holds how many trials had any value of a measure."""
    return f"{count}>0"


def is_quantity(name: str, tally: Tally) -> bool:
    return product(name, name) in tally


def tally_of(design: Design, totals: Totals, lengths: Sequence[int]) -> Tally:
    """The tally of some trials, from their totals and the turns of each of their deals."""
    pairs = [(name, divisor) for name in totals if (divisor := divisor_of(name))]
    for name in STANDINGS:
        pairs += combinations([f"{name}/bot/{number}" for number in range(len(design.distinct_bots))], 2)
    tally = summed(totals, pairs)
    tally.update({f"{LENGTH}{turns}": count for turns, count in Counter(lengths).items()})
    return tally


def summed(totals: Totals, pairs: Iterable[tuple[str, str]]) -> Tally:
    """The sums of every quantity and of its square, and those of the products of `pairs`."""
    tally = Tally({name: sum(values) for name, values in totals.items()})
    tally["trials"] = len(next(iter(totals.values())))
    for one, other in dict.fromkeys([*pairs, *((name, name) for name in totals)]):
        tally[product(one, other)] = sum(map(mul, totals[one], totals[other]))
    for name, values in totals.items():
        if name.startswith(COUNT):
            tally[seen(name)] = len(values) - values.count(0)
    return tally
