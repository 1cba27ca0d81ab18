"""Sweeps, tournaments, playtests, the results of simulations, and the folders that keep them."""

from remeld._simulation.api import sweep
from remeld._simulation.playtest.api import playtest
from remeld._simulation.playtest.figures import Gap
from remeld._simulation.playtest.result import Playtest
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
    "Gap",
    "MeasureError",
    "Measured",
    "Playtest",
    "Standing",
    "Study",
    "Summary",
    "Tournament",
    "WorkerError",
    "load",
    "playtest",
    "sweep",
    "tournament",
]
