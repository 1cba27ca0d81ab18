"""The file of records, one deal a line, and keeping it in step with a folder of results."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from remeld._play.file_kinds import RECORDS
from remeld._play.game import Game
from remeld._simulation.plan import Plan
from remeld._simulation.storage.locks import locked
from remeld._simulation.storage.parts import Shard
from remeld._simulation.tasks import Replay, Task
from remeld._support.files import file_errors
from remeld._support.signals import tidy_stop
from remeld._support.writing import PRIVATE, atomic_file, hidden_beside, is_special, require_replaceable, sync
from remeld.errors import InputError, RemeldError

_LONGEST_LINE, _SHORTEST_LINE = 2**25, 200
_LINE_START = b'{"format":'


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
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: it is in no folder that exists")
    with tidy_stop(), locked(path), atomic_file(path, RECORDS, draft=hidden_beside(path, "draft")) as file:
        yield RecordFile(path, file)


@contextmanager
def resumed_records(path: Path, kept: Sequence[Shard], size: int) -> Iterator[RecordFile]:
    """The file, cut back to what `reusable_records` found."""
    with file_errors("write", path):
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


def reusable_records(path: Path, plan: Plan, shards: Sequence[Shard], replay: Replay) -> tuple[list[Shard], int]:
    """The shards, from the first with no gap, whose lines the file holds whole, and the size of those lines.

    The lines after them will be written anew, so the file is refused unless they can be reproduced.
    """
    if not path.is_file():
        return [], 0
    by_index = {plan.first_index(shard.setting, shard.start): shard for shard in shards}
    kept, size, index, last = [], 0, 0, b""
    with file_errors("read", path), open(path, "rb", buffering=2**20) as file:
        # A run that was killed may have left no whole line.
        if not (first := file.readline(_LONGEST_LINE)).startswith(_LINE_START) or _decoded(first) is not None:
            require_replaceable(path, RECORDS)
        file.seek(0)
        while (shard := by_index.get(index)) and (line := _last_line(file, shard)):
            kept.append(shard)
            size, last = file.tell(), line
            index += (shard.stop - shard.start) * plan.designs[shard.setting].span
        if kept:
            [batch] = replay(kept[-1].setting, Task(kept[-1].stop - 1, kept[-1].stop, records=True))
            if _played(last) != _played(batch.records.splitlines()[-1]):
                raise _irreproducible(path, sum(shard.rows for shard in kept))
        file.seek(size)
        if (line_number := _first_lost_line(file, _lines_from(index, plan, replay), bool(shards))) is not None:
            raise _irreproducible(path, sum(shard.rows for shard in kept) + line_number)
    return kept, size


def _irreproducible(path: Path, line: int) -> InputError:
    cause = f"line {line} is not as this run plays it, so it is of another run, or of other bots or rules"
    return InputError(f"{path} has records that would be lost: {cause}; choose another file, or delete it first")


def _last_line(file: BinaryIO, shard: Shard) -> bytes | None:
    """That of a shard's records, if they come next. Where it has no checksum of them, each must at least be JSON."""
    checksum, line = 0, b""
    for _ in range(shard.rows):
        line = file.readline(_LONGEST_LINE)
        if not line.endswith(b"\n") or (shard.records is None and _decoded(line) is None):
            return None
        checksum = zlib.crc32(line, checksum)
    return line if shard.records in (None, checksum) else None


def _lines_from(index: int, plan: Plan, replay: Replay) -> Iterator[bytes]:
    """The records that the run will write, from the deal with this index on."""
    for segment in plan.segments:
        start = max(segment.start, (index - segment.offset) // plan.designs[segment.setting].span)
        for batch in replay(segment.setting, Task(start, segment.stop, records=True)):
            yield from batch.records.splitlines()


def _first_lost_line(file: BinaryIO, coming: Iterator[bytes], is_resumed: bool) -> int | None:
    """The number of the first line that is neither damaged nor among those that are `coming`."""
    # Damage may have run several lines into one, so the next whole line is looked for that much further on.
    reach = 1
    for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
        if (stored := _decoded(line)) is None:
            reach += 1 + len(line) // _SHORTEST_LINE
            continue
        for new in islice(coming, reach):
            if line.rstrip() == new or (_is_same_deal(stored, new) and _is_replaceable(line, new, is_resumed)):
                break
        else:
            return number
        reach = 1
    return None


def _is_same_deal(stored: Any, line: bytes) -> bool:
    new = _decoded(line)
    return isinstance(stored, dict) and all(stored.get(key) == new[key] for key in ("variant", "seed", "deal"))


def _is_replaceable(old: bytes, new: bytes, is_resumed: bool) -> bool:
    """One that no longer replays is damaged, if the folder has shown that the game is still the same."""
    return is_resumed if (played := _played(old)) is None else played == _played(new)


def _played(line: bytes) -> object:
    """What a record says, whatever its format and notation."""
    try:
        game = Game.from_json(line.decode())
    except RemeldError:
        return None
    return game.seed, game.deal, game.moves, game.hands, game.result and game.result.scores


def _decoded(line: bytes) -> Any:
    try:
        return msgspec.json.decode(line)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
