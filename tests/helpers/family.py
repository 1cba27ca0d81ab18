"""Random positions under the wider family of rules, each as the engine and as the oracle see it."""

import random
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import remeld
from helpers.sheets import variant_of
from helpers.trials import FUZZ, SEED, Questions
from oracle import family
from oracle.family.generator import random_case
from remeld._variants import registry
from remeld.plugin import NO_OPENING, Deck, Limits, MeldKind, Melds, Opening, Phase, Place, Turn, Wild, draw, play

MELD_RULES = (
    "ace",
    "joker_rule",
    "min_run",
    "min_group",
    "runs",
    "groups",
    "repeat_suits",
    "jokers_per_meld",
    "group_joker",
)


def tiles(cards):
    return tuple(sorted(f"{cards:tiles}".split()))


def places(table):
    return tuple(family.read(f"{meld:tiles}") for meld in table)


def rules_of(sheet):
    """The engine's rules for the oracle's `sheet`."""
    first = sheet.opening
    opening = NO_OPENING
    if first is not None:
        opening = Opening(
            first.points,
            lambda card: first.values[card.rank],
            first.uses_table,
            first.run,
            first.jokers,
            first.then_table,
        )
    parts = {
        "deck": Deck(sheet.packs, sheet.jokers, hand_size=1, suits=sheet.suits, ranks=sheet.ranks),
        "melds": Melds(**{name: getattr(sheet, name) for name in (*MELD_RULES, "wild_ranks")}),
        "opening": opening,
        "limits": Limits(sheet.fewest, sheet.fewest, sheet.most, " ".join(sheet.required), " ".join(sheet.barred)),
    }
    parts["limits"] = parts["limits"].replace(most_per_turn=sheet.most_per_turn)
    if sheet.steps:
        parts["turn"] = Turn([Phase("turn", [*map(play_step, sheet.steps), draw()])])
    if not sheet.twist:
        parts["wilds"] = list(map(_wild, sheet.wilds))
        parts["meld_kinds"] = [_kind(f"kind {number}", kind) for number, kind in enumerate(sheet.kinds)]
    return remeld.rules(variant_of("twist" if sheet.twist else "rummikub", **parts), 2)


def play_step(step, **more):
    cards = {"required": " ".join(step.required), "barred": " ".join(step.barred)}
    return play(fewest=step.fewest, most=step.most, uses_table=step.uses_table, **cards, **more)


def _wild(wild):
    stands_for = None if wild.only is None else lambda card: f"{card:tiles}" in wild.only
    return Wild(wild.name, wild.copies, wild.fills, stands_for, wild.counts)


def _kind(name, kind):
    def places_after(state):
        return [
            Place(face and remeld.Card(face), then, tile, side) for face, tile, side, then in kind.states[state or 0]
        ]

    return MeldKind(name, places_after, kind.fewest, kind.complete.__contains__)


@dataclass
class Trial(Questions):
    rng: random.Random
    case: family.Case
    name: str

    def __post_init__(self):
        case = self.case
        self.rules = rules_of(case.sheet)
        table = list(map(family.written, case.table))
        self.position = remeld.Position(self.rules, table, case.hand, case.loose, case.opened)
        self.oracle = family.BruteForce(case)

    def __repr__(self):
        return f"{self.name}: {self.position!r} under {self.case.sheet}"

    def meets(self, laid, must_lay=(), must_keep=(), fewest=1, most=255):
        return self.within(
            laid, {"must_lay": Counter(must_lay), "must_keep": Counter(must_keep), "fewest": fewest, "most": most}
        )

    def confirm(self, play):
        """The oracle and the judge both accept `play`, and it reads back as it is written."""
        table, loose = places(play.table), tiles(play.loose)
        assert not family.breaches(self.case, table, loose), (self, play)
        before = family.tiles_in(self.case.table) + Counter(self.case.loose + tiles(play.cards))
        assert family.tiles_in(table) + Counter(loose) == before, (self, play)
        assert self.position.check(play) == play == self.position.check(str(play.table), play.loose), (self, play)


def run_trials(name, count, style, check, vary=lambda rng, case: case, **sizes):
    """Calls `check` with `count` trials. It passes over rules that make no game, and what is too large to check."""
    checked, count = 0, round(count * FUZZ)
    for number in range(3 * count + 5):
        if checked == count:
            break
        with suppress(family.TooLarge), _forgetting_plugins():
            rng = random.Random(seed := f"{SEED} {name} {style} {number}")
            try:
                trial = Trial(rng, vary(rng, random_case(rng, style, **sizes)), seed)
            except (remeld.RulesError, remeld.PluginError):
                continue
            check(trial)
            checked += 1
    assert checked == count


@contextmanager
def _forgetting_plugins():
    known = registry.registry()
    try:
        yield
    finally:
        registry._current = known
