"""Every question, and the judge, against brute force under random rules of the wider family."""

from collections import Counter
from functools import reduce
from itertools import islice
from operator import or_

import pytest

import remeld
from helpers.family import places, run_trials, tiles
from oracle import family
from oracle.family.brute_force import subsets
from oracle.family.generator import STYLES, with_steps

pytestmark = pytest.mark.parametrize("style", STYLES)
LARGE = {"melds": (4, 10), "hand": (4, 12), "width": (4, 10)}


def check_questions(trial):
    position, every_play = trial.position, trial.oracle.plays()
    assert position.can_go_out() == (tuple(sorted(trial.case.hand)) in every_play), trial
    for given in ({}, trial.constraints(), trial.constraints()):
        expected = sorted(laid for laid in every_play if trial.meets(laid, **given))
        plays = list(position.plays(**given))
        assert sorted(tiles(play.cards) for play in plays) == expected, (trial, given)
        assert position.can_play(**given) == bool(expected), (trial, given)
        playable = reduce(or_, map(Counter, expected), Counter())
        assert Counter(tiles(position.playable_cards(**given))) == playable, (trial, given)
        for weights in (dict.fromkeys(trial.case.hand, 1), trial.weights(), trial.weights()):
            play = position.best_play(weights=weights, **given)
            totals = {laid: sum(map(weights.get, laid)) for laid in expected}
            best = max(totals.values(), default=None)
            assert (play and totals[tiles(play.cards)]) == best, (trial, given, weights, play)
            plays += [play] * (play is not None)
        for play in trial.rng.sample(plays, min(len(plays), 6)):
            trial.confirm(play)


def check_large(trial):
    melds = trial.oracle.melds()
    for weights, given in ((dict.fromkeys(trial.case.hand, 1), {}), (trial.weights(), trial.constraints())):
        best = family.best(trial.case, melds, weights, **given)
        play = trial.position.best_play(weights=weights, **given)
        assert (play and sum(map(weights.get, tiles(play.cards)))) == best, (trial, given, weights, play)
        assert trial.position.can_play(**given) == (best is not None), (trial, given)
        if play is not None:
            trial.confirm(play)


def check_hints(trial):
    case, plays = trial.case, list(trial.position.plays())
    for play in trial.rng.sample(plays, min(len(plays), 4)):
        hint = trial.position.hint(play)
        trial.confirm(hint.play)
        assert (hint.play.cards, hint.play.loose, hint.exact) == (play.cards, play.loose, True), (trial, play)
        most = trial.oracle.most_kept(tiles(play.cards), tiles(play.loose))
        assert len(case.table) - hint.broken == family.kept(case.table, places(hint.play.table)) == most, (trial, hint)


def check_arranging(trial):
    case = trial.case
    everything = [*family.tiles_in(case.table).elements(), *case.hand]
    for _ in range(12):
        chosen = trial.rng.sample(everything, trial.rng.randint(1, len(everything)))
        table = remeld.arrange(trial.rules, chosen)
        assert (table is not None) == trial.oracle.can_arrange(chosen), (trial, chosen)
        if table is not None:
            assert tiles(table.cards) == tuple(sorted(chosen)), (trial, chosen)
            assert all(family.is_meld(case.sheet, meld) for meld in places(table)), (trial, table)


def proposals(trial):
    """Yields tables of sound melds, whatever they do to the jokers and the opening, and each again spoiled."""
    case, rng = trial.case, trial.rng
    yield case.table, case.loose
    for laid in subsets(case.hand):
        loose = rng.choice(subsets(case.loose))
        added = [*laid, *(Counter(case.loose) - Counter(loose)).elements()]
        tables = [
            table for table, _ in islice(trial.oracle.tables([*family.tiles_in(case.table).elements(), *added]), 50)
        ]
        tables += [case.table + melds for melds, _ in islice(trial.oracle.tables(added), 10)]
        for table in rng.sample(tables, min(len(tables), 3)):
            if table:
                yield table, loose
                yield spoiled(rng, table), loose


def spoiled(rng, table):
    table = list(map(list, table))
    meld, other = rng.choice(table), rng.choice(table)
    match rng.choice(["move", "swap", "drop", "shuffle", "trade faces", "join"]):
        case "move":
            other.insert(rng.randint(0, len(other) - 1), meld.pop(rng.choice([0, -1])))
        case "swap":
            meld[0], other[-1] = other[-1], meld[0]
        case "drop":
            meld.pop()
        case "shuffle":
            rng.shuffle(meld)
        case "trade faces":
            jokers = [(each, at) for each in table for at, (tile, face) in enumerate(each) if tile != face]
            for each, at in jokers[:1]:
                each[at] = each[at][0], rng.choice([face for one in table for _, face in one if face[-1].isdigit()])
        case "join" if meld is not other:
            other += table.pop(table.index(meld))
    return tuple(map(tuple, table))


def check_verdicts(trial):
    case = trial.case
    for table, loose in proposals(trial):
        broken = family.breaches(case, table, loose)
        # A bare card of a wild rank that is no meld as itself is read as a joker.
        bare_wild = any(tile == face and case.sheet.is_joker(tile) for meld in table for tile, face in meld)
        if bare_wild and "invalid_meld" in broken:
            continue
        try:
            trial.position.check(list(map(family.written, table)), loose)
            reason = None
        except remeld.IllegalMove as refusal:
            reason = refusal.code
        assert reason in (broken or {None}), (trial, list(map(family.written, table)), loose)


def test_questions(style):
    run_trials("questions", 16, style, check_questions)


def test_large_positions_against_the_integer_program(style):
    run_trials("large", 3, style, check_large, **LARGE)


def test_a_hint_breaks_the_fewest_melds(style):
    run_trials("hint", 8, style, check_hints, melds=(1, 3), hand=(2, 4))


def test_arrange(style):
    run_trials("arrange", 4, style, check_arranging)


def test_the_judge_accepts_what_is_legal_and_gives_a_true_reason_for_the_rest(style):
    run_trials("judge", 8, style, check_verdicts, melds=(1, 3), hand=(2, 5))


def check_steps(trial):
    check_questions(trial)
    check_hints(trial)
    case = trial.case
    for laid in subsets(case.hand)[1:]:
        for table, _ in islice(trial.oracle.tables([*family.tiles_in(case.table).elements(), *laid]), 4):
            try:
                trial.position.check(list(map(family.written, table)), case.loose)
            except remeld.IllegalMove:
                assert family.breaches(case, table, case.loose), (trial, table)
            else:
                assert not family.breaches(case, table, case.loose), (trial, table)


def test_steps_with_limits_of_their_own(style):
    run_trials("steps", 15, style, check_steps, with_steps)
