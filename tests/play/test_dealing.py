"""Uneven deals, given cards, and deals that are set up part way."""

import json
import pickle

import pytest

import remeld
from helpers.sheets import variant_of
from helpers.staging import kinds, move, refused, sizes, snapshot
from helpers.support import DATA, finish
from remeld import CardSet, Game, InputError, RecordError, RulesError
from remeld.plugin import Deck, highest, lowest


def test_extra_cards_go_by_seat_and_by_the_order_of_play():
    variant = variant_of(deck=Deck(hand_size=10, batch=3, extra_by_seat=[0, -4], extra_by_order=[1, 0, 2]), players=[3])
    assert [sizes(Game(variant, 3, deal=deal)) for deal in range(3)] == [(11, 6, 12), (12, 7, 10), (10, 8, 11)]
    assert sizes(Game(variant, 3, hand_size=5)) == (6, 1, 7)
    assert "Seat 1 gets 4 fewer." in str(remeld.describe(remeld.rules(variant)))


def test_each_player_is_given_a_joker_as_part_of_the_hand_and_samples_know_it():
    variant = variant_of("rummikub", deck=Deck(jokers=4, hand_size=14, given="JK"))
    for seed in range(10):
        game = Game(variant, 4, seed=seed)
        for hands in (game.hands, game.view(1).sample(seed).hands):
            assert [(len(hand), hand.count("JK")) for hand in hands] == [(14, 1)] * 4
        assert sum(game.hands, CardSet(game.stock)) == game.rules.cards


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"jokers": 3}, "given JK JK for 2 players needs 4 of JK, but the deck has 3"),
        ({"hand_size": 4}, "hand_size 4 leaves seat 1 with no room for JK JK"),
        ({"hand_size": 56}, "needs 109 cards"),
    ],
)
def test_a_deal_that_cannot_be_made_is_refused_by_name(options, words):
    variant = variant_of(deck=Deck(jokers=4, given="JK JK", extra_by_seat=[0, -3]), players=[2])
    with pytest.raises(RulesError, match=words):
        remeld.rules(variant, 2, **options)


@pytest.mark.parametrize("opened", [[0], (True, False), True])
def test_a_seat_that_has_opened_may_use_the_table(opened):
    game = Game.from_cards("rummikub", ["r4 k9", "r8 b1"], table="r5 r6 r7", opened=opened)
    assert move(game, "r4 r5 r6 r7").view(0).opened == (True, opened is True)


def test_by_default_nobody_has_opened():
    with refused("opening_uses_table"):
        move(Game.from_cards("rummikub", ["r4 k9", "b1"], table="r5 r6 r7"), "r4 r5 r6 r7")


def part_way(**options):
    hands = ["7H TC TS 2D", "QH QD 3S"]
    chosen = {"table": "8H 9H JK=TH", "opened": [1], "whole_stock": True}
    return Game.from_cards("carousel", hands, "KS 4C 9D", "QS", **chosen, **options)


@pytest.mark.parametrize(
    "again", [lambda game: Game.from_json(game.to_json()), lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_deal_that_was_set_up_part_way_saves_and_pickles(again):
    for game in (part_way(), finish(part_way())):
        assert (game.record()["format"], snapshot(again(game))) == (3, snapshot(game))


def test_the_pinned_save_of_such_a_deal_opens():
    game = Game.load(DATA / "formats" / "game-part-way-2.json")
    assert game.is_over
    while game.moves:
        game.undo()
    assert snapshot(game) == snapshot(part_way(skip_forced_pass=True))


def test_with_the_whole_stock_given_the_rest_is_out_of_the_game():
    game = Game.from_cards("machiavelli", ["2C", "3C"], "KS", whole_stock=True)
    assert (game.view(0).unseen, kinds(move(game, "draw"))) == (CardSet("3C KS"), ["pass"])


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"table": "2C 3C 4C / 2C 2D 2S"}, "too many copies of 2C"),
        ({"table": "2D 3D 5D"}, "not a meld"),
        ({"opened": [2]}, "seat"),
        ({"opened": [True]}, "opened must be"),
        ({"opened": "0"}, "opened must be"),
        ({"whole_stock": 1}, "whole_stock must be"),
    ],
)
def test_a_position_that_cannot_be_is_refused(keywords, words):
    with pytest.raises(InputError, match=words):
        Game.from_cards("machiavelli", ["2C", "KD"], **keywords)


@pytest.mark.parametrize("change", [{"table": []}, {"table": ["8H 9H QH"]}, {"opened": [5]}, {"retired": ["AS"]}])
def test_a_save_whose_setup_does_not_add_up_is_refused(change):
    with pytest.raises(RecordError, match="the deal"):
        Game.from_json(json.dumps(part_way().record() | change))


def test_lowest_and_highest_take_anything_that_can_be_ordered():
    values = [(1, "b"), (1, "a"), (2, "a"), (1, "a")]
    assert (lowest(values), highest(values), highest(iter("aba"))) == ([1, 3], [2], [1])


def test_the_largest_deck_is_counted_past_255_in_views_saves_and_pickles():
    game = move(Game("machiavelli", 2, seed=1, packs=4, suits=8, ranks=26, jokers=6), "draw")
    assert game.view(1).stock_size == 4 * 8 * 26 + 6 - 27
    assert snapshot(Game.from_json(game.to_json())) == snapshot(game)
    hoard = Game.from_cards(game.rules, [game.stock[:300], game.hands[1]]).view(1)
    assert pickle.loads(pickle.dumps(hoard)).hand_sizes == (300, 13)
