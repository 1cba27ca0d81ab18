"""`remeld solve` for one position."""

import json

import pytest

import remeld
from helpers.terminal import hard_line, invoke, rest_of, spawn, without_escapes
from remeld.cli._screen import additions

pytestmark = pytest.mark.lowest
CAROUSEL = ("solve", "carousel", "--table", "8H 9H JK=TH / 2C 2D 2S", "--hand", "7H TC TS 4D")
SHOWN = """\
Before
  Runs    8H 9H JK=TH
  Groups  2C 2D 2S
  Hand    [TC]  4D  [7H]  [TS]

Lay 3 cards (27 points off the hand): 7H TC TS
  1. Take 8H 9H from 8H 9H JK=TH; make 7H 8H 9H
  2. Take JK from 8H 9H JK=TH; make TC TS JK=TH

After
  Runs    [7H] 8H 9H
  Groups  2C 2D 2S / [TC] [TS] JK=TH
  Hand    4D
"""


def solved(*arguments):
    return json.loads(invoke("solve", *arguments, "--json").stdout)


def test_it_shows_before_the_steps_and_after():
    assert invoke(*CAROUSEL).stdout == SHOWN


def test_it_shows_the_arrangement_that_breaks_no_meld():
    shown = invoke("solve", "machiavelli", "--table", "AS 2S 3S / AH 2H 3H / AC 2C 3C", "--hand", "4S 4H 4C").stdout
    assert "Take" not in shown
    assert all(meld in shown.partition("After")[2] for meld in ("AS 2S 3S", "AH 2H 3H", "AC 2C 3C"))


def test_json_is_the_batch_object():
    answer = solved("carousel", "--table", "8H 9H JK=TH", "--hand", "7H TC TS")
    assert answer == {"id": None, "cards": ["7H", "TC", "TS"], "table": ["7H 8H 9H", "TC TS JK=TH"], "loose": []}


def test_no_play_is_an_answer():
    position = ("tahiti", "--table", "8H 9H TH", "--hand", "2C", "--loose", "5S")
    assert solved(*position) == {"id": None, "cards": [], "table": ["8H 9H TH"], "loose": ["5S"]}
    assert invoke("solve", *position).stdout.endswith("No play.\n")


@pytest.mark.parametrize(
    ("table", "hand"),
    [("8h 9h *", "7h,10c;10s"), ("[8♥ 9♥ joker]", "7♡ 10♣️ T♤"), ("H8, H9, jk", "(H7) (C10) (S10)")],
)
def test_cards_as_people_type_them(table, hand):
    assert solved("carousel", "--table", table, "--hand", hand)["table"] == ["7H 8H 9H", "TC TS JK=TH"]


def test_repeated_flags_add_up():
    answer = solved("machiavelli", "--table", "2C 3C 4C", "--table", "9D 9H 9S", "--hand", "5C", "--hand", "9C")
    assert answer["cards"] == ["5C", "9C"]


def test_a_game_of_tiles_answers_in_tiles():
    tiles = ("rummikub", "--table", "r3 r4 r5", "--hand", "R6 k13")
    assert solved(*tiles)["table"] == ["r3 r4 r5 r6"]
    assert "r3 r4 r5 [r6]" in invoke("solve", *tiles).stdout
    assert "r3 r4 r5 [r6]" in invoke("solve", "rummikub", "--table", "3H 4H 5H", "--hand", "6H").stdout


@pytest.mark.parametrize(
    ("flags", "cards"),
    [
        ([], "2C 3C 4C 5C KD KH KS"),
        (["--most", 4], "2C 3C 4C 5C"),
        (["--most", 4, "--goal", "points"], "KD KH KS"),
        (["--most", 4, "--must-lay", "kd"], "KD KH KS"),
        (["--must-keep", "2c kh"], "3C 4C 5C"),
        (["--fewest", 8], ""),
        (["-o", "max_play=4"], "2C 3C 4C 5C"),
        (["--unopened", "--most", 4], "KD KH KS"),
    ],
)
def test_goals_and_constraints(flags, cards):
    laid = solved("rummikub", "--hand", "2C 3C 4C 5C KD KH KS 9D", "--opened", *flags)["cards"]
    assert laid == f"{remeld.CardSet(cards):tiles}".split()


def test_two_packs_unless_told_otherwise():
    assert len(solved("carousel", "--hand", "7H 7H 8H 8H 9H 9H")["cards"]) == 6
    assert "7H" in invoke("solve", "carousel", "--players", 2, "--hand", "7H 7H", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["carousel", "--hand", "7X"], "7X"),
        (["carousel", "--hand", "7H 7H 7H"], "7H"),
        (["carousel", "--hand", "7H", "--table", "2C 3C 5C"], "2C 3C 5C is not a meld"),
        (["carousel", "--hand", "7H", "--table", "2C 2D JK"], "JK=2H"),
        (["carosel", "--hand", "7H"], "did you mean 'carousel'"),
        (["carousel", "--hand", "7H", "-o", "jokrs=1"], 'did you mean "jokers"'),
        (["carousel", "--hand", "7H", "--players", 9], "2 to 5 players"),
        (["carousel", "--hand", "7H", "--goal", "fun"], "fun"),
        (["carousel"], "--hand"),
        (["--hand", "7H"], "name a variant"),
        (["--batch", "-", "--hand", "7H", "--most", 0], "--hand, --most"),
        (["--batch", "no such file"], "no such file"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    done = invoke("solve", *arguments, "--json", status=2)
    assert cause in done.stderr
    assert done.stdout == ""


def test_a_spent_budget_is_never_no_play():
    hard = hard_line()
    arguments = ("solve", hard["variant"], "--table", " / ".join(hard["table"]), "--hand", hard["hand"])
    done = invoke(*arguments, "--budget", 1, status=2)
    assert "budget" in done.stderr
    assert "No play" not in done.stdout
    answer = json.loads(invoke(*arguments, "--budget", 1, "--json", status=2).stdout)
    assert "budget" in answer["error"]
    assert "cards" not in answer


def test_a_hint_that_ran_out_of_budget_says_so():
    arguments = ("solve", "machiavelli", "--table", "3H 4H 5H 6H / 7C 7D 7S", "--hand", "6C 6S")
    assert "breaks fewer melds" in invoke(*arguments, "--budget", 4).stdout
    assert "breaks fewer melds" not in invoke(*arguments).stdout


def test_the_goal_is_read_in_either_case():
    assert invoke(*CAROUSEL, "--goal", "Points").stdout == invoke(*CAROUSEL, "--goal", "points").stdout


def test_of_two_copies_the_laid_one_is_marked():
    before, after = remeld.Table("5H 6H 7H 8H"), remeld.Table("7C 7H 7S / 5H 6H 7H 8H")
    assert additions(before, after) == [remeld.CardSet("7C 7H 7S"), remeld.CardSet()]


def test_a_loose_card_is_not_marked_as_laid():
    assert "2C 3C [4C]" in invoke("solve", "tahiti", "--loose", "2C 3C", "--hand", "4C").stdout


def test_a_wide_table_wraps_between_melds():
    melds = [f"{rank}C {rank}D {rank}H {rank}S" for rank in "A23456789TJQK"]
    shown = invoke("solve", "machiavelli", "--table", " / ".join(melds), "--hand", "").stdout
    assert all(meld in shown for meld in melds)
    assert max(map(len, shown.splitlines())) < 80


def test_a_terminal_gets_a_colour_for_each_suit():
    shown = rest_of(spawn(*CAROUSEL))
    assert without_escapes(shown) == SHOWN
    assert len({shown.partition(f"m{card}")[0].rpartition("\x1b")[2] for card in ("2C", "2D", "8H", "2S")}) == 4


def test_no_color_and_an_ascii_terminal_keep_the_marks():
    assert rest_of(spawn(*CAROUSEL, NO_COLOR="1", PYTHONIOENCODING="ascii")).replace("\r", "") == SHOWN
    child = spawn("solve", "carousel", "--hand", "7♥ é", PYTHONIOENCODING="ascii")
    assert "is not a card" in rest_of(child)
    assert child.exitstatus == 2
