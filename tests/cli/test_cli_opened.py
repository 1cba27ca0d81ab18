"""Nobody has opened on an empty table, wherever a position is typed."""

import json
import os
import sys

import click.core
import pytest

import remeld
from helpers.terminal import invoke
from remeld.cli import main
from remeld.engine import Engine

HAND = "r1 r2 r3 k9"
CASES = [
    ({}, []),
    ({"loose": "k1"}, []),
    ({"opened": True}, ["r1", "r2", "r3"]),
    ({"table": "b5 b6 b7"}, ["r1", "r2", "r3"]),
    ({"heap": "b5 b6 b7"}, ["r1", "r2", "r3"]),
    ({"table": "b5 b6 b7", "opened": False}, []),
]


def flags(parts):
    opened = [] if "opened" not in parts else ["--opened" if parts["opened"] else "--unopened"]
    return [*opened, "--hand", HAND, *(f"--{name}={cards}" for name, cards in parts.items() if name != "opened")]


@pytest.mark.parametrize(("parts", "laid"), CASES)
def test_every_way_of_asking_has_the_same_default(parts, laid, tmp_path):
    line = {"variant": "rummikub", "hand": HAND, **parts}
    assert remeld.Position(remeld.rules("rummikub"), hand=HAND, **parts).opened == bool(laid)
    assert Engine().call("solve", line)["cards"] == laid
    assert json.loads(invoke("solve", "rummikub", *flags(parts), "--json").stdout)["cards"] == laid
    assert json.loads(invoke("solve", "--batch", "-", typed=json.dumps(line)).stdout)["cards"] == laid
    followed = invoke("assist", "rummikub", *flags(parts), "--save", tmp_path / "game.json", "--json", typed="")
    assert json.loads(followed.stdout)["advice"]["cards"] == laid
    advice = invoke("advise", "rummikub", *flags(parts), "--others", "9", "--samples", 2, "--json")
    assert any("cards" in one["move"] for one in json.loads(advice.stdout)["moves"]) == bool(laid)


def test_the_other_seats_have_not_opened_on_an_empty_table_either():
    rules = remeld.rules("rummikub", players=3)
    assert remeld.typed_view(remeld.Position(rules, hand=HAND), [9, 9]).opened == (False, False, False)
    assert remeld.typed_view(remeld.Position(rules, "b5 b6 b7", HAND), [9, 9]).opened == (True, True, True)


def test_a_star_is_a_joker_on_windows_too(monkeypatch, tmp_path, capsys):
    (tmp_path / "k9").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", type("Windows", (), {**vars(os), "name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["remeld", "arrange", "rummikub", "r5", "*", "r7", "--json"])
    with pytest.raises(SystemExit):
        main()
    assert json.loads(capsys.readouterr().out)["melds"]
