"""The rules of one play: melds, jokers, loose cards and openings."""

import pytest

import remeld
from helpers.staging import refused
from remeld import CardSet, Position

SUIT = "AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH"


def position(variant, table="", hand="", loose="", opened=True, **options):
    return Position(remeld.rules(variant, **options), table, hand, loose, opened)


def most(*arguments, **keywords):
    play = position(*arguments, **keywords).best_play()
    return play.cards if play else CardSet()


@pytest.mark.parametrize("meld", ["7C 7D 7H", "7C 7D 7H 7S", "5H 6H 7H", SUIT, "AH 2H 3H", "QH KH AH"])
def test_a_meld(meld):
    assert position("machiavelli", hand=meld).check(meld).cards == CardSet(meld)


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("7C 7D", "at least 3"),
        ("7C 7D 7D", "each suit only once"),
        ("7C 7D 7H 7S 7S", "at most 4"),
        ("5H 6H 8H", "no gaps"),
        ("5H 6H 7S", "one suit"),
        ("5H 6H 6H 7H", "each rank only once"),
        (f"{SUIT} AH", "at most 13"),
        ("KH AH 2H", "corner"),
    ],
)
def test_not_a_meld(cards, reason):
    with pytest.raises(remeld.IllegalMove, match=reason) as caught:
        position("machiavelli", hand=cards).check([cards])
    assert (caught.value.code, caught.value.cards) == ("invalid_meld", CardSet(cards))


@pytest.mark.parametrize("ace", ["low", "high", "either", "wrap"])
@pytest.mark.parametrize(
    ("run", "allowed_by"),
    [("AH 2H 3H", "low either wrap"), ("QH KH AH", "high either wrap"), ("KH AH 2H", "wrap"), (SUIT, "")],
)
def test_where_an_ace_may_stand(ace, run, allowed_by):
    assert position("machiavelli", hand=run, ace=ace).can_go_out() == (ace in allowed_by or run == SUIT)


def test_a_play_may_rearrange_the_whole_table():
    start = position("machiavelli", "7C 8C 9C / 7D 8D 9D / 8S 9S TS", "7H 9S JS")
    assert start.check("7C 7D 7H / 8C 8D 8S / 9C 9D 9S / 9S TS JS").cards == CardSet("7H 9S JS")


@pytest.mark.parametrize(
    ("table", "code", "cards"),
    [
        ("3H 4H 5H / 6H 7H 8H", "nothing_laid", ""),
        ("4H 5H 6H 7H 8H 9H", "cards_missing", "3H"),
        ("2H 3H 4H 5H 6H 7H 8H 9H", "not_in_hand", "2H"),
        ("3H 4H 5H 6H 7H / 7H 8H 9H", "not_in_hand", "7H"),
    ],
)
def test_a_play_lays_from_the_hand_and_keeps_every_card(table, code, cards):
    with refused(code, cards):
        position("machiavelli", "3H 4H 5H 6H 7H 8H", "9H KS").check(table)


@pytest.mark.parametrize(
    ("joker_rule", "hand", "laid"),
    [
        ("free", "6H", "6H"),
        ("pinned", "6H", ""),
        ("anchored", "6H", ""),
        ("frozen", "6H", ""),
        ("pinned", "7H TC TS", "7H TC TS"),
        ("anchored", "7H TC TS", "7H"),
        ("frozen", "7H TC TS", "7H"),
    ],
)
def test_the_worked_examples_of_jokers(joker_rule, hand, laid):
    assert most("carousel", "8H 9H JK=TH", hand, joker_rule=joker_rule) == CardSet(laid)


def test_a_pinned_joker_moves_as_the_same_card():
    start = position("carousel", "8H 9H JK=TH", "7H TC TS")
    assert start.check("7H 8H 9H / TC TS JK=TH").cards == start.hand
    with refused("joker_redeclared", "TH"):
        start.check("7H 8H 9H / TC TS JK=TD")


def test_a_joker_in_a_group_is_declared_as_one_suit():
    assert most("carousel", "7C 7D JK=7H", "7S 8H 9H") == CardSet("7S 8H 9H")
    assert most("carousel", "7C 7D JK=7S", "7H 5S 6S") == CardSet("7H 5S 6S")
    with refused("joker_redeclared", "7H"):
        position("carousel", "7C 7D JK=7H", "2C 3C 4C").check("7C 7D JK=7S / 2C 3C 4C")


@pytest.mark.parametrize("joker_rule", ["free", "pinned", "anchored", "frozen"])
def test_a_joker_never_returns_to_a_hand(joker_rule):
    with refused("cards_missing", "JK"):
        position("carousel", "8H 9H JK=TH", "TH", joker_rule=joker_rule).check("8H 9H TH")


@pytest.mark.parametrize("joker_rule", ["free", "pinned", "anchored", "frozen"])
@pytest.mark.parametrize("hand", ["JK JK JK", "5H JK JK"])
def test_a_meld_holds_any_number_of_jokers_unless_they_are_frozen(joker_rule, hand):
    assert position("tahiti", hand=hand, joker_rule=joker_rule).can_go_out() == (joker_rule != "frozen")


def test_an_anchored_joker_may_change_all_its_neighbours_but_not_its_kind_of_meld():
    start = position("vatikan", "8H 9H JK=TH", "7H JH QH TC TS")
    assert start.check("7H 8H 9H / JK=TH JH QH").cards == CardSet("7H JH QH")
    with refused("joker_lifted", "TH"):
        start.check("7H 8H 9H / TC TS JK=TH")
    with refused("joker_lifted", "TH"):
        position("vatikan", "TC TS JK=TH", "TD JH QH").check("TC TD TS / JK=TH JH QH")


@pytest.mark.parametrize("variant", ["carousel", "vatikan", "tahiti"])
def test_a_card_from_the_hand_releases_a_joker_to_any_meld_as_any_card(variant):
    start = position(variant, "8H 9H JK=TH", "TH 2C 2D")
    assert start.check("8H 9H TH / 2C 2D JK=2S").cards == start.hand
    assert start.check("JK=7H 8H 9H TH").cards == CardSet("TH")


@pytest.mark.parametrize(("variant", "laid"), [("carousel", "9H 9S"), ("vatikan", "9H 9S"), ("tahiti", "")])
def test_a_card_on_the_table_releases_a_joker_without_moving_unless_it_is_frozen(variant, laid):
    assert most(variant, "4C 4D 4H / JK=4C 5C 6C 7C", "9H 9S") == CardSet(laid)


@pytest.mark.parametrize(("variant", "count"), [("carousel", 5), ("vatikan", 5), ("tahiti", 3)])
def test_one_card_releases_every_joker_declared_as_it_but_one_frozen_joker(variant, count):
    assert len(most(variant, "4S 5S 6S JK=7S / JK=7S 8S 9S TS", "7S 2C 2H KC KD")) == count


def test_a_frozen_meld_takes_natural_cards_and_gives_none():
    start = position("tahiti", "6H 7H 8H 9H JK=TH", "JH 6C 6S JK")
    assert start.check("6H 7H 8H 9H JK=TH JH").cards == CardSet("JH")
    with refused("frozen_meld", "6H 7H 8H 9H JK"):
        start.check("7H 8H 9H JK=TH / 6C 6H 6S")
    with refused("too_many_jokers"):
        start.check("JK=5H 6H 7H 8H 9H JK=TH")


def test_a_play_may_meld_loose_cards_or_leave_them_and_they_are_not_laid():
    play = position("tahiti", hand="3C KD", loose="2C 4C 5C JS").check("2C 3C 4C")
    assert (play.cards, play.loose) == (CardSet("3C"), CardSet("5C JS"))


def test_loose_cards_alone_make_no_play():
    start = position("tahiti", hand="KD", loose="2C 3C 4C JS")
    assert not start.can_play()
    with refused("nothing_laid"):
        start.check("2C 3C 4C")


def test_doubtful_cards_come_from_the_hand_unless_only_another_reading_is_legal():
    table, hand, after = "8H 9H JK=TH", "TH 2C 2D 2S", "8H 9H TH / 2C 2D 2S JK=2H"
    assert position("tahiti", table, hand, "TH 2C").check(after).loose == CardSet("TH 2C")
    assert position("tahiti", table, hand, "TH 2C", max_play=3).check(after).loose == CardSet("TH")


def test_a_melded_card_never_becomes_loose():
    with refused("cards_missing", "2C"):
        position("tahiti", "2C 3C 4C", "5C", "JS").check("3C 4C 5C", loose="2C JS")


def test_a_loose_joker_is_undeclared():
    assert most("tahiti", hand="9C 9D", loose="JK=2H") == CardSet("9C 9D")


def test_a_loose_card_does_not_release_a_frozen_joker():
    assert most("tahiti", "8H 9H JK=TH", "2C 2D", "TH") == CardSet()


def test_a_loose_card_releases_a_pinned_joker_only_once_melded():
    start = position("tahiti", "7H 8H 9H JK=TH", "2C 2D", "TH", joker_rule="pinned")
    assert start.check("7H 8H 9H TH / 2C 2D JK=2S").loose == CardSet()
    with refused("joker_redeclared", "TH"):
        start.check("7H 8H 9H / 2C 2D JK=2S")


def test_vatikan_opens_with_a_run_from_the_hand():
    start = position("vatikan", "5C 6C 7C", "8C 9C 9H 9D 2H 3H JK", opened=False)
    assert not start.can_play()
    for table in ("5C 6C 7C 8C 9C", "5C 6C 7C / 9C 9D 9H", "5C 6C 7C / 2H 3H JK=4H"):
        with refused("opening_run"):
            start.check(table)


def test_vatikan_s_opening_may_rearrange_the_table_and_its_own_run():
    start = position("vatikan", "2C 3C 4C / 2D 3D 4D", "2H 3H 4H 4S", opened=False)
    assert start.check("2C 2D 2H / 3C 3D 3H / 4C 4D 4H 4S").cards == start.hand


@pytest.mark.parametrize(
    ("hand", "opens"),
    [
        ("TC TD TH", True),
        ("9C 9D 9H", False),
        ("9C 9D 9H AS 2S 3S", True),
        ("TC TD JK", True),
        ("2C 2D JK", False),
        ("9C TC JK", True),
        ("AC AD AH AS 7C 8C 9C", False),
    ],
)
def test_rummikub_opens_with_thirty_by_rank(hand, opens):
    assert position("rummikub", hand=hand, opened=False).can_play() == opens


def test_a_joker_in_rummikub_s_opening_counts_as_declared():
    with refused("opening_points"):
        position("rummikub", hand="9C TC JK", opened=False).check("JK=8C 9C TC")


@pytest.mark.parametrize("table", ["3H 4H 5H 6H 7H 8H 9H", "3H 4H 5H / 6H 7H 8H"])
def test_rummikub_s_opening_leaves_the_table_as_it_is(table):
    with refused("opening_uses_table"):
        position("rummikub", "3H 4H 5H 6H 7H 8H", "9H KC KD KS", opened=False).check(f"{table} / KC KD KS")


def test_opening_points_is_an_option():
    assert position("rummikub", hand="9C 9D 9H", opened=False, opening_points=27).can_play()
    assert not position("rummikub", hand="9C 9D 9H", opened=False, opening_points=28).can_play()


@pytest.mark.parametrize(("variant", "options", "cap"), [("zap", {}, 5), ("machiavelli", {"max_play": 3}, 3)])
def test_a_cap_on_the_cards_laid(variant, options, cap):
    start = position(variant, hand="2H 3H 4H 5H 6H 7H", **options)
    assert len(start.best_play().cards) == cap
    assert not start.can_go_out()
    with refused("too_many_cards"):
        start.check("2H 3H 4H 5H 6H 7H")


def test_shanghai_s_two_card_rule_binds_only_a_player_who_can_lay_two():
    assert position("shanghai", "3H 4H 5H", "6H 7H").check("3H 4H 5H 6H").cards == CardSet("6H")
    assert position("shanghai", "3H 4H 5H", "6H KS", two_card_rule=True).check("3H 4H 5H 6H").cards == CardSet("6H")
    with refused("too_few_cards"):
        position("shanghai", "3H 4H 5H", "6H 7H", two_card_rule=True).check("3H 4H 5H 6H")
