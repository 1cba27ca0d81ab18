"""Heaps, ties and arrangements against brute force, under random rules of the wider family."""

import pickle
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

import remeld
from helpers.family import places, run_trials, tiles
from helpers.terminal import known_lines
from oracle import family
from oracle.family.brute_force import subsets
from oracle.family.generator import STYLES
from oracle.family.melds import has_too_many_jokers
from oracle.family.supply import Effort
from remeld._play.readings import is_bound

RUMMIKUB = remeld.rules("rummikub")
SMALL = {"melds": (1, 3), "hand": (2, 5)}
each_style = pytest.mark.parametrize("style", STYLES)


def heaped(trial):
    """The trial's case with some melds broken up into a heap, which some of the hand may join, and that heap."""
    case, rng = trial.case, trial.rng
    table, hand = rng.sample(case.table, len(case.table)), rng.sample(case.hand, len(case.hand))

    def may_be_heaped(tiles):
        return not any(is_bound(trial.rules, card) for card in remeld.CardSet(list(tiles)))

    free_melds = [meld for meld in table if may_be_heaped(family.tiles_in([meld]).elements())]
    table.sort(key=lambda meld: meld not in free_melds)
    melds, strays = rng.randint(0, len(free_melds)), rng.choice([0, 0, 1, 2])
    strays = strays if may_be_heaped(hand[:strays]) else 0
    heap = (*family.tiles_in(table[:melds]).elements(), *hand[:strays])
    return replace(case, table=tuple(table[melds:]), hand=tuple(hand[strays:])), heap


def most_kept_by_play(case, heap):
    """For each set of cards that can be laid, the most melds that survive. A heap is loose cards that may not stay."""
    oracle = family.BruteForce(replace(case, loose=case.loose + heap))
    if case.hand_only:
        return dict.fromkeys(oracle.plays() if oracle.can_arrange(heap) else (), len(case.table))
    found = {}
    for laid in subsets(case.hand):
        tables = (table for loose in subsets(case.loose) for table in oracle._legal_tables(laid, loose))
        if (most := max((family.kept(case.table, table) for table in tables), default=None)) is not None:
            found[laid] = most
    return found


def check_solving(trial, case, heap):
    table = map(family.written, case.table)
    position = remeld.Position(trial.rules, table, case.hand, case.loose, case.opened, heap)
    kept, points, note = most_kept_by_play(case, heap), trial.rules.points, (trial, position)
    assert sorted(tiles(play.cards) for play in position.plays()) == sorted(kept), note
    assert (position.can_play(), position.can_go_out()) == (bool(kept), tuple(sorted(case.hand)) in kept), note
    assert set(tiles(position.playable_cards())) == {tile for laid in kept for tile in laid}, note
    weights = {tile: trial.rng.randint(-1, 2) for tile in sorted(case.hand)}
    aims = [({}, len), ({"goal": "points"}, points), ({"weights": weights}, lambda laid: sum(map(weights.get, laid)))]
    for given, aim in aims:
        hint = position.solve(**given)
        assert (hint is None) == (not kept), (note, given)
        if hint is not None:
            laid, survivors = tiles(hint.play.cards), family.kept(case.table, places(hint.play.table))
            best = max((aim(one), points(one), most) for one, most in kept.items())
            assert (aim(laid), points(laid), survivors, hint.exact) == (*best, True), (note, given, hint.play)
            assert hint.broken == len(case.table) - survivors
            assert position.check(hint.play) == hint.play, note
            assert sum((step[-1] for step in hint.instructions), remeld.CardSet()) == position.heap
            if not case.hand_only:
                with_heap = replace(case, loose=case.loose + heap)
                assert not family.breaches(with_heap, places(hint.play.table), tiles(hint.play.loose)), note


@each_style
def test_ties_go_to_the_most_points_and_then_the_fewest_melds_broken(style):
    run_trials("ties", 8, style, lambda trial: check_solving(trial, trial.case, ()), **SMALL)


@each_style
def test_every_question_about_a_heap(style):
    run_trials("heap", 10, style, lambda trial: check_solving(trial, *heaped(trial)), **SMALL)


def every_arrangement(sheet, chosen):
    effort = Effort(30_000)
    melds = {tuple(sorted(meld)) for meld, _, _ in family.melds_from(sheet, chosen, effort)}
    melds = [(meld, family.tiles_in([meld])) for meld in melds if not has_too_many_jokers(sheet, meld)]

    @cache
    def ways(left):
        found = set() if left else {()}
        for meld, used in melds if left else ():
            if left[0] in used and used <= Counter(left):
                for others in ways(tuple(sorted((Counter(left) - used).elements()))):
                    effort.spend()
                    found.add(tuple(sorted((meld, *others))))
        return found

    return ways(tuple(sorted(chosen)))


def check_arrangements(trial):
    on_table, rules = list(family.tiles_in(trial.case.table).elements()), trial.rules
    everything = [*on_table, *trial.case.hand][:10]
    odd = remeld.leftovers(rules, everything)
    assert len(everything) - len(odd) == max(len(one) for one in subsets(everything) if trial.oracle.can_arrange(one))
    for chosen in (on_table, everything, tiles(remeld.CardSet(everything) - odd)):
        expected = every_arrangement(trial.case.sheet, chosen)
        listed = [
            tuple(sorted(tuple(sorted(meld)) for meld in places(one))) for one in remeld.arrangements(rules, chosen)
        ]
        assert sorted(listed) == sorted(expected), (trial, chosen)
        assert remeld.count_arrangements(rules, chosen) == len(expected), (trial, chosen)
    assert expected


@each_style
def test_every_arrangement_is_listed_once_and_counted(style):
    run_trials("arrangements", 6, style, check_arrangements, **SMALL)


@pytest.mark.parametrize(
    ("variant", "ranks", "suits", "copies"),
    [("rummikub", "A2345K", "CDHS", 1), ("rummikub", "A2345", "CDH", 2), ("machiavelli", "A23QK", "CDH", 2)],
)
def test_a_larger_count_agrees_with_the_list(variant, ranks, suits, copies):
    cards, rules = [rank + suit for rank in ranks for suit in suits] * copies, remeld.rules(variant, jokers=2)
    listed = Counter(frozenset(Counter(table).items()) for table in remeld.arrangements(rules, [*cards, "JK"]))
    assert len(listed) == listed.total() == remeld.count_arrangements(rules, [*cards, "JK"]) > 40


def test_a_count_that_is_cut_short_is_never_given_as_the_number():
    with pytest.raises(remeld.SearchLimit):
        remeld.count_arrangements(RUMMIKUB, RUMMIKUB.cards, budget=5000)


def test_a_known_table_as_a_heap_has_the_same_answer():
    lines = [line for line in known_lines("dense") if line["variant"] in ("rummikub", "machiavelli", "zap")]
    for line in lines:
        rules = remeld.rules(line["variant"])
        position = remeld.Position(rules, None, line["hand"], None, line.get("opened"), heap=line["table"])
        play = position.best_play()
        assert len(play.cards if play else ()) == line["most_cards"], line
        assert play is None or position.check(play) == play
    assert len(lines) >= 200


def test_on_real_tables_no_play_of_as_many_cards_wins_a_tie():
    for line in known_lines("eager")[::3]:
        rules = remeld.rules(line["variant"])
        position = remeld.Position(rules, line["table"], line["hand"], line.get("loose"), line.get("opened"))
        if line["most_cards"] and not position.loose:
            hints = [position.solve(), *map(position.hint, position.plays(fewest=line["most_cards"]))]
            merits = [(len(one.play.cards), rules.points(one.play.cards), -one.broken) for one in hints]
            assert merits[0] == max(merits[1:]), line


def test_the_heap_s_melds_count_nothing_for_a_first_play():
    position = remeld.Position(RUMMIKUB, hand="r1 r2 r3 r10", opened=False, heap="r11 r12 r13")
    assert not position.can_play()
    for table, code in [("r1 r2 r3 / r11 r12 r13", "opening_points"), ("r10 r11 r12 r13", "opening_uses_table")]:
        with pytest.raises(remeld.IllegalMove) as refusal:
            position.check(table)
        assert refusal.value.code == code


def test_a_heap_must_be_melded_and_is_part_of_the_position():
    position = remeld.Position(RUMMIKUB, "r1 r2 r3", "r4", heap="k9")
    with pytest.raises(remeld.IllegalMove, match="k9 must stay on the table"):
        position.check("r1 r2 r3 r4")
    assert pickle.loads(pickle.dumps(position)) == position != remeld.Position(RUMMIKUB, "r1 r2 r3", "r4")
    with pytest.raises(remeld.InputError, match="too many copies of r1"):
        remeld.Position(RUMMIKUB, "r1 r2 r3", "r1", heap="r1")


def test_a_joker_in_a_heap_is_refused_only_where_it_would_be_bound():
    assert remeld.Position(RUMMIKUB, hand="k1 k2", heap="r5 r6 r7 j=r8").can_go_out()
    for heap in ("8H 9H JK=TH", "8H 9H JK", remeld.CardSet("8H 9H JK")):
        with pytest.raises(remeld.InputError, match="is bound by its meld"):
            remeld.Position(remeld.rules("carousel"), hand="7H", heap=heap)


def test_a_heap_in_its_own_colours_lends_them_to_a_typed_hand():
    heap = remeld.Position(RUMMIKUB, hand="g5 y5").hand
    assert str(remeld.Position(RUMMIKUB, hand="r5", heap=heap).best_play().table) == "y5 r5 g5"
    with pytest.raises(remeld.InputError, match="k5"):
        remeld.Position(RUMMIKUB, hand="k5", heap=heap)


def test_weights_too_large_to_combine_with_points_make_an_answer_inexact():
    position = remeld.Position(RUMMIKUB, hand="r1 r2 r13 b13 j")
    assert not position.solve(weights={"j": 1_000_000}).exact
    assert position.solve(weights={"j": 1000}).play.cards == remeld.CardSet("r13 b13 j")
