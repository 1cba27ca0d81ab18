"""Writing a folder of results, so that whatever stops the run leaves it whole."""

import time
import zlib
from bisect import insort
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path

import pyarrow as pa
from msgspec import Struct, structs

from remeld._core import __version__
from remeld._migrations import FORMAT
from remeld._simulation.design import Columns, Design
from remeld._simulation.fingerprints import Fingerprint
from remeld._simulation.plan import Plan, Segment
from remeld._simulation.statistics.estimating import Played
from remeld._simulation.statistics.pairing import Chunk
from remeld._simulation.statistics.tally import Tally
from remeld._simulation.storage import resuming
from remeld._simulation.storage.folder import MANIFEST, Folder, Manifest, ShardMetadata, read_manifest
from remeld._simulation.storage.locks import locked
from remeld._simulation.storage.parquet import write_parquet
from remeld._simulation.storage.parts import Shard, gaps
from remeld._simulation.storage.places import ADVICE, names_in, prepare, require_outside_results
from remeld._simulation.storage.record_file import RecordFile, resumed_records, reusable_records
from remeld._simulation.storage.rows import schema_of, table_of
from remeld._simulation.storage.turn_table import TurnTable, require_only_turns
from remeld._simulation.tasks import Batch, Replay, Task
from remeld._support.signals import tidy_stop
from remeld.errors import InputError, RemeldError

SECONDS_BETWEEN_SHARDS = 2
_MOST_UNSAVED_BYTES = 12 * 2**20
_CELL_BYTES = 20


class _Unsaved(Struct, frozen=True):
    segment: Segment
    batch: Batch
    seconds: float
    records: int
    """The CRC-32 of its records and of those before it."""
    size: int
    """About how many bytes it and those before it take."""


class ShardWriter:
    """The `Store` that is a folder of results, with its records and its table of turns."""

    def __init__(self, folder: Folder, records: RecordFile | None, turns: TurnTable | None) -> None:
        self._folder, self._records, self._turns = folder, records, turns
        self._schema, self._fingerprint = folder.schema(), folder.fingerprints[-1].key
        self._unsaved: list[_Unsaved] = []
        self._saved_at = time.monotonic()

    @property
    def plan(self) -> Plan:
        return self._folder.plan

    def played(self) -> list[Played]:
        return self._folder.played()

    def stored_totals(self, setting: int) -> Iterator[Chunk]:
        return self._folder.stored_totals(setting)

    def first_totals(self, trial: int) -> Iterator[Chunk]:
        return self._folder.first_totals(trial)

    def wanted(self, segment: Segment) -> Iterator[tuple[Task, bool]]:
        kept, parts = self._records.kept if self._records else None, self._turns.parts if self._turns else None
        for start, stop, (rows, records, turns) in gaps(segment, list(self._folder.shards), kept, parts):
            yield Task(start, stop, rows, records, turns, totals=rows and segment.setting > 0), rows

    def add(self, segment: Segment, batch: Batch, seconds: float) -> None:
        if self._records:
            self._records.write(batch.records)
        checksum, size = (self._unsaved[-1].records, self._unsaved[-1].size) if self._unsaved else (0, 0)
        size += _CELL_BYTES * (sum(map(len, batch.columns.values())) + len(batch.tally)) + sum(map(len, batch.turns))
        lean = structs.replace(batch, records=b"", totals={})
        self._unsaved.append(_Unsaved(segment, lean, seconds, zlib.crc32(batch.records, checksum), size))

    def save_if_due(self) -> None:
        is_full = self._unsaved and self._unsaved[-1].size > _MOST_UNSAVED_BYTES
        if is_full or time.monotonic() > self._saved_at + SECONDS_BETWEEN_SHARDS:
            self.save()

    def save(self) -> None:
        """Writes the batches as one shard. Interrupted and called again, it writes the same one."""
        if not self._unsaved:
            return
        self._saved_at = time.monotonic()
        segment, batches = self._unsaved[0].segment, [one.batch for one in self._unsaved]
        shard = self._save_rows(segment, batches) if batches[0].task.rows else None
        if self._turns and batches[0].task.turns:
            self._turns.save(self.plan, segment, batches)
        self._unsaved = []
        if shard:
            insort(self._folder.shards, shard)

    def extend(self, plan: Plan) -> None:
        _save_manifest(self._folder.path, self._schema, plan, self._folder.version, self._folder.fingerprints)
        self._folder.plan = plan

    def _save_rows(self, segment: Segment, batches: Sequence[Batch]) -> Shard:
        design, tally, last = self.plan.designs[segment.setting], Tally(), self._unsaved[-1]
        for batch in batches:
            tally.update(batch.tally)
        place = segment.setting, batches[0].task.start, last.batch.task.stop
        seconds, records = sum(one.seconds for one in self._unsaved), last.records if last.batch.task.records else None
        metadata = ShardMetadata(FORMAT, __version__, self._fingerprint, design, *place, seconds, dict(tally), records)
        columns: Columns = {name: [*chain(*(one.columns[name] for one in batches))] for name in batches[0].columns}
        if self._records:
            self._records.sync()
        shard = Shard(*place, tally["deals"], records)
        write_parquet(self._folder.path / shard.name, table_of(self._schema, design, segment, columns), metadata)
        return shard


@contextmanager
def writing(
    out: Path,
    records: Path | None,
    turns: Path | None,
    plan: Plan,
    limits: Sequence[Design],
    fingerprint: Fingerprint,
    replay: Replay,
) -> Iterator[ShardWriter]:
    """Takes a folder that is new, empty or left by the same run, with at most as many trials as `limits`.

    A new one starts with `plan`. Nothing is changed until all three places have been found fit.
    """

    def has_begun() -> bool:
        manifest = _stored_manifest(out, limits)
        if turns:
            require_only_turns(turns, limits, [fingerprint, *(manifest.fingerprints if manifest else ())])
        return manifest is not None

    require_outside_results(out, "other results")
    if turns:
        require_outside_results(turns, "the table of turns")
    has_begun()
    with tidy_stop(), ExitStack() as stack:
        for place in filter(None, (records, turns, out)):
            stack.enter_context(locked(place))
        # Another run may have come and gone since the first look.
        stored = Folder(out) if has_begun() else None
        if stored and (change := resuming.change_of_game(stored, limits, fingerprint, replay)):
            raise _different_run(out, change)
        plan, shards = (stored.plan, stored.shards) if stored else (plan, [])
        kept = reusable_records(records, plan, shards, replay) if records else ([], 0)
        for place in filter(None, (turns, out)):
            prepare(place)
        if not stored:
            _save_manifest(out, schema_of(plan.designs), plan, __version__, [fingerprint])
        elif stored.fingerprints[-1] != fingerprint or not shards:
            _adopt(stored, limits, fingerprint)
        folder = stored if stored and shards and stored.fingerprints[-1] == fingerprint else Folder(out)
        lines = stack.enter_context(resumed_records(records, *kept)) if records else None
        writer = ShardWriter(folder, lines, TurnTable(turns, folder) if turns else None)
        try:
            yield writer
        except BaseException:
            with suppress(RemeldError):
                writer.save()
            raise


def _adopt(folder: Folder, limits: Sequence[Design], fingerprint: Fingerprint) -> None:
    """Records that the folder goes on with today's code, which has been shown to play its deals alike."""
    designs = [design.resized(size) for design, size in zip(limits, folder.plan.sizes, strict=True)]
    plan = Plan(designs, folder.plan.earlier)
    if folder.shards:
        _save_manifest(folder.path, folder.schema(), plan, folder.version, [*folder.fingerprints, fingerprint])
    else:
        _save_manifest(folder.path, schema_of(designs), plan, __version__, [fingerprint])


def _save_manifest(folder: Path, schema: pa.Schema, plan: Plan, version: str, prints: list[Fingerprint]) -> None:
    manifest = Manifest(FORMAT, version, plan.designs, prints, tuple(plan.earlier))
    write_parquet(folder / MANIFEST, schema.empty_table(), manifest)


def _stored_manifest(folder: Path, limits: Sequence[Design]) -> Manifest | None:
    """That of this run, or None if the folder holds nothing."""
    if not (names := names_in(folder)):
        return None
    if MANIFEST not in names:
        raise InputError(f"{folder} holds other files, such as {names[0]}; {ADVICE}")
    manifest = read_manifest(folder)
    if difference := next(resuming.differences(manifest.settings, limits), None):
        raise _different_run(folder, difference)
    return manifest


def _different_run(folder: Path, cause: str) -> InputError:
    return InputError(f"{folder} holds a different run: {cause}. It can still be read, but to play on, {ADVICE}")
