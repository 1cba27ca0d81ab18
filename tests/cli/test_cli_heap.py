"""Heaps, ties and arrangements on the command line and in the engine."""

import json

import pytest

import remeld
from helpers.terminal import invoke, known_lines
from remeld.engine import Engine

BROKEN = {"variant": "rummikub", "table": "r5 / r6 r7", "hand": "r4"}


def batch(lines, *flags, status=0):
    typed = "".join(f"{json.dumps(line)}\n" for line in lines)
    flags = *flags, "--ignore-keys", "style,most_cards,most_points"
    return list(
        map(json.loads, invoke("solve", "--batch", "-", *flags, typed=typed, status=status).stdout.splitlines())
    )


@pytest.mark.parametrize(
    ("given", "cards", "table", "heap"),
    [
        ({"heap": "r5 r6 r7", "hand": "r4 r8"}, "r4 r8", ["r4 r5 r6 r7 r8"], []),
        ({"table": "b1 b2 b3", "heap": "k1,k2", "hand": "k3 b4"}, "k3 b4", ["b1 b2 b3 b4", "k1 k2 k3"], []),
        ({"heap": "r7 r5 r6", "hand": "k1"}, "", ["r5 r6 r7"], []),
        ({"table": "b1 b2 b3", "heap": "k9", "hand": "b4"}, "", ["b1 b2 b3"], ["k9"]),
        ({"hand": "r1 r2 r13 b13 j"}, "b13 r13 j", None, None),
    ],
)
def test_one_position_has_one_answer_everywhere(given, cards, table, heap):
    flags = [word for key, value in given.items() for word in (f"--{key}", value)]
    answer, line = json.loads(invoke("solve", "rummikub", *flags, "--json").stdout), {"variant": "rummikub", **given}
    assert (answer["cards"], answer.get("heap")) == (cards.split(), heap)
    assert table in (None, answer["table"])
    assert [answer] == batch([line]) == [Engine().call("solve", line)]


def test_an_invalid_meld_points_to_the_heap():
    assert "--heap" in invoke("solve", "rummikub", "--table", BROKEN["table"], "--hand", "r4", status=2).stderr
    assert '"heap"' in batch([BROKEN], status=2)[0]["error"]


def test_a_heap_that_cannot_be_melded_is_explained():
    shown = invoke("solve", "rummikub", "--heap", "r5 r6 r7 k9", "--hand", "r4").stdout
    assert "No play." in shown
    assert "It would without k9." in shown


def test_a_free_joker_may_lie_in_a_heap():
    assert invoke("solve", "rummikub", "--heap", "r8 r9 j", "--hand", "r6").stderr == ""


def test_a_batch_breaks_ties_by_points_and_tidies_small_tables_or_all():
    lines, untidy = [line for line in known_lines("eager") if line["variant"] == "rummikub"], 0
    for line, usual, full in zip(lines, batch(lines), batch(lines, "--ties", "all"), strict=True):
        rules = remeld.rules("rummikub")
        hint = remeld.Position(rules, line["table"], line["hand"], opened=line.get("opened")).solve()
        assert full["table"] == ([str(meld) for meld in hint.play.table] if hint else full["table"])
        assert (len(usual["cards"]), rules.points(usual["cards"])) == (line["most_cards"], rules.points(full["cards"]))
        assert usual == full or len(line["table"]) > 6
        untidy += usual != full
    assert untidy


def arranged(*words):
    return json.loads(invoke("arrange", "rummikub", *words, "--json").stdout)


def test_arrange_names_the_fewest_tiles_to_take_away():
    assert arranged("r1 r2 r3 r5 k9") == {"melds": False, "table": ["r1 r2 r3"], "remove": ["r5", "k9"]}
    assert arranged("r3", "r2", "r1") == {"melds": True, "table": ["r1 r2 r3"], "remove": []}
    assert "Take away 2 tiles: r5 k9" in invoke("arrange", "rummikub", "r1 r2 r3 r5 k9", "--all").stdout
    assert arranged("r1 r2", "--all").items() >= {"count": 0, "exact": True, "arrangements": []}.items()


def test_arrange_lists_some_and_counts_all():
    run = " ".join(f"r{number}" for number in range(1, 10))
    whole, some = arranged(run, "--all"), arranged(run, "--all", "--limit", 2)
    assert (whole["count"], len(whole["arrangements"]), whole["exact"]) == (6, 6, True)
    assert some == whole | {"arrangements": whole["arrangements"][:2]}
    assert some == Engine().call("arrange", {"variant": "rummikub", "cards": run, "limit": 2})
    assert invoke("arrange", "rummikub", run, "--count").stdout == "6 arrangements.\n"


def test_a_count_that_is_cut_short_says_so():
    words = f"{remeld.rules('rummikub').cards:tiles}", "--limit", 3, "--budget", 50_000
    assert arranged(*words).items() >= {"count": 4, "exact": False}.items()
    assert invoke("arrange", "rummikub", *words).stdout.startswith("At least 4 arrangements.")


@pytest.mark.parametrize(("cards", "cause"), [("", "give the"), ("r1 r1 r1", "too many copies of r1"), ("r1 zz", "zz")])
def test_arrange_refuses_bad_cards(cards, cause):
    assert cause in invoke("arrange", "rummikub", cards, status=2).stderr


def test_the_engine_s_bots_break_no_more_melds_than_a_hint():
    engine, plays = Engine(), 0
    status, game = engine.call("create", {"variant": "rummikub", "seed": 2}), remeld.Game("rummikub", seed=2)
    while not status["is_over"]:
        position, made = game.view(game.seat).position, engine.call("bot_move", {"game": status["game"]})
        game.apply(action := remeld.json.read_action(made["move"], game))
        status = made["status"]
        if action.play:
            plays += 1
            assert position.hint(action.play).play == action.play
    assert plays > 10
