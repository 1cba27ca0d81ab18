"""The known answers of the wider family, from the search and the command line. They check the oracle too."""

import json
from contextlib import suppress
from itertools import product

import pytest

import remeld
from helpers.family import places, rules_of, tiles
from helpers.support import DATA
from helpers.terminal import invoke, known_lines
from helpers.trials import FUZZ
from oracle import family
from oracle.family.known import VARIANTS, known_case
from oracle.family.sheet import number_of

LINES = known_lines("family")
STYLES = ["melds", "jokers", "openings", "sets", "twist"]
WEIGHTS = {"cards": lambda tile: 1, "points": lambda tile: number_of(tile) or 30}


def position_of(line):
    rules = remeld.rules(line["variant"], line.get("players"), **line.get("options", {}))
    return remeld.Position(rules, line["table"], line["hand"], opened=line.get("opened", True))


@pytest.mark.parametrize("goal", WEIGHTS)
@pytest.mark.parametrize("style", STYLES)
def test_best_play_gives_the_known_answer_with_a_legal_play(style, goal):
    lines = [line for line in LINES if line["style"] == style]
    assert len(lines) == 120
    for line in lines:
        position = position_of(line)
        play = position.best_play(goal)
        assert position.can_play() == (play is not None) == (line["most_cards"] > 0), line["id"]
        if play is not None:
            assert sum(map(WEIGHTS[goal], tiles(play.cards))) == line[f"most_{goal}"], line["id"]
            assert position.check(play) == play, line["id"]
            assert not family.breaches(known_case(line, places(position.table)), places(play.table), ()), line["id"]


@pytest.mark.parametrize("goal", WEIGHTS)
def test_a_batch_is_answered_in_tiles_with_tables_that_the_judge_accepts(goal):
    done = invoke(
        "solve",
        "--batch",
        DATA / "positions" / "family.jsonl",
        "--goal",
        goal,
        "--ignore-keys",
        "style,most_cards,most_points",
    )
    for line, answer in zip(LINES, map(json.loads, done.stdout.splitlines()), strict=True):
        assert (answer["id"], sum(map(WEIGHTS[goal], answer["cards"]))) == (line["id"], line[f"most_{goal}"])
        if answer["cards"]:
            play = position_of(line).check(answer["table"])
            assert tiles(play.cards) == tuple(sorted(answer["cards"])), line["id"]
            assert places(play.table) == tuple(map(family.read, answer["table"])), line["id"]


@pytest.mark.parametrize("style", STYLES)
def test_the_oracle_gives_the_known_answers(style):
    checked = 0
    for line in [line for line in LINES if line["style"] == style][::24]:
        with suppress(family.TooLarge):
            case = known_case(line, places(position_of(line).table))
            weights = {tile: WEIGHTS["points"](tile) for tile in case.hand}
            assert (family.best(case, family.BruteForce(case).melds(), weights) or 0) == line["most_points"], line["id"]
            checked += 1
    assert checked >= 2


def is_read_as_a_meld(text, rules):
    try:
        return f"{remeld.Meld(text, rules):tiles}".split() == text.split()
    except remeld.IllegalMove:
        return False


@pytest.mark.parametrize(
    ("text", "is_meld"),
    [
        *((text, True) for text in ("r2 double r5", "b3 r3 double", "r3 r4 change b6", "r3 r4 change", "b7 mirror b7")),
        *((text, True) for text in ("r2 r3 mirror r3 r2", "r3 b3 mirror b3 j=r3", "r3 change change r6")),
        *((text, True) for text in ("r3 r2 mirror r2 r3", "double mirror r5 r4", "r1 change mirror change r1")),
        *((text, False) for text in ("r2 double", "b3 r3 k3 double", "r3 change r5", "r3 b3 change", "r11 r12 double")),
        *((text, False) for text in ("r1 change mirror j=r2 r1", "b7 mirror b7 mirror b7", "r2 r3 mirror r2 r3")),
    ],
)
def test_the_examples_of_twist(text, is_meld):
    assert family.is_meld(VARIANTS["twist"], family.read(text)) == is_meld
    assert is_read_as_a_meld(text, remeld.rules("twist")) == is_meld


def test_every_short_row_of_twist_s_tiles_is_judged_as_its_rule_sheet_says():
    sheet = family.Sheet(suits=3, ranks=4, wilds=VARIANTS["twist"].wilds, twist=True)
    rules, words = rules_of(sheet), ["r1", "r2", "b2", "r4", "double", "change", "mirror"]
    longer = [row for four in product(words, repeat=4) for row in (four, (*four[:2], "mirror", *four[2:]))]
    rows = [*product(words, repeat=2), *product(words, repeat=3), *longer[:: max(1, round(11 / FUZZ))]]
    for text in (" ".join(row) for row in rows if not set(row).isdisjoint(sheet.specials)):
        assert is_read_as_a_meld(text, rules) == family.is_meld(sheet, family.read(text)), text
