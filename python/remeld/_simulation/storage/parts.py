"""The parts in which a study is kept: which trials each holds, and which are still missing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from remeld._simulation.plan import Segment


class Part(Struct, frozen=True, order=True):
    """A setting's trials from `start` to before `stop`."""

    setting: int
    start: int
    stop: int

    @property
    def name(self) -> str:
        return f"part-{self.setting:03}-{self.start:012}.parquet"


class Shard(Part, frozen=True, order=True):
    """A file of rows. `records` is the CRC-32 of its deals' records, if they were written with it."""

    rows: int
    records: int | None = None


def part_holding(parts: Sequence[Part], setting: int, trial: int) -> int | None:
    """The place, among `parts` in order, of the one that holds a trial."""
    place = bisect_right(parts, (setting, trial), key=lambda part: (part.setting, part.start)) - 1
    return place if place >= 0 and parts[place].setting == setting and trial < parts[place].stop else None


def gaps(segment: Segment, *held: Sequence[Part] | None) -> Iterator[tuple[int, int, list[bool]]]:
    """Each range of trials that any of several stores lacks, and which of them lack it. None lacks nothing."""
    ours = (part for parts in held for part in parts or () if part.setting == segment.setting)
    inner = {edge for part in ours for edge in (part.start, part.stop) if segment.start < edge < segment.stop}
    for start, stop in pairwise(sorted({segment.start, *inner, segment.stop})):
        lacking = [parts is not None and part_holding(parts, segment.setting, start) is None for parts in held]
        if any(lacking):
            yield start, stop, lacking
