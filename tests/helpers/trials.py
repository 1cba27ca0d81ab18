"""Random positions under random rules, each as the engine and as the oracle see it.

REMELD_FUZZ=N runs N times as many, and REMELD_FUZZ_SEED=WORD other ones.
"""

import os
import random
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

import oracle
import remeld
from oracle.cards import RANKS, value_of
from remeld.plugin import Limits, Opening, Option, Variant, hookimpl

FUZZ = float(os.environ.get("REMELD_FUZZ", "1"))
SEED = os.environ.get("REMELD_FUZZ_SEED", "")
PENALTIES = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)} | {"A": 11, "JK": 25}


class AnyRules:
    """A variant whose options reach every rule that bears on a play."""

    @hookimpl
    def remeld_variant(self):
        return Variant("any-rules")

    @hookimpl
    def remeld_options(self):
        defaults = {"points": 0, "uses_table": True, "run": False, "fewest": 1, "if_able": 1}
        return [Option(name, value, name) for name, value in (defaults | {"required": "", "barred": ""}).items()]

    @hookimpl
    def remeld_card_points(self, card):
        return value_of(str(card), PENALTIES)

    @hookimpl
    def remeld_opening(self, options):
        return Opening(options["points"], lambda card: card.rank or 30, options["uses_table"], options["run"])

    @hookimpl
    def remeld_limits(self, options):
        fewest, if_able = options["fewest"], options["if_able"]
        return Limits(fewest, max(fewest, if_able), None, options["required"], options["barred"])


def words(cards):
    return tuple(sorted(card if isinstance(card, str) else f"{card:cards}" for card in cards))


def melds(table):
    return tuple(meld if isinstance(meld, str) else f"{meld:cards}" for meld in table)


def is_legal(case, play):
    return oracle.legal(case, melds(play.table), words(play.loose), words(play.cards))


class Questions:
    """What to ask about the `case` of a trial, drawn from its `rng`."""

    def constraints(self):
        """Any combination of the constraints that a question takes."""
        rng, hand = self.rng, self.case.hand
        choices = {
            "must_lay": rng.sample(hand, rng.randint(1, 2)),
            "must_keep": rng.sample(hand, rng.randint(1, 2)),
            "fewest": rng.randint(0, len(hand) // 2 + 1),
            "most": rng.randint(1, len(hand)),
        }
        return {name: value for name, value in choices.items() if rng.random() < 0.3}

    def weights(self):
        """A weight for each card of the hand, from one of several ranges."""
        low, high = self.rng.choice([(-5, 9), (0, 1), (-3, 0), (1, 30), (-(10**6), 10**6)])
        return {card: self.rng.randint(low, high) for card in self.case.hand}

    def within(self, laid, limits):
        may_lay = Counter(self.case.hand) - limits["must_keep"]
        return limits["fewest"] <= len(laid) <= limits["most"] and limits["must_lay"] <= Counter(laid) <= may_lay


@dataclass
class Trial(Questions):
    rng: random.Random
    case: oracle.Case
    options: dict

    def __post_init__(self):
        case = self.case
        self.rules = remeld.rules("any-rules", 2, hand_size=1, **self.options)
        self.position = remeld.Position(self.rules, case.table, case.hand, case.loose, case.opening is None)

    def __repr__(self):
        return f"{self.position!r} under {self.options}"

    def limits(self, must_lay=(), must_keep=(), fewest=1, most=255):
        """Some constraints together with those of the rules, as `oracle.best` takes them."""
        options = self.options
        barred = Counter(card for card in self.case.hand if card == options.get("barred"))
        limits = {
            "must_lay": Counter(options.get("required", "").split()),
            "must_keep": barred,
            "fewest": options.get("fewest", 1),
            "most": options.get("max_play", 255),
        }
        if "if_able" in options and oracle.best(self.case, **limits | {"fewest": options["if_able"]}) is not None:
            limits["fewest"] = max(limits["fewest"], options["if_able"])
        return {
            "must_lay": limits["must_lay"] | Counter(must_lay),
            "must_keep": barred | Counter(must_keep),
            "fewest": max(limits["fewest"], fewest),
            "most": min(limits["most"], most),
        }

    @contextmanager
    def allowing_the_limit(self):
        """A search may spend its budget, but only on a deck larger than any variant's."""
        try:
            yield
        except remeld.SearchLimit as limit:
            if self.options["packs"] < 4 and self.options["jokers"] <= (4 if self.options["packs"] < 3 else 0):
                raise AssertionError(f"the budget ran out on {self}") from limit
            if limit.play is not None:
                self.confirm(limit.play, self.limits())

    def confirm(self, play, limits):
        """The oracle and the judge both accept `play`, and it keeps within `limits`."""
        assert is_legal(self.case, play), (self, play)
        assert self.position.check(play) == play, (self, play)
        assert self.within(words(play.cards), limits), (self, play, limits)


def trials(name, count, joker_rule, *, melds=(0, 3), hand=(2, 6), ranks=(3, 7), limits=True):
    """Yields `count` trials. `melds`, `hand` and `ranks` are ranges, by default small enough for brute force."""
    remeld.register(AnyRules)
    for number in range(round(count * FUZZ)):
        rng = random.Random(f"{SEED} {name} {joker_rule} {number}")
        options = {"packs": rng.randint(1, 4), "jokers": rng.randint(0, 6), "ace": rng.choice(oracle.ACE_RULES)}
        options["joker_rule"] = joker_rule
        opening = _opening(rng) if rng.random() < 0.25 else None
        sizes = {"melds": rng.randint(*melds), "hand_size": rng.randint(*hand), "ranks": rng.randint(*ranks)}
        case = oracle.random_case(rng, **options, **sizes, loose=rng.choice([0, 0, 1, 3]), opening=opening)
        if opening:
            options |= {"points": opening.points, "uses_table": opening.uses_table, "run": opening.run}
        if limits and rng.random() < 0.3:
            options |= _limits(rng, case.hand)
            # A cap under which nobody could open is refused.
            if options.get("points", 0) > len(RANKS) * options.get("max_play", 255):
                del options["max_play"]
        yield Trial(rng, case, options)


def _opening(rng):
    points = rng.choice([0, 12, 24, 30, 51])
    return oracle.Opening(points=points, uses_table=rng.random() < 0.5, run=points == 0 or rng.random() < 0.2)


def _limits(rng, hand):
    required, barred = rng.choice(hand), rng.choice(hand)
    choices = [{"max_play": rng.randint(3, 6)}] * 2 + [{"if_able": 2}, {"if_able": 3}, {"fewest": rng.randint(2, 3)}]
    choices += [{"required": required}] + [{"barred": barred}] * (barred != required)
    first, second = rng.choices(choices, k=2)
    return first | second
