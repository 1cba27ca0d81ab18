"""Positions as people type them, and batch files as their tools save them."""

import json

import pytest

from helpers.engine import Client
from helpers.terminal import invoke, known_lines

RUN = {"id": 1, "variant": "rummikub", "table": ["r3 r4 r5"], "hand": "r6 k1"}
LAID = {"id": 1, "cards": ["r6"], "table": ["r3 r4 r5 r6"], "loose": []}


def batch(text, *flags, status=0):
    done = invoke("solve", "--batch", "-", *flags, typed=text, status=status)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.splitlines()


def lines(*objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


@pytest.mark.parametrize("case", [*known_lines("typed"), *known_lines("typed-more")], ids=lambda case: case["id"])
def test_a_typed_position(case):
    flags = "--table", case["table"], "--hand", case["hand"], "--json", *case.get("flags", ())
    cause = case.get("says") or case.get("refused") or case.get("or_says")
    done = invoke("solve", case["variant"], *flags, status=2 if cause else 0)
    if cause:
        assert cause in done.stderr
    else:
        laid = json.loads(done.stdout)["cards"]
        assert (len(laid), done.stderr) == (case["lays"], "")
        assert "shows" not in case or case["shows"] in laid


@pytest.mark.parametrize("flags", [("--hand", "r6 r7 b9 k9 j"), ("--hand", "h1 h2 h3 r6", "--colours", "r,b,h,o")])
def test_the_screen_can_be_pasted_back(flags):
    shown = invoke("solve", "rummikub", "--table", "r3 r4 r5 / 7bor", *flags).stdout
    *table, _ = shown.split("After\n")[1].splitlines()
    again = invoke("solve", "rummikub", "--table", "\n".join(table), *flags[2:], "--hand", "o13").stdout
    assert "[" in "".join(table)
    assert "\n".join(table).replace("[", "").replace("]", "") in again


def test_arrange_answers_in_a_users_colours():
    shown = invoke("arrange", "rummikub", "h1 h2 h3 s9", "--colours", "r,b,h,s").stdout
    assert "Take away 1 tile: s9" in shown
    assert "h1 h2 h3" in shown
    assert "--colours" in invoke("arrange", "rummikub", "r5 h6 r7", status=2).stderr


def test_the_engine_takes_colours():
    call, asked = Client(), {"variant": "rummikub", "hand": "r10 b10 h10"}
    for method in ("solve", "hint", "read"):
        error = call.error(method, **asked)
        assert '"colours"' in error["data"]["advice"]
        assert "--colours" not in error["message"]
        own = call(method, **asked, colours="r,b,h,o")
        assert own.get("cards", own.get("hand")) == ["b10", "r10", "h10"]
    assert call("hint", **asked, colours="r,b,h,o", cards="h10 r10 b10")["instructions"][0]["meld"] == "b10 r10 h10"


def test_a_batch_takes_colours():
    asked = {"variant": "rummikub", "hand": "r10 b10 h10"}
    answers, said = batch(lines(asked | {"colours": ["r", "b", "h", "o"]}))
    assert (answers[0]["cards"], said) == (["b10", "r10", "h10"], [])
    assert batch(lines(asked), "--colours", "rbho") == (answers, [])


@pytest.mark.parametrize(
    "text",
    [
        lines({key.title(): value for key, value in RUN.items()}),
        lines(RUN | {"players": "2", "opened": "True", "options": {"packs": "2", "groups": "false"}}),
        lines(RUN | {"players": "2.0", "opened": 1, "loose": "", "options": ""}),
        lines(RUN | {"players": float("nan"), "loose": float("nan")}),
        json.dumps([RUN]),
        "\ufeff" + json.dumps([RUN], indent=2).replace("\n", "\r\n"),
        json.dumps(RUN, indent=2),
    ],
)
def test_a_batch_as_other_programs_write_it(text):
    assert batch(text) == ([LAID], [])


def test_an_array_may_be_longer_than_a_line_and_have_a_bad_item():
    answers, _ = batch(json.dumps([RUN | {"id": "x" * 4000}] * 300 + [{"ID": 7}, RUN]), status=2)
    assert (len(answers), answers[-1], answers[-2]["id"]) == (302, LAID, 7)
    assert answers[-2]["error"].startswith("line 301")


def test_an_empty_array_has_no_answers():
    assert batch("[\n]") == ([], [])
