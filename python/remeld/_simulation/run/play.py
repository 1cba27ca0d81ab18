"""Playing a range of trials, on one thread."""

import time
from collections.abc import Callable
from typing import Any

from remeld._simulation.design import Columns
from remeld._simulation.job import Job
from remeld._simulation.run.columns import PlayedDeal, deal_columns, match_columns
from remeld._simulation.run.games import GameRunner
from remeld._simulation.statistics.pairing import compared
from remeld._simulation.statistics.tally import tally_of
from remeld._simulation.statistics.totals import totals_of
from remeld._simulation.tasks import Batch, Task


def play(job: Job, task: Task, is_wanted: Callable[[], bool] = lambda: True) -> Batch:
    began, design, trials = time.perf_counter(), job.design, range(task.start, task.stop)
    games: list[Any] = [None] * (len(trials) * design.rotations)
    for rotation, lineup in enumerate(job.lineups):
        runner = GameRunner(job, lineup, task, is_wanted)
        games[rotation :: design.rotations] = runner.matches(trials) if design.matches else runner.deals(trials)
    first = task.start * design.span
    deals: list[PlayedDeal] = [deal for match in games for deal in match.deals] if design.matches else games
    columns: Columns = {"index": range(first, first + len(games))}
    columns |= (match_columns(design, first, games) if design.matches else {}) | deal_columns(design, deals)
    totals = totals_of(design, columns)
    return Batch(
        task,
        tally_of(design, totals, columns["turns"]),
        columns if task.rows else {"index": columns["index"]},
        b"".join([deal.record for deal in deals]),
        [deal.turns for deal in deals] if task.turns else (),
        compared(design, totals) if task.totals else {},
        time.perf_counter() - began,
    )
