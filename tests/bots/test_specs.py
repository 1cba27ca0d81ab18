"""One table declares the built-in bots, and one reader takes their names and settings."""

import pickle

import pytest

import remeld
from helpers.engine import Client
from helpers.support import ROOT


def test_each_bot_of_the_table_moves_with_its_defaults_and_is_in_the_manual():
    view, manual = remeld.Game("rummikub", 2, seed=1).view(0), (ROOT / "docs" / "bots.md").read_text("utf-8")
    for row in Client()("bots"):
        defaults = {setting["name"]: setting["default"] for setting in row["settings"]}
        assert remeld.bot(row["name"], **defaults).choose(view) == remeld.bot(row["name"]).choose(view)
        assert [name for name in (row["name"], *defaults) if f"`{name}`" not in manual] == []


def test_the_levels_are_listed_as_specs():
    [ladder] = [row for row in Client()("bots") if row["levels"]]
    assert [level["spec"] for level in ladder["levels"]] == [str(remeld.bot("ladder", level=n)) for n in range(1, 9)]


@pytest.mark.parametrize(
    "spec", [" Ladder:Tidy=No:LEVEL=3 ", "ladder : level = 3 : tidy=false", "ladder:level=03:tidy=0"]
)
def test_a_spec_has_one_standard_spelling(spec):
    bot = pickle.loads(pickle.dumps(remeld.bot(spec)))
    assert str(bot) == str(remeld.bot("ladder", tidy=False, level=3)) == "ladder:level=3:tidy=false"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("ladder:level=0", "from 1 to 8"),
        ("ladder:level=9", "from 1 to 8"),
        ("ladder:level", "from 1 to 8"),
        ("ladder:level=2:level=3", "given twice"),
        ("ladder:levle=2", 'did you mean "level"'),
        ("club:level=2", "unknown option"),
        ("lader", 'did you mean "ladder"'),
        ("fair-hoarder:keep=aces", "one of all, pairs, jokers"),
        ("greedy:seed=-1", "0 or more"),
        ("\ud800", "unknown bot"),
    ],
)
def test_a_wrong_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(remeld.InputError, match=cause):
        remeld.bot(spec)
