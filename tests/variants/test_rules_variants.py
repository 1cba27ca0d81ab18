"""Each variant's deck, deal and card points, and the options that change them."""

import pytest

import remeld
from helpers.staging import seatings, sizes
from helpers.support import VARIANTS, finish
from remeld import CardSet, Game, RulesError

ONES = [1] * 13
PIPS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
# Players, jokers with two packs, hand, ace, joker rule, points from ace to king, and a joker's points.
TABLE = {
    "carousel": (range(2, 6), 2, 10, "either", "pinned", PIPS, 25),
    "machiavelli": (range(2, 7), 0, 13, "either", "free", ONES, 1),
    "tahiti": (range(2, 6), 4, 5, "either", "frozen", [11, *PIPS[1:]], 30),
    "guadalupe": (range(2, 6), 0, 5, "either", "free", ONES, 1),
    "vatikan": (range(2, 6), 2, 13, "either", "anchored", ONES, 1),
    "shanghai": (range(3, 9), 0, 10, "low", "free", ONES, 1),
    "manipulation": (range(3, 9), 0, 7, "high", "free", [15, *[5] * 8, *[10] * 4], 5),
    "robbers": (range(2, 7), 4, 11, "wrap", "free", ONES, 1),
    "rummikub": (range(2, 7), 2, 14, "low", "free", list(range(1, 14)), 30),
    "sabra": (range(2, 5), 2, 14, "low", "frozen", list(range(1, 14)), 30),
    "twist": (range(2, 5), 2, 14, "low", "free", list(range(1, 14)), 30),
    "zap": (range(2, 6), 4, 10, "either", "free", ONES, 1),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_deck_and_the_deal(variant):
    players, jokers, hand, ace, joker_rule, *_ = TABLE[variant]
    assert seatings(variant) == list(players)
    for count in players:
        game = Game(variant, count, seed=1)
        packs, in_deck = (
            (1, 1)
            if (variant, count) == ("carousel", 2)
            else (3 if count > 5 and variant in ("shanghai", "manipulation") else 2, jokers)
        )
        packs, in_deck = (3, 4) if variant == "rummikub" and count > 4 else (packs, in_deck)
        assert list(game.rules.cards.counts(game.rules.cards + "JK")) == [packs] * 52 + [in_deck] + [2] * 3 * (
            variant == "twist"
        )
        assert (sizes(game), len(game.view(0).loose)) == ((hand,) * count, 4 * (variant == "tahiti"))
        assert (game.rules.melds.ace, game.rules.melds.joker_rule) == (ace, joker_rule)


@pytest.mark.parametrize("variant", VARIANTS)
def test_card_points(variant):
    *_, naturals, joker = TABLE[variant]
    rules = remeld.rules(variant, jokers=2)
    for suit in "CDHS":
        assert [rules.points(rank + suit) for rank in "A23456789TJQK"] == naturals
    assert rules.points("JK") == joker


def test_shanghai_is_dealt_in_batches_of_3_3_3_1():
    # The same deck and seed give the same order of cards, which a deal of one card each leaves in view.
    bare = Game("shanghai", 3, seed=5, hand_size=1)
    order = [*(card for hand in bare.hands for card in hand), *bare.stock]
    seats = [0, 0, 0, 1, 1, 1, 2, 2, 2] * 3 + [0, 1, 2]
    hands = tuple(CardSet(card for card, to in zip(order, seats, strict=False) if to == seat) for seat in range(3))
    assert Game("shanghai", 3, seed=5).hands == hands


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_wrong_number_of_players_is_named(variant):
    players = TABLE[variant][0]
    for count in (players[0] - 1, players[-1] + 1):
        with pytest.raises(RulesError, match=f"{variant} is for {players[0]} to {players[-1]} players, not {count}"):
            remeld.rules(variant, count)


def test_without_players_the_rules_are_for_four_or_the_nearest_number_that_makes_a_game():
    assert {remeld.rules(variant).players for variant in VARIANTS} == {4}
    assert remeld.rules("rummikub", packs=1).players == 3


def test_finagle_is_manipulation():
    assert remeld.rules("finagle") == remeld.rules("Manipulation")


def test_anchored_jokers_are_refused_with_a_plugin_s_melds():
    with pytest.raises(RulesError, match="twist: joker_rule anchored"):
        remeld.rules("twist", joker_rule="anchored")


@pytest.mark.parametrize("variant", [name for name in VARIANTS if name != "twist"])
def test_every_variant_takes_the_common_options(variant):
    options = {"packs": 3, "jokers": 5, "joker_rule": "anchored", "hand_size": 8, "ace": "wrap", "max_play": 4}
    game = Game(variant, 3, seed=2, match_deals=7, match_target=90, **options)
    assert dict(game.rules.options).items() >= (options | {"match_deals": 7, "match_target": 90}).items()
    assert (list(game.rules.cards.counts()), sizes(game)) == ([3] * 52 + [5], (8, 8, 8))
    assert remeld.Position(game.rules, hand="KH AH 2H", opened=True).can_go_out()
    assert remeld.Position(game.rules, "8H 9H JK=TH", "7H TC TS").best_play().cards == CardSet("7H")
    assert max(len(action.play.cards) for _, action in finish(game).moves if action.play) <= 4


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("extremes", [{"packs": 1, "jokers": 0, "hand_size": 1}, {"packs": 4, "jokers": 6}])
def test_the_smallest_and_largest_decks_make_a_game(variant, extremes):
    assert finish(Game(variant, 3, seed=3, **extremes)).result.turns > 0


@pytest.mark.parametrize("variant", ["machiavelli", "carousel", "shanghai"])
def test_hands_may_take_the_whole_deck(variant):
    game = Game(variant, 4, seed=3, packs=1, jokers=0, hand_size=13)
    assert game.stock == ()
    assert finish(game).result.end in ("out", "blocked", "stock")


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("packs", [0, 5, "two", 2.0, True, None]),
        ("jokers", [-1, 7]),
        ("joker_rule", ["wild", 1]),
        ("hand_size", [0, 27, 10**30]),
        ("ace", ["both", None]),
        ("max_play", [0, 2, 256]),
        ("match_deals", [0, 10_001]),
        ("match_target", [0, -100]),
        ("opening_points", [-1, 1001]),
    ],
)
def test_a_wrong_option_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(RulesError, match=name):
            remeld.rules("rummikub", 4, **{name: value})


@pytest.mark.parametrize(
    ("variant", "options", "named"),
    [
        ("tahiti", {"packs": 1, "jokers": 0, "hand_size": 13}, "hand_size"),
        ("rummikub", {"packs": 1}, "packs"),
        ("rummikub", {"max_play": 3, "opening_points": 40}, "opening_points"),
        ("rummikub", {"opening_points": 1000}, "opening_points"),
        ("vatikan", {"match_target": 10}, "match_target"),
        ("machiavelli", {"opening_points": 1000}, "opening_points"),
        ("manipulation", {"two_card_rule": True}, "two_card_rule"),
    ],
)
def test_options_that_cannot_make_a_game_are_refused_by_name(variant, options, named):
    with pytest.raises(RulesError, match=named):
        remeld.rules(variant, 4, **options)


def test_an_unknown_variant_or_option_suggests_the_nearest():
    with pytest.raises(RulesError, match=r"'rumikub'; did you mean 'rummikub'"):
        remeld.rules("rumikub")
    with pytest.raises(RulesError, match=r'"joker"; did you mean "jokers"'):
        remeld.rules("rummikub", joker=1)
