"""Options that cannot make a game, and descriptions of melds that cannot be used, are refused with the cause."""

from itertools import count

import pytest

import remeld
from helpers.sheets import variant_of
from remeld import Card, CardSet, Position
from remeld.plugin import MeldKind, Melds, Opening, Place, Wild

pytestmark = pytest.mark.timeout(60)
PACK = [Card(f"{colour}{number}") for colour in "bork" for number in range(1, 14)]
ONE = Card("r1")


@pytest.mark.parametrize(
    ("variant", "options", "cause"),
    [
        ("rummikub", {"groups": False, "min_run": 6, "ranks": 5}, "min_run 6 is over ranks 5, and groups is false"),
        ("rummikub", {"suits": 2, "ranks": 3, "min_run": 4}, "min_group 3 is over 2"),
        ("rummikub", {"min_run": 5, "min_group": 5, "max_play": 4}, "max_play 4 is too few"),
        ("rummikub", {"ranks": 3, "packs": 1, "opening_jokers": "zero"}, "opening_points 30 is out of reach"),
        ("rummikub", {"suits": 2, "ranks": 3, "hand_size": 14}, "hand_size 14"),
        ("vatikan", {"min_run": 4, "max_play": 3}, "the opening needs a run, and min_run 4"),
        ("twist", {"joker_rule": "anchored"}, "joker_rule anchored"),
    ],
)
def test_options_that_make_no_game_are_refused_by_name(variant, options, cause):
    with pytest.raises(remeld.RulesError, match=cause):
        remeld.rules(variant, **{"hand_size": 1} | options)


def kind(places, **fields):
    return {"meld_kinds": [MeldKind("odd", places, **fields)]}


def wild(**fields):
    return {"wilds": [Wild("star", **fields)]}


UNSOUND = {
    "endless states": (kind(lambda state: [Place(ONE, (state or 0) + 1)]), "too large"),
    "endless places": (kind(lambda state: (Place(ONE, 1) for _ in count())), "too large"),
    "any cards": (kind(lambda state: [Place(card, 1) for card in PACK]), "too large"),
    "any thirty cards": (kind(lambda state: [Place(card, 1) for card in PACK], fewest=30), "too large"),
    "a tangle": (kind(lambda state: [Place(card, n) for card in PACK[:2] for n in range(1, 200)]), "too large"),
    "never complete": (kind(lambda state: [Place(ONE, 1)], complete=lambda state: False), "never complete"),
    "no places": (kind(lambda state: []), "never complete"),
    "raises": (kind(lambda state: 1 / 0), "ZeroDivisionError"),
    "unhashable": (kind(lambda state: [Place(ONE, [])]), "unhashable"),
    "an empty place": (kind(lambda state: [Place(None, 1)]), "neither a card nor a tile"),
    "a foreign card": (kind(lambda state: [Place(Card("g1"), 1)]), "g1, which is no natural card of the deck"),
    "an unknown tile": (kind(lambda state: [Place(ONE, 1, tile="nothing")]), "remeld_wilds does not give"),
    "a tile that fills": (kind(lambda state: [Place(ONE, 1, tile="star")]) | wild(fills=2), "with fills 0"),
    "one card": (kind(lambda state: [Place(ONE, 1)], fewest=1), "fewest tiles"),
    "a taken name": ({"meld_kinds": [MeldKind("run", lambda state: [Place(ONE, 1)])]}, "name of another"),
    "an idle tile": (wild(fills=0), "no kind of meld calls for it"),
    "a wide tile": (wild(fills=5), "fills of the wild tile star"),
    "no copies": (wild(copies=0), "copies of the wild tile star"),
    "stands for nothing": (wild(stands_for=lambda card: False), "stands for none"),
}


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_description_is_blamed_on_its_plugin(name):
    parts, cause = UNSOUND[name]
    with pytest.raises(remeld.PluginError, match=f"in the plugin sheet.*{cause}"):
        variant_of("rummikub", **parts)


@pytest.mark.parametrize("options", [{"ranks": 4, "min_run": 5}, {"suits": 8, "ranks": 26}])
def test_twist_is_sound_on_the_least_and_the_greatest_sets(options):
    position = Position(remeld.rules("twist", hand_size=2, **options), hand="r3 r3 mirror k1", opened=True)
    assert position.best_play().cards == CardSet("r3 r3 mirror")


def test_a_tile_counts_what_it_says_in_an_opening_that_counts_the_cards_laid():
    rules = remeld.rules(variant_of("rummikub", opening=Opening(20, uses_table=True), **wild(counts=15)))
    assert Position(rules, hand="r2 r3 star", opened=False).can_play()
    assert not Position(rules, hand="r1 r2 star", opened=False).can_play()


def test_two_jokers_of_a_group_need_two_different_cards_whatever_other_melds_there_are():
    melds = Melds(joker_rule="frozen", jokers_per_meld=None, group_joker="either")
    rules = remeld.rules(variant_of("rummikub", melds=melds, **wild(fills=2)))
    table = "r5 b5 j=o5 j=k5"
    assert Position(rules, table, "o5 k5 b1 b2 k9 k10").can_go_out()
    assert not Position(rules, table, "o5 o5 b1 b2 o6 o7 k9 k10").can_go_out()
