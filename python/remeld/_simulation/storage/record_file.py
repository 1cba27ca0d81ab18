"""The file of records, one deal a line, and keeping it in step with a folder of results."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec

from remeld._play.file_kinds import RECORDS
from remeld._simulation.orders import Order, Replay
from remeld._simulation.plan import Plan
from remeld._simulation.storage.parts import Shard
from remeld._simulation.storage.paths import refusing_if_used
from remeld._support.claims import Claim
from remeld._support.files import file_errors
from remeld._support.writing import PRIVATE, atomic_file, draft_of, is_special, require_replaceable, sync

_LONGEST_LINE = 2**25


class RecordFile:
    def __init__(self, path: Path, file: BinaryIO, kept: Sequence[Shard] = ()) -> None:
        self._path, self._file = path, file
        self.kept = sorted(kept)
        """The shards whose records the file held already."""

    def write(self, lines: bytes) -> None:
        with file_errors("write", self._path):
            self._file.write(lines)

    def sync(self) -> None:
        with file_errors("write", self._path):
            self._file.flush()
            if self._path.is_file():
                sync(self._file)


@contextmanager
def fresh_records(path: Path) -> Iterator[RecordFile]:
    """A file that appears only if the simulation finishes."""
    with refusing_if_used(path), atomic_file(path, RECORDS, draft=draft_of(path)) as file:
        yield RecordFile(path, file)


@contextmanager
def claiming_records(path: Path) -> Iterator[None]:
    """Keeps other runs off a file that is written in place, by holding the draft that they would need."""
    with ExitStack() as stack:
        # A file may be writable in a folder that is not.
        with file_errors("write", path), refusing_if_used(path), suppress(PermissionError):
            if not is_special(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(Claim(draft_of(path)))
        yield


@contextmanager
def resumed_records(
    path: Path, plan: Plan, shards: Sequence[Shard], replay: Replay, *, is_of_other_bots: bool
) -> Iterator[RecordFile]:
    """The file, cut back to the end of the last shard that it holds whole and sound."""
    with file_errors("write", path):
        kept, size = _held(path, plan, shards) if path.is_file() else ([], 0)
        if kept and not (
            _deals_alike(path, kept[0], replay) if is_of_other_bots else _ends_alike(path, size, kept[-1], replay)
        ):
            kept, size = [], 0
        if not size:
            require_replaceable(path, RECORDS)
        if not is_special(path):
            path.touch(PRIVATE)
            path.chmod(PRIVATE)
        file = open(path, "r+b" if size else "wb")  # noqa: SIM115 (closing it must not hide why a write failed)
    try:
        if size:
            with file_errors("write", path):
                file.truncate(file.seek(size))
        records = RecordFile(path, file, kept)
        yield records
        records.sync()
    finally:
        with suppress(OSError):
            file.close()


def _held(path: Path, plan: Plan, shards: Sequence[Shard]) -> tuple[list[Shard], int]:
    """The shards, from the first with no gap, whose lines are in the file, and the size of those lines."""
    by_index = {plan.first_index(shard.setting, shard.start): shard for shard in shards}
    held, size, due = [], 0, 0
    with open(path, "rb", buffering=2**20) as file:
        while (shard := by_index.get(due)) and _has_lines(file, shard):
            held.append(shard)
            size, due = file.tell(), due + (shard.stop - shard.start) * plan.designs[shard.setting].span
    return held, size


def _ends_alike(path: Path, size: int, shard: Shard, replay: Replay) -> bool:
    """Whether the first `size` bytes end with the shard's last trial."""
    last = replay(shard.setting, Order(shard.stop - 1, shard.stop, records=True)).records
    with open(path, "rb") as file:
        file.seek(max(0, size - len(last)))
        return file.read(len(last)) == last


def _deals_alike(path: Path, shard: Shard, replay: Replay) -> bool:
    """Whether the first line has the cards of the shard's first deal, whatever its moves."""
    first = replay(shard.setting, Order(shard.start, shard.start + 1, records=True)).records
    with open(path, "rb") as file:
        stored, due = map(msgspec.json.decode, (file.readline(_LONGEST_LINE), first.partition(b"\n")[0]))
    return isinstance(stored, dict) and all(stored.get(key) == due[key] for key in ("variant", "hands", "stock"))


def _has_lines(file: BinaryIO, shard: Shard) -> bool:
    """Whether a shard's records come next. Where it has no checksum of them, each must at least be JSON."""
    checksum = 0
    for _ in range(shard.rows):
        line = file.readline(_LONGEST_LINE)
        if not line.endswith(b"\n") or (shard.records is None and not _is_json(line)):
            return False
        checksum = zlib.crc32(line, checksum)
    return shard.records in (None, checksum)


def _is_json(line: bytes) -> bool:
    try:
        msgspec.json.decode(line.decode(), type=msgspec.Raw)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return False
    return True
