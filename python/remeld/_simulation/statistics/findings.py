"""What a simulation found."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from remeld._simulation.statistics.intervals import Estimate
from remeld.plugin._option import OptionValue


@dataclass(frozen=True)
class Standing:
    """How one seat fares in one game: how often it wins, a shared win included, and what it scores."""

    win_share: Estimate
    score: Estimate


@dataclass(frozen=True)
class Difference:
    """The standing of `bot` minus that of `other`, paired by trial."""

    bot: str
    other: str
    win_share: Estimate
    score: Estimate


@dataclass(frozen=True)
class Measured:
    """A measure's means over the deals, or the seats, where it has a value. A mean of no values is None.

    The last three are empty unless the measure has a value for each seat.
    """

    overall: Estimate | None
    by_seat: list[Estimate | None]
    by_order: list[Estimate | None]
    by_bot: dict[str, Estimate | None]


@dataclass(frozen=True)
class DealFigures:
    """The figures of one deal of a match, over the `deals` matches that got so far."""

    deals: int
    length: Estimate
    ends: dict[str, Estimate]
    starter_wins: Estimate
    by_bot: dict[str, Standing]


@dataclass(frozen=True)
class Change:
    """Each figure of a setting minus that of the sweep's first, paired over the `trials` that both have."""

    trials: int
    by_seat: list[Standing]
    by_order: list[Standing]
    by_bot: dict[str, Standing]
    length: Estimate
    match_length: Estimate | None
    ends: dict[str, Estimate]
    starter_edge: Estimate
    """The starter's win share minus the average seat's, which compares across numbers of players."""
    measures: dict[str, Estimate]


@dataclass(frozen=True)
class Findings:
    """The figures of a `Summary`."""

    version: str
    """That of Remeld."""
    variant: str
    players: int
    options: dict[str, OptionValue]
    """Every option of the variant, with its value."""
    bots: list[str]
    """By seat, before any rotation."""
    seed: int
    rotations: int
    """How many times each shuffle was played."""
    trials: int
    """How many independent shuffles, or matches' worth of shuffles, the intervals rest on."""
    matches: int | None
    """How many were played, or None for single deals."""
    deals: int
    turns: int
    seconds: float = field(compare=False)
    """The time spent playing, over every part of a resumed run."""
    high_wins: bool
    """Whether scores are rewards, not penalties."""
    wins: list[int]
    """By seat. A shared win counts for each winner."""
    mean_scores: list[float]
    """By seat."""
    by_seat: list[Standing]
    by_order: list[Standing]
    """By order of play: first comes whoever starts the deal or the match."""
    by_bot: dict[str, Standing]
    """For each seat that the bot held."""
    differences: list[Difference]
    """One for each pair of bots."""
    length: Estimate
    """Turns in a deal."""
    match_length: Estimate | None
    """Deals in a match."""
    ends: dict[str, Estimate]
    """The share of deals that ended in each way."""
    length_counts: list[tuple[int, int]]
    """Each number of turns, and how many deals took that many."""
    measures: dict[str, Measured] = field(default_factory=dict)
    """By the name of each measure."""
    change: Change | None = field(default=None, compare=False)
    """In a sweep, how this setting differs from the first."""
    warnings: list[str] = field(default_factory=list, compare=False)
    """How often the bots miss plays, if a veto hides some and the study was run anyway."""
    by_deal: Sequence[DealFigures] = ()
    """Where the rules change by deal, the figures of each of a match's first 30 deals."""

    def to_dict(self) -> dict[str, Any]:
        """What `remeld simulate --json` prints."""
        return asdict(self) | {
            "length_counts": [list(pair) for pair in self.length_counts],
            "by_deal": list(map(asdict, self.by_deal)),
        }
