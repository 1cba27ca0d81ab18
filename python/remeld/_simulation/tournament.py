"""A tournament: every pair of bots on the same shuffles, with a cross table and ratings."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import combinations, permutations, product
from typing import Any

from msgspec import structs

from remeld._core import __version__
from remeld._simulation.design import rotated
from remeld._simulation.job import StudyOptions, job_for, listed_bots, names_of
from remeld._simulation.report.tables import Table, as_html
from remeld._simulation.report.terminal import as_text
from remeld._simulation.run.options import RunOptions
from remeld._simulation.run.progress import Progress
from remeld._simulation.run.runner import run_in_blocks
from remeld._simulation.statistics import elo
from remeld._simulation.statistics.blocks import BLOCKS, Blocks, Joint, Sums, added, ratio
from remeld._simulation.statistics.intervals import Estimate, strict
from remeld._support.files import StrPath
from remeld._support.messages import counted
from remeld._variants.lookup import VariantLike, resolve
from remeld._variants.rules import Rules
from remeld.errors import InputError
from remeld.plugin._option import OptionValue

MOST_BOTS = 20
_RISK_OF_FALSE_CIRCLE = 0.05
_MOST_COLUMNS, _MOST_CIRCLES_SHOWN = 4, 10


@dataclass(frozen=True)
class Tournament:
    """The results of a tournament. The attributes are the keys of `remeld tournament --json`."""

    version: str
    variant: str
    players: int
    options: dict[str, OptionValue]
    seed: int
    trials: int
    """How many shuffles, or matches' worth of shuffles, every pair of bots played."""
    deals: int
    """How many were played in all."""
    matches: int | None
    """Likewise, or None for single deals."""
    ratings: dict[str, Estimate]
    """Each bot's Elo, the best first. Their average is 1500."""
    table: dict[str, dict[str, Estimate]]
    """For each bot and each other, the first's share of their wins."""
    circles: list[list[str]]
    """Each three bots of which the first beats the second, the second the third, and the third the first."""
    warnings: list[str] = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """What `remeld tournament --json` prints."""
        return asdict(self)

    def __str__(self) -> str:
        return as_text(self._parts())

    def __repr__(self) -> str:
        ratings = ", ".join(f"{bot} {rating.mean:.0f}" for bot, rating in self.ratings.items())
        return f"<Tournament of {self.variant}, seed {self.seed}: {ratings}>"

    def _repr_html_(self) -> str:
        return "".join(map(as_html, self._parts()))

    def _parts(self) -> Iterator[Table | str]:
        games = counted(self.deals, "deal") if self.matches is None else counted(self.matches, "match", "matches")
        shuffles = counted(self.trials, "shuffle" if self.matches is None else "set")
        shuffles += "" if self.matches is None else " of shuffles"
        yield f"{self.variant}, {self.players} players, seed {self.seed}: {games}, every pair on the same {shuffles}"
        yield Table(["Bot", "Elo"], [[bot, f"{rating:.0f}"] for bot, rating in self.ratings.items()])
        bots = list(self.ratings)
        for start in range(0, len(bots), _MOST_COLUMNS):
            rivals = bots[start : start + _MOST_COLUMNS]
            rows = [[bot, *(_percent(self.table[bot].get(rival)) for rival in rivals)] for bot in bots]
            yield Table(["Wins, %, against", *rivals], rows)
        for one, two, three in self.circles[:_MOST_CIRCLES_SHOWN]:
            yield f"A circle: {one} beats {two}, {two} beats {three}, and {three} beats {one}."
        if len(self.circles) > _MOST_CIRCLES_SHOWN:
            yield f"There are {len(self.circles):,} circles in all."
        if self.circles:
            yield "Ratings cannot show a circle, so go by the table for those bots."
        seats = "The two bots of a pair hold every other seat, or team, and then swap. " * (self.players > 2)
        yield f"{seats}Brackets hold 95% intervals."
        yield from self.warnings


def _percent(share: Estimate | None) -> str:
    return (
        "" if share is None else f"{100 * share.mean:.1f} ({100 * (share.low or 0):.0f}-{100 * (share.high or 0):.0f})"
    )


def tournament(
    variant: VariantLike,
    bots: object,
    players: int | None = None,
    *,
    deals: int | None = None,
    matches: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    processes: int | None = None,
    cluster: object = None,
    cluster_wait: float | None = None,
    out: StrPath | None = None,
    progress: Progress = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> Tournament:
    """Lets each pair of `bots` play `deals` deals (by default 1,000) or `matches` matches, on the same shuffles.

    The two hold every other seat, or team, and each shuffle is played in every rotation of that, so the number
    of games is rounded up to fit. The other arguments are those of `remeld.simulate`.
    """
    asked = StudyOptions(deals, matches, seed, allow_missed_plays=allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, out=out, progress=progress)
    return play_tournament(resolve(variant, players, options), bots, asked, running)


def play_tournament(rules: Rules, bots: object, asked: StudyOptions, running: RunOptions) -> Tournament:
    entrants = listed_bots(bots)
    if not 2 <= len(entrants) <= MOST_BOTS:
        raise InputError(f"a tournament takes from 2 to {MOST_BOTS} bots, not {len(entrants)}")
    names, seatings, asked = _numbered(names_of(entrants)), _seatings(rules), asked.suited_to([rules])
    trials = -(-asked.games // len(seatings))
    asked = structs.replace(asked, **{"deals" if asked.matches is None else "matches": trials})
    pairs = list(combinations(range(len(names)), 2))
    jobs = [job_for(rules, [entrants[pair[side]] for side in seats], asked) for pair, seats in product(pairs, seatings)]
    played = run_in_blocks(jobs, running)
    wins = {pair: _wins(played[number * len(seatings) :], seatings) for number, pair in enumerate(pairs)}
    # The most wins that a trial counts, unless some are shared.
    full = len(seatings) * max(map(len, _sides(rules)))
    shares = {pair: _share(ours, theirs, trials, full) for pair, (ours, theirs) in wins.items()}
    shares |= {(other, one): _share(theirs, ours, trials, full) for (one, other), (ours, theirs) in wins.items()}
    ratings = elo.ratings(len(names), wins, trials)
    ranked = sorted(range(len(names)), key=lambda bot: -round(ratings[bot].mean, 6))
    z = strict(_RISK_OF_FALSE_CIRCLE, len(pairs))
    beats = {pair for pair, share in shares.items() if (share.share(z).low or 0) > 0.5}
    design = jobs[0].design
    return Tournament(
        version=__version__,
        variant=rules.variant,
        players=rules.players,
        options=design.options,
        seed=design.seed,
        trials=trials,
        deals=sum(sum(blocks["deals"]) for blocks in played),
        matches=trials * len(jobs) if design.matches else None,
        ratings={names[bot]: ratings[bot] for bot in ranked},
        table={names[bot]: {names[one]: shares[bot, one].share() for one in ranked if one != bot} for bot in ranked},
        circles=[[names[bot] for bot in circle] for circle in _circles(ranked, beats)],
        warnings=[design.warning] if design.warning else [],
    )


def _numbered(names: Sequence[str]) -> list[str]:
    """A bot that is entered twice is two entrants."""
    found: list[str] = []
    for name in names:
        others = (f"{name}#{number}" for number in range(2, 2 * len(names) + 2))
        found.append(next(one for one in others if one not in (*names, *found)) if name in found else name)
    return found


def _sides(rules: Rules) -> list[tuple[int, ...]]:
    """The teams, and the seats that play alone."""
    return list(dict.fromkeys(rules.match.team_of(seat) for seat in range(rules.players)))


def _seatings(rules: Rules) -> list[tuple[int, ...]]:
    """Which of two bots, 0 or 1, holds each seat. Partners are one bot, and each seating has its opposite."""
    sides = _sides(rules)
    found = []
    for first, rotation in product((0, 1), range(len(sides))):
        bots = rotated([(first + place) % 2 for place in range(len(sides))], rotation)
        found.append(tuple(bots[sides.index(rules.match.team_of(seat))] for seat in range(rules.players)))
    return list(dict.fromkeys(found))


def _wins(played: Sequence[Blocks], seatings: Sequence[Sequence[int]]) -> tuple[Sums, Sums]:
    """Those of each bot of a pair. `played` starts with that pair's seatings."""
    held = [
        (bot, blocks[f"wins/seat/{seat}"])
        for blocks, bots in zip(played, seatings, strict=False)
        for seat, bot in enumerate(bots)
    ]
    return added(wins for bot, wins in held if bot == 0), added(wins for bot, wins in held if bot == 1)


def _share(ours: Sums, theirs: Sums, trials: int, full: int) -> Joint:
    """Games that nobody wins say nothing, so there may be less evidence than `trials`, or none."""
    both = added([ours, theirs])
    if not sum(both):
        return Joint(0.5, [0] * BLOCKS, 0)
    return ratio(ours, both, min(trials, -(-sum(both) // full)))


def _circles(ranked: Sequence[int], beats: set[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Each starts with its best-rated bot."""
    for place, one in enumerate(ranked):
        for two, three in permutations(ranked[place + 1 :], 2):
            if {(one, two), (two, three), (three, one)} <= beats:
                yield one, two, three
