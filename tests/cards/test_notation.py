"""Input as people type it, and the errors for what cannot be read."""

import pytest

import remeld
from remeld import AmbiguousJoker, Card, CardSet, Game, InputError, Meld, NotationError, Position, Table

HEARTS = ["H", "h", "\u2665", "\u2661", "\u2665\ufe0f", "\u2661\ufe0f", "\u2665\ufe0e", "\u2764\ufe0f"]
TWO_MELDS = "8H 9H TH / 2C 2D 2S"


def table_of(variant, table):
    return str(Position(remeld.rules(variant), table).table)


@pytest.mark.parametrize("rank", ["T", "t", "10"])
@pytest.mark.parametrize("suit", HEARTS)
def test_a_card_in_any_spelling_and_either_order(rank, suit):
    assert str(Card(rank + suit)) == str(Card(suit + rank)) == "TH"


@pytest.mark.parametrize(("symbols", "suit"), [("♣♧", "C"), ("♦♢", "D"), ("♥♡", "H"), ("♠♤", "S")])
def test_suit_symbols(symbols, suit):
    for rank in "A23456789TJQK":
        for symbol in symbols:
            assert {str(Card(text)) for text in (rank + symbol, f"{symbol}\ufe0f{rank.lower()}")} == {rank + suit}


@pytest.mark.parametrize("text", ["JK", "jk", "joker", "Joker", "JOKER", "*", "j", "🃏", " JK "])
def test_a_joker(text):
    assert Card(text).is_joker


@pytest.mark.parametrize(
    "hand",
    [
        "7H TC TS",
        "  ts\t7h\r\n10c ",
        "7H,TC,TS",
        "7H, TC, TS,",
        "7H;TC; TS",
        "[7H TC TS]",
        "(7H) (TC) {TS}",
        "['7H', 'TC', \"TS\"]",
        "\ufeff7H\u00a0TC\u3000TS",
        ["7H", "TC TS"],
        (Card("7H"), "TC", "TS"),
        {"7H", "TC", "TS"},
    ],
)
def test_cards_between_any_separators(hand):
    assert CardSet(hand) == CardSet("7H TC TS")


@pytest.mark.parametrize(
    "table",
    [
        "8H 9H TH/2C 2D 2S",
        "10h 8h 9h / 2s 2c 2d",
        "8H,9H,TH / 2C,2D,2S /",
        "8H 9H TH, 2C 2D 2S",
        "8H, 9H, TH; 2C, 2D, 2S",
        "8H;9H;TH / 2C;2D;2S",
        "[8H 9H TH] [2C 2D 2S]",
        "[[8H, 9H, TH], [2C, 2D, 2S]]",
        "[['8H', '9H', 'TH'], ['2C', '2D', '2S']]",
        '["8H 9H TH", "2C 2D 2S"]',
        "(H8 H9 H10)(C2 D2 S2)",
        "8H 9H TH | 2C 2D 2S",
        "8H 9H TH\r\n\r\n2C 2D 2S\r\n",
        ["8H 9H TH", "2C 2D 2S"],
        [["8H", "9H", "TH"], Meld("2C 2D 2S")],
        [TWO_MELDS],
        Table(TWO_MELDS),
    ],
)
def test_a_table_in_any_form(table):
    assert Position(remeld.rules("machiavelli"), table).table == Table(TWO_MELDS)


@pytest.mark.parametrize("table", ["", " ", "[]", [], None])
def test_an_empty_table(table):
    assert len(Position(remeld.rules("machiavelli"), table).table) == 0


@pytest.mark.parametrize("text", ["8H 9H JK=TH", "jk=10h 9h 8h", "8♥ 9♥ *=♥10", "8H 9H joker = TH", "r8 r9 j=r10"])
def test_a_declared_joker(text):
    meld = Meld(text)
    assert f"{meld:cards}" == "8H 9H JK=TH"
    assert [card.stands_for for card in meld] == [None, None, Card("TH")]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("8H 9H JK", "8H 9H JK=TH"),
        ("JK 8H 9H", "JK=7H 8H 9H"),
        ("8H * TH", "8H JK=9H TH"),
        ("TH 8H JK", "8H JK=9H TH"),
        ("9H 8H JK", "JK=7H 8H 9H"),
        ("QH KH JK", "QH KH JK=AH"),
        ("JK 2H 3H", "JK=AH 2H 3H"),
        ("JK AH 2H", "AH 2H JK=3H"),
        ("JK 5H JK 7H", "JK=4H 5H JK=6H 7H"),
        ("7C 7D 7S JK", "7C 7D 7S JK=7H"),
    ],
)
def test_an_undeclared_joker_is_read_from_its_place(typed, read):
    assert table_of("carousel", typed) == read


@pytest.mark.parametrize("variant", ["carousel", "vatikan", "tahiti"])
def test_an_ambiguous_joker_lists_the_choices_where_it_matters(variant):
    with pytest.raises(AmbiguousJoker) as caught:
        table_of(variant, "7C 7D JK")
    assert sorted(caught.value.choices) == ["7C 7D JK=7H", "7C 7D JK=7S"]
    assert all(choice in str(caught.value) for choice in caught.value.choices)


def test_a_free_joker_need_not_be_declared():
    assert table_of("zap", "7C 7D JK") in ("7C 7D JK=7H", "7C 7D JK=7S")


def test_an_undeclared_joker_in_an_opening_counts_as_much_as_it_can():
    position = Position(remeld.rules("rummikub"), hand="TC JK JK", opened=False)
    assert position.check("JK JK TC").cards == position.hand


def test_tiles_stand_for_cards():
    assert CardSet("b1 O5 r7 k13 j") == CardSet("AC 5D 7H KS JK")
    for card in remeld.rules("rummikub").cards.distinct():
        assert Card(f"{card:tiles}") == card


def test_a_game_of_tiles_answers_in_tiles():
    rules = remeld.rules("rummikub")
    position = Position(rules, "r7 r8 j", "r10 b13")
    play = position.best_play()
    assert (str(play.cards), str(play.table)) == ("r10", "r7 r8 j=r9 r10")
    assert [str(card) for card in position.playable_cards()] == ["r10"]
    assert position.hint().steps == ("Add r10 to r7 r8 j=r9",)
    assert str(remeld.arrange(rules, "k3 k1 k2")) == "k1 k2 k3"
    assert str(Position(rules, "7H 8H 9H", "TH").best_play().table) == "r7 r8 r9 r10"


@pytest.mark.parametrize(
    ("table", "hand", "named"),
    [("r7 r8 r10", "b1", "r7 r8 r10"), ("r7 r8 r9", "r7 r7", "r7"), ("", "r14", "r14"), ("", "p5", "p5")],
)
def test_errors_about_tiles_name_tiles(table, hand, named):
    with pytest.raises(InputError, match=named):
        Position(remeld.rules("rummikub"), table, hand)


@pytest.mark.parametrize("word", ["7X", "14H", "0S", "7", "H", "7H8", "HH", "r0", "7H=8H", "é", "-7H"])
def test_an_unreadable_card_is_named(word):
    for read in (CardSet, Meld, Table):
        with pytest.raises(NotationError, match=word.removeprefix("7H=")):
            read(f"2C {word} 3C")


@pytest.mark.parametrize("text", ["JK=", "JK=JK", "=7H", "", "7H 8H", "\x00", "\ud800"])
def test_not_one_card(text):
    with pytest.raises(NotationError):
        Card(text)


@pytest.mark.parametrize(
    ("variant", "parts", "named"),
    [
        ("machiavelli", {"hand": "7H 7H 7H"}, r"7H \(3 given, the deck has 2\)"),
        ("machiavelli", {"table": "7H 8H 9H", "hand": "9H", "loose": "9H"}, "9H"),
        ("machiavelli", {"hand": "JK"}, "JK"),
        ("carousel", {"table": "7H JK JK TH", "hand": "JK"}, "JK"),
        ("carousel", {"hand": "2C " * 16}, "2C"),
        ("carousel", {"table": ["2C 3C 4C"] * 300}, "2C"),
    ],
)
def test_more_copies_than_the_deck_holds_are_named(variant, parts, named):
    with pytest.raises(InputError, match=f"too many copies of {named}"):
        Position(remeld.rules(variant), **parts)


@pytest.mark.parametrize(
    ("variant", "meld"), [("shanghai", "AH QH KH"), ("tahiti", "8H JK JK JH"), ("zap", "8H 9S TH")]
)
def test_an_invalid_meld_on_the_table_is_named(variant, meld):
    with pytest.raises(remeld.IllegalMove, match="is not a meld") as caught:
        table_of(variant, f"2C 2D 2S / {meld}")
    assert caught.value.cards == CardSet(meld)


def test_overlong_text_is_refused():
    with pytest.raises(InputError, match="longer than"):
        CardSet(" " * 1_000_000)


@pytest.mark.parametrize("stock", ["KS 2C r7", "ks,2c;H7", "[K♠] (2♣) 7♥", ["KS", Card("2C"), "7H"], ["KS 2C", "7H"]])
def test_a_stock_is_read_in_order_in_any_form(stock):
    assert Game.from_cards("machiavelli", ["3C", "4C"], stock).stock[:3] == (Card("KS"), Card("2C"), Card("7H"))
