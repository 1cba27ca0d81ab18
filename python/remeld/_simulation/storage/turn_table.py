"""The table of turns: a folder of its own, with a row for each turn of the deals in a folder of results."""

from array import array
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from remeld._core import TURN_FIELDS
from remeld._migrations import FORMAT
from remeld._simulation.design import Design
from remeld._simulation.fingerprints import Fingerprint
from remeld._simulation.plan import Plan, Segment
from remeld._simulation.storage.folder import PART_NAME, Count, Folder
from remeld._simulation.storage.parquet import Metadata, read_metadata, write_parquet
from remeld._simulation.storage.parts import Part, part_holding
from remeld._simulation.storage.places import ADVICE, names_in
from remeld._simulation.tasks import Batch
from remeld._support.files import file_errors
from remeld.errors import InputError

_TURN_BYTES = 4 * len(TURN_FIELDS)
_SCHEMA = pa.schema({"index": pa.int64(), "setting": pa.int32(), **dict.fromkeys(TURN_FIELDS, pa.int32())})


class _TurnMetadata(Metadata, frozen=True):
    fingerprint: str
    design: Design
    setting: Count
    start: Count
    stop: Count
    first_index: Count


def require_only_turns(path: Path, designs: Sequence[Design], fingerprints: Sequence[Fingerprint]) -> None:
    """Refuses a folder with anything in it but the turns of these settings, as that code played them."""
    keys = {one.key for one in fingerprints}
    for name in names_in(path):
        if not PART_NAME.fullmatch(name):
            raise InputError(f"{path} holds other files, such as {name}; {ADVICE}")
        metadata = _metadata_of(path / name)
        is_alike = metadata.setting < len(designs) and metadata.design.has_arguments_of(designs[metadata.setting])
        if not is_alike or metadata.fingerprint not in keys:
            raise InputError(f"{path} holds the turns of a different run; {ADVICE}")


def _metadata_of(path: Path) -> _TurnMetadata:
    return read_metadata(path, _TurnMetadata, "; delete it, and run the simulation again, or choose another folder")[0]


class TurnTable:
    def __init__(self, path: Path, results: Folder) -> None:
        """Drops the turns of deals that `results` lacks, so that the two are played again together."""
        self._path, self._fingerprint, self.parts = path, results.fingerprints[-1].key, list[Part]()
        for name in names_in(path):
            metadata = _metadata_of(path / name)
            part = Part(metadata.setting, metadata.start, metadata.stop)
            if part.name == name and _belongs(metadata, results):
                self.parts.append(part)
            else:
                with file_errors("delete", path / name):
                    (path / name).unlink()

    def save(self, plan: Plan, segment: Segment, batches: Sequence[Batch]) -> None:
        part = Part(segment.setting, batches[0].task.start, batches[-1].task.stop)
        first = plan.first_index(part.setting, part.start)
        metadata = _TurnMetadata(
            FORMAT, self._fingerprint, plan.designs[part.setting], part.setting, part.start, part.stop, first
        )
        write_parquet(self._path / part.name, pa.Table.from_batches([_rows(segment, one) for one in batches]), metadata)


def _belongs(metadata: _TurnMetadata, results: Folder) -> bool:
    return (
        results.has_place(metadata.fingerprint, metadata.design, Part(metadata.setting, metadata.start, metadata.stop))
        and metadata.first_index == results.plan.first_index(metadata.setting, metadata.start)
        and part_holding(results.shards, metadata.setting, metadata.start) is not None
    )


def _rows(segment: Segment, batch: Batch) -> pa.RecordBatch:
    indexes, numbers = array("q"), array("i", b"".join(batch.turns))
    for index, turns in zip(batch.columns["index"], batch.turns, strict=True):
        indexes += array("q", [segment.offset + index]) * (len(turns) // _TURN_BYTES)
    columns = [indexes, array("i", [segment.setting]) * len(indexes)]
    columns += [numbers[place :: len(TURN_FIELDS)] for place in range(len(TURN_FIELDS))]
    arrays = [
        pa.Array.from_buffers(field.type, len(values), [None, pa.py_buffer(values)])
        for field, values in zip(_SCHEMA, columns, strict=True)
    ]
    return pa.RecordBatch.from_arrays(arrays, schema=_SCHEMA)
