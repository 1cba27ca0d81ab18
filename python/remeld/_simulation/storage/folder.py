"""Reading a folder of results.

It holds nothing but Parquet files, since polars refuses a folder with anything else. So the description of the run is
the metadata of a file with no rows.
"""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

import pyarrow as pa
from msgspec import Meta

from remeld._simulation.design import Columns, Design
from remeld._simulation.fingerprints import Fingerprint
from remeld._simulation.plan import Plan
from remeld._simulation.statistics.estimating import Played
from remeld._simulation.statistics.pairing import PAIRED_TRIALS, Baseline, Chunk, compared
from remeld._simulation.statistics.tally import Tally
from remeld._simulation.statistics.totals import Totals, totals_of
from remeld._simulation.storage.parquet import Metadata, read_metadata, read_table
from remeld._simulation.storage.parts import Part, Shard, part_holding
from remeld._simulation.storage.rows import varying_headings
from remeld._support.files import file_errors
from remeld.errors import RecordError

MANIFEST = "run.parquet"
PART_NAME = re.compile(r"part-\d+-\d+\.parquet")
REFILL = "; delete it, and run the simulation again to fill the gap"
Count = Annotated[int, Meta(ge=0)]


class Manifest(Metadata, frozen=True, omit_defaults=True):
    version: str
    settings: Annotated[list[Design], Meta(min_length=1)]
    fingerprints: Annotated[list[Fingerprint], Meta(min_length=1)]
    """Each that has played here. A later one was first shown to play all the stored deals as the one before it did."""
    earlier: tuple[list[Count], ...] = ()

    def __post_init__(self) -> None:
        self.plan()

    def plan(self) -> Plan:
        return Plan(self.settings, self.earlier)


class ShardMetadata(Metadata, frozen=True, omit_defaults=True):
    """A shard's metadata. It repeats its setting's design, so that a stray shard is known for what it is."""

    version: str
    fingerprint: str
    design: Design
    setting: Count
    start: Count
    stop: Count
    seconds: float
    tally: dict[str, int]
    records: int | None = None


def read_manifest(folder: Path) -> Manifest:
    with file_errors("read", folder):
        if not (folder / MANIFEST).is_file():
            reason = f"it has no {MANIFEST}" if folder.is_dir() else "it is not a folder"
            raise RecordError(f"{folder} does not hold a simulation's results: {reason}")
    return read_metadata(folder / MANIFEST, Manifest)[0]


class Folder:
    """What a folder held when it was read."""

    def __init__(self, path: Path) -> None:
        with file_errors("read", path):
            # Listed first: a run that is going on extends its manifest before it adds the shards.
            paths = sorted(one for one in path.iterdir() if PART_NAME.fullmatch(one.name)) if path.is_dir() else []
        manifest = read_manifest(path)
        self.path, self.version, self.plan = path, manifest.version, manifest.plan()
        self.fingerprints = manifest.fingerprints
        self._keys = [one.key for one in self.fingerprints]
        self.shards: list[Shard] = []
        self.without_checksum: list[Shard] = []
        self._played = [Played(Tally()) for _ in manifest.settings]
        self._unpaired: list[Shard] = []
        for one in paths:
            self._add_shard(one)

    @property
    def games(self) -> int:
        return sum((shard.stop - shard.start) * self.plan.designs[shard.setting].rotations for shard in self.shards)

    def schema(self) -> pa.Schema:
        return read_table(self.path / MANIFEST).schema.remove_metadata()

    def has_place(self, fingerprint: str, design: Design, part: Part) -> bool:
        """Whether a file's trials were played for this folder, whose plan may have grown since."""
        if fingerprint not in self._keys or part.setting >= len(self.plan.designs):
            return False
        ours = self.plan.designs[part.setting]
        if not design.has_arguments_of(ours) or (fingerprint == self._keys[-1] and design.rules != ours.rules):
            return False
        return (
            part.start < part.stop <= ours.trials and part.stop <= self.plan.segment_of(part.setting, part.start).stop
        )

    def played(self) -> list[Played]:
        """Each setting's sums. Those that pair a sweep's settings come from the rows, where a shard lacks them."""
        baseline = Baseline(self.plan.designs[0], self.first_totals)
        for shard in self._unpaired:
            design, limit = self.plan.designs[shard.setting], self.plan.segment_of(shard.setting, shard.start).paired
            self._played[shard.setting].tally.update(baseline.pair(design, shard.start, self._totals(shard), limit))
        self._unpaired = []
        return [Played(one.tally.copy(), one.seconds) for one in self._played]

    def stored_totals(self, setting: int) -> Iterator[Chunk]:
        return ((shard.start, self._totals(shard)) for shard in self.shards if shard.setting == setting)

    def first_totals(self, trial: int) -> Iterator[Chunk]:
        if (place := part_holding(self.shards, 0, trial)) is not None:
            firsts = [shard for shard in islice(self.shards, place, None) if shard.setting == 0]
            yield from ((shard.start, self._totals(shard)) for shard in firsts)

    def columns(self, shard: Shard) -> Columns:
        """As they were played."""
        path, headings = self.path / shard.name, varying_headings(self.plan.designs[shard.setting])
        columns: Columns = read_table(path, headings, REFILL).to_pydict()
        if list(columns) != headings or None in columns["index"]:
            raise RecordError(f"{path} is damaged: it has lost a column{REFILL}")
        offset = self.plan.segment_of(shard.setting, shard.start).offset
        return columns | {"index": [index - offset for index in columns["index"]]}

    def _totals(self, shard: Shard) -> Totals:
        design = self.plan.designs[shard.setting]
        try:
            return compared(design, totals_of(design, self.columns(shard)))
        except RecordError:
            raise
        except (TypeError, ValueError):
            raise RecordError(f"{self.path / shard.name} is damaged: its rows make no sense{REFILL}") from None

    def _add_shard(self, path: Path) -> None:
        metadata, rows, has_checksum = read_metadata(path, ShardMetadata, REFILL)
        shard, before = Shard(metadata.setting, metadata.start, metadata.stop, rows, metadata.records), self.shards[-1:]
        if shard.name != path.name or not self.has_place(metadata.fingerprint, metadata.design, shard):
            raise RecordError(f"{path} belongs to another run{REFILL}")
        if (metadata.tally.get("trials"), metadata.tally.get("deals")) != (metadata.stop - metadata.start, rows):
            raise RecordError(f"{path} has gained or lost rows{REFILL}")
        if before and before[0].setting == shard.setting and before[0].stop > shard.start:
            raise RecordError(f"{path} repeats deals of {before[0].name}{REFILL}")
        self.shards.append(shard)
        if not has_checksum:
            self.without_checksum.append(shard)
        if shard.setting and PAIRED_TRIALS not in metadata.tally:
            self._unpaired.append(shard)
        self._played[shard.setting].tally.update(metadata.tally)
        self._played[shard.setting].seconds += metadata.seconds
