"""The order in which a study's trials are played, and numbered, as it grows."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from remeld._simulation.design import Design


class Segment(Struct, frozen=True):
    """A setting's trials from `start` to before `stop`."""

    setting: int
    start: int
    stop: int
    offset: int
    """Added to an index within the setting, it gives the index within the study."""
    paired: int
    """How many trials the first setting has by then."""


class Plan:
    """A study grows in stages. Each plays the settings in turn, so no deal's index changes when another is added."""

    def __init__(self, designs: Sequence[Design], earlier: Sequence[list[int]] = ()) -> None:
        self.designs, self.earlier = list(designs), list(earlier)
        """The trials of each setting at each stage before the last."""
        self.segments: list[Segment] = []
        self.indexes, self._firsts, before = 0, list[int](), [0] * len(designs)
        for sizes in (*earlier, self.sizes):
            for setting, (design, start, stop) in enumerate(zip(designs, before, sizes, strict=True)):
                if stop < start:
                    raise ValueError("a stage has fewer trials than the one before")
                if start < stop:
                    self.segments.append(Segment(setting, start, stop, self.indexes - start * design.span, sizes[0]))
                    self._firsts.append(self.indexes)
                    self.indexes += (stop - start) * design.span
            before = sizes
        self._by_setting: list[list[Segment]] = [[] for _ in designs]
        for segment in self.segments:
            self._by_setting[segment.setting].append(segment)

    @property
    def sizes(self) -> list[int]:
        return [design.trials for design in self.designs]

    @property
    def games(self) -> int:
        return sum(design.games for design in self.designs)

    def extended(self, sizes: Sequence[int]) -> "Plan":
        designs = [design.resized(size) for design, size in zip(self.designs, sizes, strict=True)]
        return Plan(designs, [*self.earlier, self.sizes])

    def segment_of(self, setting: int, trial: int) -> Segment:
        return next(segment for segment in self._by_setting[setting] if trial < segment.stop)

    def first_index(self, setting: int, trial: int) -> int:
        return self.segment_of(setting, trial).offset + trial * self.designs[setting].span

    def segment_at(self, index: int) -> Segment:
        return self.segments[bisect_right(self._firsts, index) - 1]
