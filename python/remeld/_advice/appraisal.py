"""What can be said of a move."""

from dataclasses import dataclass
from typing import Literal

from remeld._core import Action
from remeld._simulation.statistics.intervals import Estimate

Goal = Literal["wins", "score"]


@dataclass(frozen=True)
class Appraisal:
    """A move, with the chance to `win` the deal after it and the `score` to expect.

    `behind` is how much worse it does for the goal than the best move, on the same samples.
    The figures hold if every seat, this one too, plays on as the bot that `assume` names.
    """

    action: Action
    win: Estimate
    score: Estimate
    behind: Estimate
    # Only a pickle of 0.2.0 has none.
    assume: str | None = None
