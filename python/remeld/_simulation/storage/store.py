"""Where a run puts its batches, and how it does without a folder."""

import os
import pickle
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Protocol

from remeld._simulation.plan import Plan, Segment
from remeld._simulation.statistics.estimating import Played
from remeld._simulation.statistics.pairing import Chunk
from remeld._simulation.statistics.tally import Tally
from remeld._simulation.storage.record_file import RecordFile
from remeld._simulation.tasks import Batch, Task
from remeld._support.files import file_errors


class Store(Protocol):
    @property
    def plan(self) -> Plan: ...

    def played(self) -> list[Played]:
        """What it held of each setting when it was opened."""

    def stored_totals(self, setting: int) -> Iterator[Chunk]:
        """The totals of those trials."""

    def wanted(self, segment: Segment) -> Iterator[tuple[Task, bool]]:
        """A task for each range that it lacks anything of, and whether those trials have yet to be counted."""

    def add(self, segment: Segment, batch: Batch, seconds: float) -> None: ...

    def save(self) -> None:
        """Makes what has been added last."""

    def save_if_due(self) -> None: ...

    def extend(self, plan: Plan) -> None: ...

    def first_totals(self, trial: int) -> Iterator[Chunk]:
        """For a `Baseline`."""


class TemporaryStore:
    """Keeps the records if they are wanted, and a sweep's first setting on disk, so that memory stays flat."""

    def __init__(self, plan: Plan, records: RecordFile | None, spool: IO[bytes] | None) -> None:
        self.plan, self._records, self._spool = plan, records, spool

    def played(self) -> list[Played]:
        return [Played(Tally()) for _ in self.plan.designs]

    def stored_totals(self, setting: int) -> Iterator[Chunk]:
        return iter(())

    def wanted(self, segment: Segment) -> Iterator[tuple[Task, bool]]:
        yield Task(segment.start, segment.stop, records=self._records is not None, totals=bool(self._spool)), True

    def add(self, segment: Segment, batch: Batch, seconds: float) -> None:
        if self._records:
            self._records.write(batch.records)
        if self._spool and segment.setting == 0:
            with file_errors("write to", tempfile.gettempdir()):
                self._spool.seek(0, os.SEEK_END)
                pickle.dump((batch.task, zlib.compress(pickle.dumps(batch.totals), 1)), self._spool)
                self._spool.flush()

    def save(self) -> None:
        """Nothing outlasts the run."""

    save_if_due = save

    def extend(self, plan: Plan) -> None:
        self.plan = plan

    def first_totals(self, trial: int) -> Iterator[Chunk]:
        place = 0
        while self._spool and place < self._spool.seek(0, os.SEEK_END):
            self._spool.seek(place)
            task, packed = pickle.load(self._spool)
            place = self._spool.tell()
            if trial < task.stop:
                yield task.start, pickle.loads(zlib.decompress(packed))


@contextmanager
def temporary_store(plan: Plan, records: RecordFile | None) -> Iterator[TemporaryStore]:
    if len(plan.designs) == 1:
        yield TemporaryStore(plan, records, None)
        return
    with tempfile.SpooledTemporaryFile(2**22) as spool:
        yield TemporaryStore(plan, records, spool)
