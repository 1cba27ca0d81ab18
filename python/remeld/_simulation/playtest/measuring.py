"""From the games of a playtest to its figures, and to the differences between two sets of rules."""

from collections.abc import Iterator
from statistics import fmean

from remeld._simulation.design import Column
from remeld._simulation.playtest import evidence as stage
from remeld._simulation.playtest.census import CUT_SHORT, Census, expected_endings
from remeld._simulation.playtest.evidence import LEVELS, Evidence, lead_of, par_of, per_game, wins_of
from remeld._simulation.playtest.exploits import Hoard
from remeld._simulation.playtest.figures import Figures, Gap, Order, Skill, Strategy
from remeld._simulation.playtest.stages import Sample
from remeld._simulation.statistics.blocks import Joint, ratio, weighted
from remeld._simulation.statistics.intervals import Estimate, strict
from remeld._simulation.statistics.totals import ALL, END, MEASURE, unit_of

RISK = 0.01
"""The chance that a playtest calls any difference real that is not."""
_ORDERS = {"greedy": stage.AMONG_GREEDY, "hoarding": stage.AMONG_HOARDERS, "strong": stage.AMONG_STRONG}
_SHARES = ("blocked", "cut_short")


class Measurer:
    """Measures `settings` sets of rules for at most `players`, which fixes how many differences it may judge."""

    def __init__(self, settings: int, players: int) -> None:
        # Each has every place's edge, two figures of three strategies and the rise of skill. Then come its changes.
        edges = len(_ORDERS) * players
        self._z = strict(RISK, settings * (edges + 7) + (settings - 1) * (edges + 7))

    def figures(self, name: str, found: Evidence) -> Figures:
        rules, greedy = found.rules, found.samples[stage.AMONG_GREEDY][0]
        plain, orders = dict(_comparable(found)), {kind: found.first(one) for kind, one in _ORDERS.items()}
        hoarding = self._strategy(found, Hoard(), found.samples[stage.HOARDING][0])
        confirmed = zip(found.exploits, found.samples.get(stage.CONFIRMATION, ()), strict=False)
        exploit, score_exploit, *_ = *(self._strategy(found, *pair) for pair in confirmed), None, None
        counted = dict(zip(("greedy", "hoarding", "mixed"), found.samples.get(stage.CENSUS, ()), strict=False))
        counted |= zip(["random"], found.samples.get(stage.AT_RANDOM, ()), strict=False)
        tables = {kind: sample for kind, sample in orders.items() if sample}
        tables |= {kind: sample for kind, sample in counted.items() if kind not in tables}
        expected = expected_endings(rules)
        return Figures(
            name=name,
            variant=rules.variant,
            players=rules.players,
            options=dict(rules.options),
            in_matches=greedy.summary.matches is not None,
            length=plain["length"].estimate(),
            length_counts=greedy.summary.length_counts,
            match_length=plain["match_length"].estimate() if "match_length" in plain else None,
            blocked=plain["blocked"].share(),
            cut_short=plain["cut_short"].share() if "cut_short" in plain else None,
            order={kind: self._order(sample) for kind, sample in orders.items() if sample},
            hoarder_wins=hoarding.wins,
            hoarding=hoarding,
            exploit=exploit,
            score_exploit=score_exploit if hoarding.lead else None,
            skill=self._skill(found.samples[stage.LADDER]) if stage.LADDER in found.samples else None,
            endings={
                end: {kind: _per_deal(sample, END + end).share() for kind, sample in tables.items()}
                for end in dict.fromkeys([*expected, *sorted(found.endings)])
            },
            actions={
                action: {kind: _counted(sample, column).share() for kind, sample in counted.items()}
                for action, column in Census(rules).columns.items()
            },
            unseen_endings=[end for end in expected if end not in found.endings],
            skipped=dict(found.skipped),
        )

    def changes(self, found: Evidence, base: Evidence) -> dict[str, Gap]:
        """Each figure that both have, less the base's."""
        ours, theirs = dict(_comparable(found)), dict(_comparable(base))
        return {
            name: self.share_gap(value, theirs[name]) if name in _SHARES else self._gap(value - theirs[name])
            for name, value in ours.items()
            if name in theirs
        }

    def _order(self, sample: Sample) -> Order:
        wins, par = _by_order(sample), par_of(sample)
        edges = [self.share_gap(share, par) for share in wins]
        return Order(sample.summary.bots[0], _games(sample), [share.share() for share in wins], edges)

    def _strategy(self, found: Evidence, hoard: Hoard, sample: Sample) -> Strategy:
        wins, lead = wins_of(sample), self._gap(lead_of(sample)) if found.rules.match.scored else None
        edge = self.share_gap(wins, par_of(sample))
        return Strategy(hoard.bot, hoard.words(found.rules), _games(sample), wins.share(), edge, lead)

    def _skill(self, samples: list[Sample]) -> Skill:
        wins = [wins_of(sample).share() for sample in samples]
        return Skill(stage.LADDERS_FIELD, _games(samples[0]), wins, self._gap(_rise(samples)))

    def _gap(self, difference: Joint) -> Gap:
        return _judged(difference.estimate(), difference.estimate(self._z))

    def share_gap(self, ours: Joint, theirs: Joint) -> Gap:
        return _judged(ours.share_minus(theirs), ours.share_minus(theirs, self._z))


def _judged(usual: Estimate, wide: Estimate) -> Gap:
    # Equal figures may differ by a rounding error, and then have no spread either.
    is_real = wide.low is not None and wide.high is not None and (wide.low > 1e-9 or wide.high < -1e-9)
    return Gap(usual.mean, usual.low, usual.high, is_real)


def _comparable(found: Evidence) -> Iterator[tuple[str, Joint]]:
    """The figures that are compared with the base's. Wins are taken over par, which differs with teams and players."""
    greedy = found.samples[stage.AMONG_GREEDY][0]
    yield "length", _per_deal(greedy, "turns")
    if matches := found.first(stage.MATCHES) if greedy.summary.matches is None else greedy:
        yield "match_length", per_game(matches, "deals")
    yield "blocked", _per_deal(greedy, END + "blocked")
    if census := found.first(stage.CENSUS):
        yield "cut_short", _counted(census, CUT_SHORT)
    for name, one in (("hoarding", stage.HOARDING), ("exploit", stage.CONFIRMATION)):
        if sample := found.first(one):
            yield name, wins_of(sample) - par_of(sample)
    if stage.LADDER in found.samples:
        yield "skill", _rise(found.samples[stage.LADDER])
    for kind, one in _ORDERS.items():
        if sample := found.first(one):
            for place, wins in enumerate(_by_order(sample), 1):
                yield f"order/{kind}/{place} of {found.rules.players}", wins - par_of(sample)


def _games(sample: Sample) -> int:
    return sample.summary.matches or sample.summary.deals


def _by_order(sample: Sample) -> list[Joint]:
    return [per_game(sample, f"wins/order/{place}") for place in range(sample.summary.players)]


def _per_deal(sample: Sample, name: str) -> Joint:
    return ratio(sample.blocks[name], sample.blocks["deals"], sample.blocks.trials)


def _counted(sample: Sample, column: str) -> Joint:
    return _per_deal(sample, f"{MEASURE}{column}/{ALL}") * (1 / unit_of(Column(column, by_seat=False)))


def _rise(samples: list[Sample]) -> Joint:
    """The slope of the line that best fits the levels' wins."""
    offsets = [level - fmean(LEVELS) for level in LEVELS]
    return weighted(map(wins_of, samples), (offset / sum(one**2 for one in offsets) for offset in offsets))
