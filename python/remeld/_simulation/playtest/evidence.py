"""The games that a playtest plays: who sits where in each stage."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice

from msgspec import Struct

from remeld._play.game import MOST_SEED
from remeld._simulation.playtest import exploits
from remeld._simulation.playtest.exploits import Hoard
from remeld._simulation.playtest.stages import Lineups, Sample, Stage, Stages
from remeld._simulation.statistics.blocks import Joint, added, ratio
from remeld._variants.rules import Rules

GREEDY, HOARDER, LADDERS_FIELD = "greedy", Hoard().bot, "club"
LEVELS = range(1, 9)
_THINKER, _TOP_OF_LADDER, _FEWEST_GAMES_OF_THINKERS = "expert", f"ladder:level={LEVELS[-1]}", 400

AMONG_GREEDY = Stage("greedy", 0.08, 8000, is_essential=True)
HOARDING = Stage("hoarding", 0.14, 4000, rotate=True, is_essential=True)
AMONG_HOARDERS = Stage("hoarders", 0.07, 4000)
AMONG_STRONG = Stage("strong", 0.17, 2000)
MATCHES = Stage("matches", 0.03, 500, matches=True)
LADDER = Stage("ladder", 0.14, 600)
CENSUS = Stage("actions", 0.06, 500, has_census=True)
AT_RANDOM = Stage("random", 0.02, 200, has_census=True)
SEARCH = Stage("search", 0.12, 200)
FINAL = Stage("final", 0.05, 800)
CONFIRMATION = Stage("exploit", 0.12, 2400, rotate=True)


class Evidence(Struct):
    """What was played under one set of rules. A stage that was left out has no samples."""

    rules: Rules
    samples: dict[Stage, list[Sample]]
    exploits: list[Hoard]
    """The best by wins and, if it is another, the best by score."""
    endings: set[str]
    skipped: dict[str, str]

    def first(self, stage: Stage) -> Sample | None:
        return next(iter(self.samples.get(stage, ())), None)


def gather(stages: Stages, seed: int) -> dict[Rules, Evidence]:
    played = {AMONG_GREEDY: stages.play(AMONG_GREEDY, _all(GREEDY))}
    played[HOARDING] = stages.play(HOARDING, lambda rules: _each_among([HOARDER], GREEDY, rules))
    played[AMONG_HOARDERS] = stages.play(AMONG_HOARDERS, _all(HOARDER))
    played[MATCHES] = stages.play(MATCHES, (lambda rules: []) if stages.in_matches else _all(GREEDY))
    played[CENSUS] = stages.play(CENSUS, lambda rules: [*_all(GREEDY, HOARDER)(rules), _mixed(rules)])
    played[AT_RANDOM] = stages.play(AT_RANDOM, _all("random"))
    levels = [f"ladder:level={level}" for level in LEVELS]
    played[LADDER] = stages.play(LADDER, lambda rules: _each_among(levels, LADDERS_FIELD, rules))
    best = _best_hoards(stages, seed)
    played[CONFIRMATION] = _confirmed(stages, best, played[HOARDING])
    can_think = stages.affords(AMONG_STRONG, _all(_THINKER), _FEWEST_GAMES_OF_THINKERS)
    played[AMONG_STRONG] = stages.play(AMONG_STRONG, _all(_THINKER if can_think else _TOP_OF_LADDER))
    return {
        rules: Evidence(
            rules,
            {stage: found[rules] for stage, found in played.items() if rules in found},
            best.get(rules, []),
            stages.endings[rules],
            stages.skipped[rules],
        )
        for rules in stages.rules
    }


def _best_hoards(stages: Stages, seed: int) -> dict[Rules, list[Hoard]]:
    """The search has seeds of its own, so that luck in it cannot flatter the winner's figures."""

    def results(stage: Stage, hoards: Mapping[Rules, list[Hoard]], step: int) -> dict[Rules, list[tuple[float, float]]]:
        found = stages.play(stage, _among_greedy(hoards), (seed + step) & MOST_SEED)
        return {rules: [(wins_of(one).value, lead_of(one).value) for one in found[rules]] for rules in found}

    family = {rules: exploits.family(rules) for rules in stages.rules}
    tried = results(SEARCH, family, 1)
    few = {rules: exploits.finalists(hoards, tried.get(rules)) for rules, hoards in family.items()}
    best = {rules: exploits.winners(few[rules], found) for rules, found in results(FINAL, few, 2).items()}
    return {rules: list(dict.fromkeys(pair)) for rules, pair in best.items()}


def _confirmed(
    stages: Stages, best: Mapping[Rules, list[Hoard]], plain: Mapping[Rules, list[Sample]]
) -> dict[Rules, list[Sample]]:
    """The games of the best hoards on fresh shuffles. Those of the `plain` hoarder are used again."""
    others = {rules: [hoard for hoard in hoards if hoard != Hoard()] for rules, hoards in best.items()}
    played = stages.play(CONFIRMATION, _among_greedy(others))
    found = {}
    for rules, hoards in best.items():
        samples = dict(zip([Hoard(), *others[rules]], [*plain[rules], *played.get(rules, ())], strict=False))
        if samples.keys() >= set(hoards):
            found[rules] = [samples[hoard] for hoard in hoards]
    return found


def _all(*bots: str) -> Callable[[Rules], Lineups]:
    return lambda rules: [[bot] * rules.players for bot in bots]


def _each_among(bots: Sequence[str], field: str, rules: Rules) -> Lineups:
    return [[bot, *[field] * (rules.players - 1)] for bot in bots]


def _among_greedy(hoards: Mapping[Rules, Sequence[Hoard]]) -> Callable[[Rules], Lineups]:
    return lambda rules: _each_among([hoard.bot for hoard in hoards.get(rules, ())], GREEDY, rules)


def _mixed(rules: Rules) -> list[str]:
    return list(islice(cycle([_TOP_OF_LADDER, HOARDER, "beginner", GREEDY]), rules.players))


def per_game(sample: Sample, *names: str) -> Joint:
    """The mean of these quantities, in a deal or, where matches are played, in a match."""
    blocks, games = sample.blocks, sample.summary.rotations * len(names)
    return ratio(added(blocks[name] for name in names), [count * games for count in blocks["trials"]], blocks.trials)


def wins_of(sample: Sample) -> Joint:
    """The share of the first bot, which holds one seat."""
    return per_game(sample, "wins/bot/0")


def par_of(sample: Sample) -> Joint:
    """The average seat's share of wins. Teams and shared wins raise it, and games that nobody wins lower it."""
    return per_game(sample, *(f"wins/seat/{seat}" for seat in range(sample.summary.players)))


def lead_of(sample: Sample) -> Joint:
    """The first bot's score against that of the average other seat, signed so that more is better."""
    lead = per_game(sample, "score/bot/0") - per_game(sample, "score/bot/1") * (1 / (sample.summary.players - 1))
    return lead * (1 if sample.summary.high_wins else -1)
