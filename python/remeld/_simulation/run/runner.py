"""Handing out tasks, and taking their batches back in order."""

import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

from msgspec import structs

from remeld._core import __version__
from remeld._simulation.job import Job
from remeld._simulation.plan import Plan, Segment
from remeld._simulation.run.options import RunOptions
from remeld._simulation.run.payload import refuse_while_unpacking
from remeld._simulation.run.pools import POLL_SECONDS, Pending, Pool
from remeld._simulation.run.progress import progress_display
from remeld._simulation.statistics import precision as stopping
from remeld._simulation.statistics.blocks import Blocks
from remeld._simulation.statistics.pairing import Baseline
from remeld._simulation.storage.store import Store
from remeld._simulation.summary import Summary, summaries_of
from remeld._simulation.tasks import Batch, Task
from remeld.errors import InputError

USUAL_SHARD_SIZE = 100_000
_MOST_DEALS_IN_TASK = 2048
# A record takes about 10 kB, so this bounds the memory of all the batches that are under way.
_MOST_RECORDS_UNDER_WAY = 2048


def run_in_blocks(jobs: Sequence[Job], running: RunOptions) -> list[Blocks]:
    """Plays all of the jobs' trials, for figures that draw on several settings."""
    blocks = [Blocks() for _ in jobs]
    run(jobs, running, None, blocks)
    return blocks


def run(
    jobs: Sequence[Job], running: RunOptions, precision: float | None, blocks: Sequence[Blocks] = ()
) -> list[Summary]:
    """Plays all of the jobs' trials, or only as many as it takes to reach the precision.

    If each job has `blocks`, every trial is added to them, whether it is played or was stored.
    """
    refuse_while_unpacking()
    if running.out is not None and any(job.rules._standing is not None for job in jobs):
        raise InputError("a folder of results cannot name the rules of a later deal of a match; simulate whole matches")
    limits = [job.design for job in jobs]
    sizes = [design.trials for design in limits] if precision is None else stopping.first_sizes(limits)
    plan = Plan([design.resized(size) for design, size in zip(limits, sizes, strict=True)])
    with (
        closing(running.pool(jobs)) as pool,
        running.store(plan, jobs, lambda setting, task: _batches(pool, jobs[setting], task, task.stop)) as store,
        progress_display(running.progress, "matches" if limits[0].matches else "deals") as show,
    ):
        # A folder may have been planned with more games than a new run starts with, or with fewer.
        runner = _Runner(jobs, pool, store, running, blocks, lambda done: show(done, max(plan.games, store.plan.games)))
        while True:
            summaries = runner.finish_plan()
            if precision is not None:
                sizes = stopping.next_sizes(summaries, precision, limits)
            if sizes == store.plan.sizes:
                break
            store.extend(store.plan.extended(sizes))
    if precision is not None and (reach := stopping.margin(summaries)) > precision:
        words = f"stopped at the most games allowed, with the win shares known to {reach:.3g} and not {precision:g}"
        warnings.warn(words, RuntimeWarning, stacklevel=4)
    return summaries


class _Runner:
    def __init__(
        self,
        jobs: Sequence[Job],
        pool: Pool,
        store: Store,
        running: RunOptions,
        blocks: Sequence[Blocks],
        show: Callable[[int], object],
    ) -> None:
        self._jobs, self._pool, self._store, self._show = jobs, pool, store, show
        self._shard_size = int(running.shard_size or USUAL_SHARD_SIZE)
        self._played, self._baseline = store.played(), Baseline(jobs[0].design, store.first_totals)
        self._games = sum(
            one.tally["trials"] * job.design.rotations for one, job in zip(self._played, jobs, strict=True)
        )
        self._finished, self._blocks = 0, blocks
        for setting, own in enumerate(blocks):
            for start, totals in store.stored_totals(setting):
                own.add(start, totals)

    def finish_plan(self) -> list[Summary]:
        """Plays whatever the store lacks."""
        for segment in self._store.plan.segments[self._finished :]:
            for wanted, is_new in self._store.wanted(segment):
                self._fill(segment, wanted, is_new)
            self._finished += 1
        return summaries_of([job.design for job in self._jobs], self._played, __version__)

    def _fill(self, segment: Segment, wanted: Task, is_new: bool) -> None:
        job, played, before = self._jobs[segment.setting], self._played[segment.setting], time.perf_counter()
        trials_in_shard = max(1, self._shard_size // job.design.rotations)
        if is_new and self._blocks:
            wanted = structs.replace(wanted, totals=True)
        for batch in _batches(self._pool, job, wanted, trials_in_shard, self._store.save_if_due):
            if is_new and segment.setting:
                batch.tally.update(self._baseline.pair(job.design, batch.task.start, batch.totals, segment.paired))
            spent = time.perf_counter() - before
            before += spent
            self._store.add(segment, batch, spent)
            if batch.task.stop % trials_in_shard == 0 or batch.task.stop == wanted.stop:
                self._store.save()
            if is_new:
                if self._blocks:
                    self._blocks[segment.setting].add(batch.task.start, batch.totals)
                played.tally.update(batch.tally)
                played.seconds += spent
                self._games += batch.tally["trials"] * job.design.rotations
                self._show(self._games)


def _batches(
    pool: Pool, job: Job, wanted: Task, trials_in_shard: int, between: Callable[[], None] = lambda: None
) -> Iterator[Batch]:
    """Tasks grow until each takes about `pool.task_seconds`. `between` is called at least every `POLL_SECONDS`."""
    waiting: deque[Pending] = deque()
    start, size = wanted.start, 1
    while start < wanted.stop or waiting:
        room = pool.max_pending
        while start < wanted.stop and len(waiting) < room:
            # Tasks shrink near the end, so that the workers finish together.
            fair_share = max((wanted.stop - start) // (2 * pool.size), size // 8, 1)
            limit = min(wanted.stop, (start // trials_in_shard + 1) * trials_in_shard)
            stop = min(start + min(size, fair_share), limit)
            waiting.append(pool.submit(job, structs.replace(wanted, start=start, stop=stop)))
            start = stop
        batch = waiting[0](POLL_SECONDS)
        if batch is not None:
            waiting.popleft()
            trials, deals = batch.tally["trials"], batch.tally["deals"]
            is_bulky = wanted.records or wanted.turns
            most_deals = max(16, _MOST_RECORDS_UNDER_WAY // room) if is_bulky else _MOST_DEALS_IN_TASK
            growth = min(pool.task_seconds / max(batch.seconds, 1e-6), most_deals / deals, 8)
            size = max(1, int(trials * growth))
            yield batch
        between()
