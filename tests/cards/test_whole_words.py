"""A word is read whole or refused, in any of the languages, and tiles may be given as data."""

import json

import pytest

import remeld
from helpers.engine import Client
from remeld import Card, CardSet, Draft, Game, InputError, NotationError, Position

RUMMIKUB, CAROUSEL, TWIST = map(remeld.rules, ["rummikub", "carousel", "twist"])


def hand_of(given, rules=RUMMIKUB):
    return f"{Position(rules, hand=given).hand:{'tiles' if rules.tiles else 'cards'}}"


def table_of(given, rules=RUMMIKUB):
    return str(Position(rules, given).table)


@pytest.mark.parametrize(
    "joker",
    [
        *("joker-1", "joker_2", "Joker1", "JOKER#2", "joker:1", "joker-0", "joker-105", "wild-1", "JK2", "j1", "J0"),
        *("j-2", "J_1", "0", "00", "r0", "0k", "black-0", "0-joker", "joker-red", "RJ", "JB", "redjoker", "joker_b"),
        *("jolly", "comodín", "comodin", "百搭", "鬼牌"),
    ],
)
def test_a_joker_with_a_label_is_one_joker(joker):
    for around in ("blue-2 blue-3 {}", "{} b2 b3", "2b {} 3b", "blue 2, {}, blue 3", "b2 3 {}"):
        assert hand_of(around.format(joker)) == "b2 b3 j", around


@pytest.mark.parametrize("joker", ["Joker 1", "joker 0", "joker rouge", "schwarzer Joker"])
def test_a_label_may_stand_apart_between_commas(joker):
    assert hand_of(f"blue 2, blue 3, {joker}") == hand_of(f"{joker}, 2 blue, 3 blue") == "b2 b3 j"


@pytest.mark.parametrize(
    "joker",
    [
        *("j(b4)", "j[b4]", "j:b4", "J{4B}", "j<b4>", "j->b4", "j→b4", "j@b4", "j=(b4)", "joker(blue 4)", "*(b4)"),
        *("joker (blue 4)", "joker: blue 4", "b4(j)", "4blue (joker)", "[j=b4]", "j1=b4", "joker-2(blue-4)", "0(b4)"),
    ],
)
def test_a_joker_with_what_it_stands_for(joker):
    assert table_of(f"{joker} b2 b3 / r1 r2 r3") == table_of(f"b2 b3 {joker} r1 r2 r3") == "b2 b3 j=b4 / r1 r2 r3"
    assert hand_of(f"k9 {joker}") == "k9 j"


def test_a_joker_beside_a_marked_or_bracketed_tile_is_not_that_tile():
    assert table_of("r4 j [r6]") == table_of("[r4][j][r6]") == table_of("(r,4) j (r,6)") == "r4 j=r5 r6"
    assert table_of("r4 [j] r6") == table_of("(r4) (j) (r6)") == "r4 j=r5 r6"


@pytest.mark.parametrize(
    "word",
    [
        *("4blue*", "*b4", "b4j", "jb4", "j_b4", "joker-blue-4", "b4-j", "*r5*", "r5*2", "red-joker-1", "j5", "5j"),
        *("11rb", "rb11", "org4", "4org", "br4", "ro4", "gry4", "JM", "joker 1", "joker 0", "青5", "joker(1)"),
        *("red-5-1", "red-1-2", "red_5_2", "r5.1", "r5#2", "r5(2)", "r5-1", "r2-2", "red:5:1", "1-5-red"),
    ],
)
def test_a_word_with_two_readings_is_refused_with_them(word):
    with pytest.raises(NotationError, match=r"could be .* or .*--colours") as caught:
        hand_of(f"k8 k9 {word}")
    assert word[:2] in str(caught.value)


@pytest.mark.parametrize(
    "word", ["11ra", "r11a", "r11b", "red-5-a", "5-red-1", "17-red-5", "r5x2", "2xr5", "ylw4", "pnk4", "jokers", "JA"]
)
def test_a_word_with_a_part_left_over_is_refused(word):
    with pytest.raises(NotationError, match=word):
        hand_of(f"k8 k9 {word}")


@pytest.mark.parametrize("text", ["8♥ D♥", "8 ♥ D ♥", "8H DH", "8H R♥", "8H 0H", "8H hat", "JK as 7H", "7ch", "8H 9H*"])
def test_other_letters_for_cards_are_refused(text):
    with pytest.raises(NotationError):
        hand_of(text, CAROUSEL)


@pytest.mark.parametrize("text", ["JM", "JD", "joker-mirror", "mirror_joker", "joker double", "j(mirror)"])
def test_a_kind_of_joker_is_never_two_tiles_or_a_plain_joker(text):
    with pytest.raises(NotationError):
        hand_of(f"R7 R7 {text}", TWIST)


@pytest.mark.parametrize(
    "text",
    [
        *("r5 h6", "r5 6H", "5R 6S", "r5 6♥", "y5 o6", "gelb 5, orange 6", "5 jaune 6 orange", "黄5 橙6"),
        *("blu 5, azzurro 6", "b5 black 6", "g5 gelb 6", "b5 bl5 k5"),
    ],
)
def test_colours_that_could_be_one_or_two_are_refused(text):
    with pytest.raises(NotationError, match=r"could be.*--colours"):
        hand_of(text)


@pytest.mark.parametrize("text", ["r5 h6 r7", "y5 o6 y7", "b5 l6 b7"])
def test_a_doubt_is_refused_outside_a_position_too(text):
    with pytest.raises(NotationError, match="could be"):
        CardSet(text)


@pytest.mark.parametrize(
    "text",
    [
        "blauw 1, oranje 2, rode 3, zwarte vier",
        "1bleu 2 jaunes, trois rouge, 4 NOIRE",
        "blaue 1, Gelb 2, rot drei, schwarze 4",
        "1 blu, 2 giallo, tre rosso, 4 nera",
        "azul 1, amarilla 2, rojo tres, negro 4",
        "蓝1 橙2 红色3 黑四",
        "藍1、黃2、紅\uff13\uff0c黑色4",
        "蓝1橙2红3黑4",
    ],
)
def test_colours_in_other_languages(text):
    assert hand_of(text) == "b1 o2 r3 k4"


@pytest.mark.parametrize(
    "text",
    [
        "klaveren aas, ruitenboer, harten vrouw, schoppenheer, harten 7",
        "as de trèfle, valet de carreau, dame de cœur, roi de pique, sept de coeur",
        "As de TREFLE, J carreau, Q de coeur, K de pique, 7 de cœur",
        "Kreuz Ass, Karo Bube, Herzdame, Pik Ko\u0308nig, Herz 7",
        "asso di fiori, fante di quadri, donna di cuori, re di picche, sette di cuori",
        "as de tréboles, jota de diamantes, reina de corazones, rey de picas, 7 de corazon",
        "梅花A 方块J 红桃Q 黑桃K 红心7",
        "梅花A方塊J紅心Q黑桃K紅桃7",
    ],
)
def test_cards_in_other_languages(text):
    assert hand_of(text, CAROUSEL) == "AC 7H JD QH KS"


def test_a_word_of_two_languages_is_settled_by_its_neighbour():
    assert (hand_of("re 5"), hand_of("re di cuori", CAROUSEL), hand_of("as 2s", CAROUSEL)) == ("r5", "KH", "AS 2S")


def test_the_number_of_a_line_is_no_tile():
    assert table_of("1) 2 3 4 red\nSet 3: 4 5 6 blue") == "r2 r3 r4 / b4 b5 b6"


RUN = [
    [[4, "red"], [0, "joker"], [6, "red"]],
    [["red", 4], 0, ["r", 6.0]],
    ["r4", [0, "black"], {"colour": "rouge", "number": "6"}],
    [
        {"id": 17, "color": "RED", "number": 4},
        {"id": "r9", "joker": True},
        {"color": "red", "number": 6, "joker": False},
    ],
    [{"color": "red", "value": 4}, {"color": None, "value": None, "isJoker": True}, {"color": "r", "value": 6}],
    [{"color": "red", "number": 4}, {"color": "joker", "number": 1}, {"type": "number", "color": "red", "number": 6}],
    [{"color": "red", "number": 4}, {"color": "red", "number": 5, "is_joker": 1}, {"color": "red", "number": 6}],
    [{"color": "red", "number": 4}, {"color": "black", "number": 30, "joker": True}, {"color": "red", "number": 6}],
]


@pytest.mark.parametrize("run", RUN)
@pytest.mark.parametrize("form", [lambda value: value, json.dumps, repr, lambda value: json.dumps(value, indent=2)])
def test_tiles_as_pairs_and_objects(run, form):
    group = [[9, "blue"], [9, "orange"], [9, "black"]]
    assert hand_of(form(run)) == str(CardSet(form(run))) == "r4 r6 j"
    for table in ([run, group], [{"id": 1, "tiles": run}, group]):
        assert table_of(form(table)) == "r4 j=r5 r6 / b9 o9 k9"
    assert table_of(form(group + run)) == "b9 o9 k9 / r4 j=r5 r6"


def test_pairs_and_objects_go_wherever_cards_do():
    assert Card((7, "red")) == Card({"suit": "hearts", "rank": "7"}) == Card("r7")
    assert (7, "red") in CardSet([(7, "red"), Card("k1")])
    game = Game.from_cards("rummikub", [[(10, "red"), (11, "red"), (12, "red"), (1, "blue")], [(1, "black")]])
    draft = Draft(game)
    draft.arrange([[(10, "red"), (11, "red"), (12, "red")]])
    move = {"cards": [[number, "red"] for number in (10, 11, 12)]}
    assert remeld.json.read_action(move, game).play == draft.play()
    asked = {"variant": "rummikub", "table": [RUN[0]], "hand": [{"color": "red", "number": 7}]}
    assert Client()("solve", **asked)["cards"] == ["r7"]


@pytest.mark.parametrize(
    ("tile", "cause"),
    [
        ({"colr": "red", "number": 4}, "did you mean"),
        ({"color": "red", "number": 4, "count": 2}, "count"),
        ({"color": "red", "colour": "blue", "number": 4}, "one of"),
        ({"color": "red"}, "expected"),
        ({"color": "red", "number": 4, "joker": "no"}, "expected"),
        ({"color": "red blue", "number": 4}, "expected"),
        ({"color": "red", "number": 4.5}, "expected"),
        ({"color": "red", "number": 456}, "expected"),
        ({"type": "mirror", "joker": True}, "expected"),
        ([-4, "red"], "expected"),
        ([4, "pink"], "pink"),
        ([4, 1], "expected"),
    ],
)
def test_data_that_is_not_one_tile_is_refused(tile, cause):
    for given in ([[1, "blue"], tile], json.dumps([[1, "blue"], tile])):
        with pytest.raises(InputError, match=cause):
            hand_of(given)


def test_a_list_that_holds_itself_is_refused():
    tiles = []
    tiles.append(tiles)
    with pytest.raises(InputError):
        hand_of(tiles)
