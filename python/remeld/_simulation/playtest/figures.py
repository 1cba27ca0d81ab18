"""What a playtest found."""

from dataclasses import dataclass, field

from remeld._simulation.statistics.intervals import Estimate
from remeld.plugin._option import OptionValue


@dataclass(frozen=True)
class Gap(Estimate):
    """A difference. It `is_real` only if chance cannot explain it, even among all that the playtest compares."""

    is_real: bool


@dataclass(frozen=True)
class Order:
    """How each place in the order of play fares over so many `games`, with `bot` in every seat.

    An edge is a place's `wins` less the average place's.
    """

    bot: str
    games: int
    wins: list[Estimate]
    edges: list[Gap]


@dataclass(frozen=True)
class Strategy:
    """How one `bot` fares among greedy players over so many `games`. `words` tell a person how to play so.

    `edge` is its `wins` less the average seat's. `lead` is by how much its score is better than the others'.
    """

    bot: str
    words: str
    games: int
    wins: Estimate
    edge: Gap
    lead: Gap | None


@dataclass(frozen=True)
class Skill:
    """The `wins` of each level of the ladder among `field` players, and their `rise` with each level."""

    field: str
    games: int
    wins: list[Estimate]
    rise: Gap


@dataclass(frozen=True)
class Remark:
    """One point of a verdict."""

    topic: str
    is_flaw: bool
    headline: str
    detail: str


@dataclass(frozen=True)
class Figures:
    """The figures of one set of rules. One that could not be measured is None, and `skipped` says why."""

    name: str
    """The variant and its options or, in a sweep, what sets this setting apart."""
    variant: str
    players: int
    options: dict[str, OptionValue]
    in_matches: bool
    """Whether wins and scores are those of matches, as they are where rules change by deal."""
    length: Estimate
    """Turns in a deal among greedy players."""
    length_counts: list[tuple[int, int]]
    """Each number of turns, and how many deals took that many."""
    match_length: Estimate | None
    """Deals in a match among greedy players."""
    blocked: Estimate
    """The share of those deals in which nobody could go on."""
    cut_short: Estimate | None
    """The share of them that ended before some player had moved."""
    order: dict[str, Order]
    """Among `greedy`, `hoarding` and `strong` players."""
    hoarder_wins: Estimate
    """The share of a `fair-hoarder` among greedy players."""
    hoarding: Strategy
    """All the figures of that hoarder."""
    exploit: Strategy | None
    """The simple strategy that won most in the search, measured on other shuffles."""
    score_exploit: Strategy | None
    """The one that scored best, if that is another."""
    skill: Skill | None
    """How wins rise along the ladder."""
    endings: dict[str, dict[str, Estimate]]
    """For each ending and each kind of table, the share of deals that end so."""
    actions: dict[str, dict[str, Estimate]]
    """Likewise, the share of deals in which someone takes each action."""
    unseen_endings: list[str]
    """Those that the rules provide for, and that no deal had."""
    skipped: dict[str, str]
    """Each study that was left out, and why."""


@dataclass(frozen=True)
class Judged(Figures):
    """A set of rules' figures, beside those of its base."""

    base: Figures | None
    """The base's figures, from the same shuffles."""
    changes: dict[str, Gap]
    """Each figure that the base has too, less the base's. Wins are taken over the average seat's."""
    verdict: list[Remark]
    """In words, the flaws first."""


@dataclass(frozen=True)
class Report(Judged):
    """The figures of a `Playtest`."""

    sweep: list[Judged]
    """Each setting of a sweep. Their base is the variant as it was given."""
    sweep_verdict: list[Remark]
    """Which of them have each flaw."""
    version: str
    seed: int
    effort: float
    deals: int
    """How many were played in all."""
    warnings: list[str] = field(compare=False)
