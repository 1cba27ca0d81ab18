"""A joker that a move declares is laid as declared, or the move is refused."""

import random
from collections import Counter
from contextlib import suppress
from itertools import islice

import pytest

import remeld
from helpers.staging import refused
from remeld import CardSet, Game, IllegalMove, Position
from remeld.engine import Engine
from remeld.json import read_action
from remeld.plugin import Variant, hookimpl

HAND = "r10 r11 j k1"


def ways_to_lay(variant, hand, cards):
    game = Game.from_cards(variant, [hand, "k5"])
    position = {"variant": variant, "hand": hand, "opened": False}
    return [
        lambda: f"{read_action({'cards': cards}, game).play.table:tiles}",
        lambda: f"{read_action({'cards': cards.split()}, game).play.table:tiles}",
        lambda: f"{remeld.read_move(cards, game.view(0)).play.table:tiles}",
        lambda: " / ".join(Engine().call("hint", position | {"cards": cards})["table"]),
    ]


@pytest.mark.parametrize("variant", ["sabra", "rummikub", "twist"])
@pytest.mark.parametrize("meld", ["r10 r11 j=r12", "j=r9 r10 r11"])
def test_it_is_laid_as_declared(variant, meld):
    assert [way() for way in ways_to_lay(variant, HAND, meld)] == [meld] * 4
    assert f"{Position(remeld.rules(variant), hand=HAND).lay(meld).table:tiles}" == meld


@pytest.mark.parametrize("joker", ["j=b1", "j=r13", "j=r10"])
def test_one_that_cannot_be_is_refused(joker):
    for way in ways_to_lay("sabra", HAND, f"r10 r11 {joker}"):
        with pytest.raises(remeld.RemeldError, match=f"cannot lay {joker} as declared"):
            way()
    assert Position(remeld.rules("sabra"), hand=HAND).lay(f"r10 r11 {joker}") is None


def test_the_opening_counts_it_as_declared():
    with refused("opening_points"):
        read_action({"cards": "j=r8 r9 r10"}, Game.from_cards("rummikub", ["r9 r10 j k1", "k5"]))
    game = Game.from_cards("rummikub", ["r1 r2 b7 b8 j j k1", "k5"])
    play = read_action({"cards": "r1 r2 j=r3 b7 b8 j"}, game).play
    assert sorted(f"{meld:tiles}" for meld in play.table) == ["b7 b8 j=b9", "r1 r2 j=r3"]


def test_a_table_must_agree_with_the_cards():
    game = Game.from_cards("sabra", [HAND, "k5"])
    assert read_action({"cards": "r10 r11 j=r12", "table": "r10 r11 j=r12"}, game).play
    with refused("no_arrangement"):
        read_action({"cards": "r10 r11 j=r12", "table": "j=r9 r10 r11"}, game)


def test_a_veto_does_not_declare_it_anew():
    class NoQueens:
        @hookimpl
        def remeld_variant(self):
            return Variant("no-queens", base="tahiti")

        @hookimpl
        def remeld_veto(self, action):
            return "no queens" if action.play and "QH" in str(action.play.table) else None

    game = Game.from_cards(remeld.register(NoQueens), ["TH JH JK 2C", "5S"])
    with refused("vetoed"):
        read_action({"cards": "TH JH JK=QH"}, game)


def declarations(table):
    return Counter(f"{card:cards}" for meld in table for card in meld if card.stands_for)


@pytest.mark.parametrize("joker_rule", ["free", "pinned", "anchored", "frozen"])
@pytest.mark.parametrize("more", [{}, {"min_run": 4}])
def test_it_is_refused_only_if_no_arrangement_lays_it_so(joker_rule, more):
    rules, chance = remeld.rules("machiavelli", jokers=2, joker_rule=joker_rule, **more), random.Random(1)
    naturals, laid = [rank + suit for rank in "34567" for suit in "CDH"], 0
    for table in ("", "3C 4C 5C 6C", "3H 4H JK=5H 6H", "4C 4D 4H / 5D 6D JK=7D 8D") * 25:
        cards = " ".join(chance.sample(naturals, chance.choice([1, 2, 2, 3])))
        position = Position(rules, table, f"{cards} JK", opened=True)
        possible = Counter()
        for melds in islice(remeld.arrangements(rules, position.table.cards + position.hand), 5000):
            with suppress(IllegalMove):
                possible |= declarations(position.check(melds).table) - declarations(position.table)
        for joker in {f"JK={face}" for face in naturals} - declarations(position.table).keys():
            play = position.lay(f"{cards} {joker}")
            if play is not None:
                assert (position.check(play).cards, joker in declarations(play.table)) == (CardSet(position.hand), True)
                laid += 1
            assert (play is not None) == (joker in possible), (position, joker)
    assert laid > 3
