"""Sizing the studies of a playtest to its allowance of time, and running them."""

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import count

from msgspec import Struct, structs

from remeld._simulation.job import Job, StudyOptions, job_for
from remeld._simulation.playtest.census import Census
from remeld._simulation.playtest.cost import cost_of, slowdown
from remeld._simulation.run.options import RunOptions
from remeld._simulation.run.progress import Show
from remeld._simulation.run.runner import run
from remeld._simulation.statistics.blocks import Blocks
from remeld._simulation.storage.paths import expanded
from remeld._simulation.summary import Summary
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, SearchLimit

Lineups = Sequence[Sequence[str]]
_FEWEST_GAMES = 12
WHOLE_WORK = 1000
"""What progress is counted out of."""
_SECONDS = 50
"""The allowance for all stages, in the units of `cost.py`. It is far below two cores' minute, since costs are rough."""
_PILOT_SHARE, _PILOT_GAMES = 0.08, 16
_TOO_SLOW = "Its games are too slow for the time allowed. Give it more with --effort."
_UNFINISHED = "One of its games could not be finished"


class Stage(Struct, frozen=True):
    """One study of a playtest. It has a setting for each of the rules, and each of their line-ups."""

    name: str
    share: float
    """Its part of the allowance."""
    most: int
    """How many games of each line-up are enough."""
    rotate: bool = False
    matches: bool = False
    has_census: bool = False
    is_essential: bool = False
    """Whether it is played however slow it is."""


class Sample(Struct, frozen=True):
    """One line-up's games under one set of rules."""

    summary: Summary
    blocks: Blocks


class Stages:
    """Runs the stages of one playtest. `skipped` says, for each of the rules, which were left out and why."""

    def __init__(
        self, every_rules: Sequence[Rules], asked: StudyOptions, effort: float, running: RunOptions, show: Show
    ) -> None:
        self.rules = list(dict.fromkeys(every_rules))
        self.in_matches = asked.suited_to(self.rules).matches is not None
        self.skipped: dict[Rules, dict[str, str]] = {rules: {} for rules in self.rules}
        self.endings: dict[Rules, set[str]] = {rules: set() for rules in self.rules}
        """Every way in which a deal has ended."""
        self.deals = 0
        self._asked, self._effort, self._running, self._show, self._done = asked, effort, running, show, 0.0

    def affords(self, stage: Stage, lineups: Callable[[Rules], Lineups], games: int) -> bool:
        """Whether the stage's allowance is enough for so many games of each line-up."""
        costs = [self._cost(stage, rules, lineups(rules), games) for rules in self.rules]
        total = sum(math.inf if isinstance(cost, str) else cost for cost in costs)
        return total * games <= _SECONDS * stage.share * self._effort

    def play(
        self, stage: Stage, lineups: Callable[[Rules], Lineups], seed: int | None = None
    ) -> Mapping[Rules, list[Sample]]:
        """A sample for each line-up, under those rules that have any and allow it."""
        costs = {}
        for rules in filter(lineups, self.rules):
            cost = self._cost(stage, rules, lineups(rules), 1 if stage.is_essential else _FEWEST_GAMES)
            if isinstance(cost, str) and not stage.is_essential:
                self.skipped[rules][stage.name] = cost
            else:
                costs[rules] = math.inf if isinstance(cost, str) else cost
        found: dict[Rules, list[Sample]] = {}
        if costs:
            games = min(stage.most, _SECONDS * stage.share / sum(costs.values())) * self._effort
            jobs = [self._job(stage, rules, bots, games, seed) for rules in costs for bots in lineups(rules)]
            for job, sample in zip(jobs, self._run(stage, jobs), strict=False):
                found.setdefault(job.rules, []).append(sample)
                self.endings[job.rules].update(sample.summary.ends)
                self.deals += sample.summary.deals
        self._done += stage.share
        self._show_part(0)
        return found

    def _job(self, stage: Stage, rules: Rules, bots: Sequence[str], games: float, seed: int | None) -> Job:
        # Every seat starts as often, or with rotation, every bot sits in every seat.
        size = math.ceil(max(games, _FEWEST_GAMES) / rules.players) * rules.players
        asked = structs.replace(
            self._asked,
            **{"matches" if stage.matches or self.in_matches else "deals": size},
            seed=self._asked.seed if seed is None else seed,
            rotate=stage.rotate,
            measures=Census(rules) if stage.has_census else None,
        )
        return job_for(rules, bots, asked)

    def _run(self, stage: Stage, jobs: Sequence[Job]) -> list[Sample]:
        running = structs.replace(
            self._running, progress=lambda done, total: self._show_part(stage.share * done / total)
        )
        if running.out is not None:
            # A greater effort may choose other bots for a stage, which then needs another folder.
            bots = "" if stage.is_essential else f"-{zlib.crc32(repr([job.design.bots for job in jobs]).encode()):08x}"
            running = structs.replace(running, out=expanded(running.out) / (stage.name + bots))
        blocks = [Blocks() for _ in jobs]
        try:
            return list(map(Sample, run(jobs, running, None, blocks), blocks))
        except (EndlessDeal, SearchLimit) as error:
            if stage.is_essential:
                raise
            for job in jobs:
                self.skipped[job.rules][stage.name] = f"{_UNFINISHED}: {error}"
            return []

    def _cost(self, stage: Stage, rules: Rules, lineups: Lineups, fewest: int) -> float | str:
        """The cost of one game of each line-up, or else why `fewest` of them cannot be played."""
        allowance, total, spent = _SECONDS * stage.share / len(self.rules), 0.0, 0.0
        is_match = stage.matches or self.in_matches
        for number in count():
            left = allowance * max(self._effort, 1) / fewest * (number + 1) - total
            # A later game may be a rare slow one, so only the first is a reason to give up at once.
            left += allowance * _PILOT_SHARE if number else 0
            for bots in lineups:
                try:
                    cost = cost_of(rules, bots, number, left, is_match=is_match, is_measured=stage.has_census)
                except (EndlessDeal, SearchLimit) as error:
                    return f"{_UNFINISHED}: {error}"
                if cost is None:
                    return _TOO_SLOW
                total, spent, left = total + cost.in_study, spent + cost.here, left - cost.in_study
            mean = total / (number + 1) * slowdown(rules, lineups)
            is_cheap = (number + 1) * len(lineups) >= _PILOT_GAMES and 2 * mean * stage.most < allowance
            if is_cheap or spent > allowance * _PILOT_SHARE * min(self._effort, 1):
                break
        return mean

    def _show_part(self, share: float) -> None:
        self._show(min(round(WHOLE_WORK * (self._done + share)), WHOLE_WORK), WHOLE_WORK)
