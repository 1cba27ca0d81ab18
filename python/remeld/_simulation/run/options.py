"""How a simulation is run and kept. None of it changes the results."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from remeld._simulation.design import MOST_GAMES
from remeld._simulation.fingerprints import fingerprint_of
from remeld._simulation.job import Job
from remeld._simulation.plan import Plan
from remeld._simulation.run.pools import LocalPool, Pool, cores
from remeld._simulation.run.progress import Progress
from remeld._simulation.storage.paths import expanded, real, require_outside
from remeld._simulation.storage.record_file import fresh_records
from remeld._simulation.storage.store import Store, temporary_store
from remeld._simulation.tasks import Replay
from remeld._support.extras import require_extra
from remeld._support.files import StrPath
from remeld._support.messages import shown, whole
from remeld.errors import InputError

MOST_WORKERS = 1024
USUAL_CLUSTER_WAIT = 3600


class RunOptions(Struct, frozen=True):
    threads: int | None = None
    processes: int | None = None
    cluster: object = None
    cluster_wait: float | None = None
    records: StrPath | None = None
    out: StrPath | None = None
    turn_table: StrPath | None = None
    shard_size: int | None = None
    progress: Progress = None

    def __post_init__(self) -> None:
        if sum(given is not None for given in (self.threads, self.processes, self.cluster)) > 1:
            raise InputError("give only one of threads, processes and cluster")
        for name, most in (("threads", MOST_WORKERS), ("processes", MOST_WORKERS), ("shard_size", MOST_GAMES)):
            if getattr(self, name) is not None:
                whole(getattr(self, name), name, 1, most)
        if (wait := self.cluster_wait) is not None and not (isinstance(wait, int | float) and wait >= 0):
            raise InputError(f"cluster_wait must be a number of seconds, not {shown(wait)}")
        if not isinstance(self.progress, bool | None) and not callable(self.progress):
            raise InputError(f"progress must be True, False or a function, not {shown(self.progress)}")
        self._check_paths(*self._paths())

    def pool(self, jobs: Sequence[Job]) -> Pool:
        if self.cluster is None:
            return LocalPool(int(self.processes or self.threads or cores()), self.processes is not None)
        require_extra("cluster", "playing on a cluster")
        from remeld._simulation.run.cluster import ClusterPool

        return ClusterPool(self.cluster, jobs, USUAL_CLUSTER_WAIT if self.cluster_wait is None else self.cluster_wait)

    @contextmanager
    def store(self, plan: Plan, jobs: Sequence[Job], replay: Replay) -> Iterator[Store]:
        out, records, turns = self._paths()
        with ExitStack() as stack:
            if out is None:
                lines = stack.enter_context(fresh_records(records)) if records else None
                yield stack.enter_context(temporary_store(plan, lines))
                return
            require_extra("data", "a folder of results", "pyarrow")
            from remeld._simulation.storage.writer import writing

            limits = [job.design for job in jobs]
            yield stack.enter_context(writing(out, records, turns, plan, limits, fingerprint_of(jobs), replay))

    def _paths(self) -> list[Path | None]:
        return [None if path is None else expanded(path) for path in (self.out, self.records, self.turn_table)]

    @staticmethod
    def _check_paths(out: Path | None, records: Path | None, turns: Path | None) -> None:
        if turns:
            if not out:
                raise InputError("a table of turns goes with a folder of results: give out as well")
            require_outside(out, turns, "the table of turns")
            require_outside(turns, out, "the results")
        if records and out:
            for folder in filter(None, (out, turns)):
                require_outside(folder, records, "the records")
            place = real(records)
            if os.path.isdir(place) or not (os.path.isdir(place.parent) or place.parent in real(out).parents):
                raise InputError(f"cannot write {records}: it is a folder, or is in none that exists")
