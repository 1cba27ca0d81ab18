"""Tables and hands as they are copied from a real game."""

import pickle
import random

import pytest

import remeld
from remeld import CardSet, IllegalMove, InputError, NotationError, Position

RUMMIKUB, CAROUSEL = remeld.rules("rummikub"), remeld.rules("carousel")
SIX_COLOURS = remeld.rules("rummikub", suits=6, ranks=20)


def table_of(text, rules=RUMMIKUB, **keywords):
    return str(Position(rules, text, **keywords).table)


def hand_of(text, rules=RUMMIKUB, **keywords):
    return str(Position(rules, hand=text, **keywords).hand)


@pytest.mark.parametrize(
    "text",
    [
        *("4R 5R 6R", "4r,5r,6r", "4R5R6R", "r4r5r6", "R04 R05 R06", "rd4 rd5 rd6", "Red4 Red5 Red6", "4red 5red 6red"),
        *("red 4 red 5 red 6", "Red 4, Red 5, Red 6", "4 red, 5 red, 6 red", "#4 red, #5 red and #6 red"),
        *("red-4 red-5 red-6", "4-R 5-R 6-R", "red_4 red_5 red_6", "r:4 r:5 r:6", "R4-R5-R6", "r4 - r5 - r6"),
        *("r4 5 6", "r 4 5 6", "Red: 4, 5, 6", "4, 5, 6 red", "4 5 6R", "r4-5-6", "r456", "red four five six"),
        *("r4-6", "r4\u20136", "r4..6", "4-6r", "4-6 red", "red 4 - 6", "red 4 to 6", "r4-r6", "r4 - r6", "r4..r6"),
        *('[4, "red"], [5, "red"], [6, "red"]', "(r,4) (r,5) (r,6)", "🔴4 🔴5 🔴6", "r4+r5+r6", "“r4 r5 r6”"),
        *("r4 r5 [r6]", "[r4] [r5] r6", "  Runs    r4 [r5] r6", "Table('r4 r5 r6')", "- r4 r5 r6.", "  2.  r4-6"),
    ],
)
def test_a_run_of_tiles(text):
    assert table_of(text) == "r4 r5 r6"


@pytest.mark.parametrize(
    "text",
    ["kro10", "10kro", "10 k r o", "k r o 10", "10: black, red, orange", "black, red and orange 10", "bk10 rd10 or10"],
)
def test_a_group_of_tiles(text):
    assert table_of(text) == "k10 r10 o10"


@pytest.mark.parametrize(
    "text",
    [
        *("r4 J r6", "R4-J-R6", "r 4 j 6", "4 joker 6 red", "r4 wild r6", "r4 J1 r6", "r4 RJ r6", "4R J 6R"),
        *("red 4, black joker, red 6", "4 red, black joker, 6 red", "r4 [j=r5] r6", "r4 j = red 5 r6", "r4 j=5 6"),
    ],
)
def test_a_joker_among_tiles(text):
    assert table_of(text) == "r4 j=r5 r6"


@pytest.mark.parametrize(
    "text",
    [
        *("J♠Q♠K♠", "JsQsKs", "♠J♠Q♠K", "JQK♠", "♠ J Q K", "J Q K ♠", "J ♠ Q ♠ K ♠", "11s 12s 13s", "🂫🂭🂮"),
        *("jack of spades, queen of spades, king of spades", "J of spades Q of spades K of spades"),
        *("J, Q, K of spades", "spades: J Q K", "J-K♠", "JS-KS", "JS-QS-KS", "jack to king of spades"),
    ],
)
def test_a_run_of_cards(text):
    assert table_of(text, CAROUSEL) == "JS QS KS"


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("1c 2c 3c", "AC 2C 3C"),
        ("A-3 of clubs", "AC 2C 3C"),
        ("Q-A♥", "QH KH AH"),
        ("QH-AH", "QH KH AH"),
        ("9 10 J of hearts", "9H TH JH"),
        ("7hds", "7H 7D 7S"),
        ("8H 9H J", "8H 9H JK=TH"),
        ("8 of hearts, 9 of hearts, J", "8H 9H JK=TH"),
        ("8 of hearts, J, 10 of hearts", "8H JK=9H TH"),
        ("(1c,[1d],1h) ([5c],5d,5h)", "AC AD AH / 5C 5D 5H"),
    ],
)
def test_more_cards(text, read):
    assert table_of(text, CAROUSEL) == read


@pytest.mark.parametrize(
    "text",
    [
        *("r1 r2 r3 b9 o9 k9", "r1, r2, r3, b9, o9, k9", "r1-3 9bok", "r 1 2 3, 9 b o k", "r1 2 3; 9 b o k"),
        *("r1 r2 r3 - b9 o9 k9", "[r1-3][9bok]", "r1-r2-r3 b9-o9-k9", "  Runs    r1 r2 [r3]\n  Groups  [b9] o9 k9"),
    ],
)
def test_two_melds(text):
    assert table_of(text) == "r1 r2 r3 / b9 o9 k9"


def test_a_hand_may_list_each_colours_numbers():
    assert hand_of("red 1 5 9, blue 2 2, black joker") == hand_of("r1 5 9 b2 2 j") == "r1 b2 b2 r5 r9 j"
    assert hand_of("r1-3-5 rb7-8") == "r1 r3 r5 b7 r7 b8 r8"


def test_a_table_is_split_where_the_way_cannot_matter():
    assert table_of("r1 r2 r3 r4 b4 o4 k4") in ("r1 r2 r3 r4 / b4 o4 k4", "r1 r2 r3 / b4 o4 r4 k4")
    assert table_of("r1 j r3 b9 o9 k9") == "r1 j=r2 r3 / b9 o9 k9"
    assert len(Position(remeld.rules("rummikub", joker_rule="free"), "r1 r2 r3 j b9 o9 k9").table) == 2
    assert table_of("r1 r2 b9 k9", remeld.rules("rummikub", min_run=2, min_group=2)) == "r1 r2 / b9 k9"


def test_a_table_is_not_split_where_that_would_guess_what_binds_a_joker():
    with pytest.raises(NotationError, match="write") as caught:
        table_of("AH 2H 3H JK 9C 9D 9S", CAROUSEL)
    assert "AH 2H 3H JK=4H / 9C 9D 9S" in str(caught.value)
    assert "JK=9H" in str(caught.value)


@pytest.mark.parametrize(
    "text", ["r1 r2 r3 r5 r6 r7 / b9 o9 k9", ["r1 r2 r3 r5 r6 r7"], "(r1 r2 r3) (r4 r5)", "r1 r2 b3"]
)
def test_what_is_given_as_one_meld_is_never_split_or_joined(text):
    with pytest.raises(IllegalMove, match="is not a meld"):
        table_of(text)


def test_a_proposed_table_is_never_split():
    with pytest.raises(IllegalMove, match="no gaps"):
        Position(RUMMIKUB, hand="r1-7").check("r1 r2 r3 r5 r6 r7")


@pytest.mark.parametrize(
    ("parts", "readings"),
    [
        ({"table": "Runs r1 r2 r3\nHand k1 k2 k3"}, ["Hand"]),
        ({"hand": "r1-r5"}, ["r1 r5", "r1..r5"]),
        ({"hand": "bk10 k3"}, ["black", "blue and black"]),
        ({"hand": "or10 kro5"}, ["orange and red"]),
        ({"hand": "r4 5 6 7b"}, ["before it or with what comes after"]),
        ({"hand": "r b 5 6"}, ["each with each"]),
        ({"hand": "k12-1"}, ["backwards"]),
        ({"hand": "r1 b1 o1 k1 g1"}, ["5 colours"]),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_readings(parts, readings):
    with pytest.raises(NotationError) as caught:
        Position(RUMMIKUB, **parts)
    assert all(reading in str(caught.value) for reading in readings)


@pytest.mark.parametrize("word", ["x5", "A5", "r14", "r45", "p5", "rr5", "rQ", "5", "red", "-r5", "r5b", "brown5"])
def test_an_unknown_word_is_named_with_the_colours(word):
    with pytest.raises(NotationError, match=rf'"{word}" is not a tile.*k \(black\).*--colours'):
        hand_of(f"k1 / {word}")


@pytest.mark.parametrize(
    ("hand", "written", "usual"),
    [
        ("R5 G5 B5 Y5", "b5 y5 r5 g5", "b5 o5 r5 k5"),
        ("red 5 green 5 blue 5 black 5", "b5 g5 r5 k5", "b5 o5 r5 k5"),
        ("g5 r5 y5 k5", "g5 y5 r5 k5", "b5 o5 r5 k5"),
        ("5Y 5R", "y5 r5", "o5 r5"),
        ("y5 r5", "o5 r5", "o5 r5"),
        ("b5 l5 r5", "l5 r5 b5", "b5 r5 k5"),
    ],
)
def test_another_set_of_colours_is_answered_in_its_own(hand, written, usual):
    read = Position(RUMMIKUB, hand=hand).hand
    assert (str(read), f"{read:tiles}") == (written, usual)


def test_green_takes_a_colour_that_no_part_of_the_position_has():
    position = Position(RUMMIKUB, ["g5 k5 r5", "b1 b2 b3"], iter(["g6", "g7", "g8"]))
    assert str(position.check("g5 k5 r5 / b1 b2 b3 / g6 g7 g8").cards) == "g6 g7 g8"
    assert f"{position.hand:tiles}" == "o6 o7 o8"


def test_a_wider_set_has_green_of_its_own():
    assert table_of("green 18-20 / 3 purple, green, black", SIX_COLOURS) == "g18 g19 g20 / p3 g3 k3"
    assert len(CardSet(hand_of("b1 y1 r1 k1 g1 p1", SIX_COLOURS)).distinct()) == 6


def test_a_plugins_wild_tiles_keep_their_places():
    twist = remeld.rules("twist")
    assert table_of("red 2 double 5; 3R 4R change 6B", twist) == "r2 double r5 / r3 r4 change b6"
    assert table_of("r2 double r5 k7 k8 k9", twist) == "r2 double r5 / k7 k8 k9"
    with pytest.raises(NotationError, match="one tile or two"):
        hand_of("double joker", twist)


@pytest.mark.parametrize("colours", ["r,b,h,o", "rbho", "r b h o", ["h", "o", "r", "b"]])
def test_own_colours(colours):
    position = Position(RUMMIKUB, "h1 h2 j", "10H r10 b10 h4", colours=colours)
    assert str(position.best_play(must_keep="h4").cards) == "b10 r10 h10"
    assert "Add h4 to h1 h2 j=h3" in position.hint().steps
    assert pickle.loads(pickle.dumps(position)) == position
    assert position.hand == CardSet("k10 r10 b10 k4")
    with pytest.raises(IllegalMove, match="h4 h10 is not a meld: a meld has at least 3 tiles"):
        position.check("h4 h10")


def test_own_colours_may_be_words_or_the_letters_of_cards():
    assert hand_of("A5 B5 5C JK d5", colours="A,B,C,D") == "B5 C5 D5 A5 j"
    assert hand_of("grün 1-2, Rot 3", colours="rot,grün,blau,gelb") == "grün1 grün2 rot3"


@pytest.mark.parametrize(
    "colours", ["r,b,h", "r,b,h,h", "r,b,j,o", "1,2,3,4", "", "r" * 999, 5, "a" * 40 + ",b,c," + "d" * 40]
)
def test_bad_colours_are_refused(colours):
    with pytest.raises(InputError, match="colours"):
        hand_of("r1", colours=colours)


@pytest.mark.parametrize("word", ["k5", "7S", "black 5"])
def test_a_colour_that_was_not_named_is_refused(word):
    with pytest.raises(NotationError, match="The colours are b, o, r, h"):
        hand_of(word, colours="r,b,h,o")


@pytest.mark.parametrize("hand", ["r5 h6 r7", "B5 C5 D5", "s1 s2", "y1 o1"])
def test_a_doubtful_letter_is_refused(hand):
    with pytest.raises(NotationError, match=r"could be.*--colours"):
        Position(RUMMIKUB, hand=hand)


def test_any_jumble_is_read_or_refused():
    pieces = [*"rbkgyohsJKQAj*1579 ,-/=+[]()♠é.\ufe0f🂫", "10", "13", "red", "joker", " of ", "..", "bk", "double"]
    chance, read = random.Random(1), 0
    for _ in range(20_000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 8)))
        for part in ("hand", "table"):
            try:
                position = Position(RUMMIKUB, **{part: text})
            except InputError:
                continue
            read += 1
            assert Position(RUMMIKUB, f"{position.table:tiles}", f"{position.hand:tiles}") == position
    assert read > 1000
