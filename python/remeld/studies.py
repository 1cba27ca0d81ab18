"""Sweeps, tournaments, the results of simulations, and the folders that keep them."""

from remeld._simulation.api import sweep
from remeld._simulation.run.payload import WorkerError
from remeld._simulation.statistics.findings import Change, DealFigures, Measured
from remeld._simulation.statistics.intervals import Estimate
from remeld._simulation.study import Study, load
from remeld._simulation.summary import Difference, Standing, Summary
from remeld._simulation.tournament import Tournament, tournament
from remeld.errors import MeasureError

__all__ = [
    "Change",
    "DealFigures",
    "Difference",
    "Estimate",
    "MeasureError",
    "Measured",
    "Standing",
    "Study",
    "Summary",
    "Tournament",
    "WorkerError",
    "load",
    "sweep",
    "tournament",
]
