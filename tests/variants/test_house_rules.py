"""A TOML file of house rules stands wherever a variant's name does."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import remeld
from helpers.authoring import variant
from helpers.support import DATA, finish, run
from remeld.plugin import Option

FILE = DATA / "formats" / "house-rules-1.toml"
TEXT = FILE.read_text()


def expected():
    return remeld.rules("rummikub", 3, jokers=4, ace="either", opening_points=25, match_target=300)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp1250", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline, tmp_path):
    path = tmp_path / "Küche.TOML.txt"
    path.write_bytes(f"# Oma's Küche\n{TEXT}".replace("\n", newline).encode(encoding))
    assert remeld.rules(str(path)) == expected()


@pytest.mark.parametrize(("motto", "encoding"), [("7♥", "utf-8"), ("♥♦♣♠♥♦♣♠", "utf-16-le"), ("Küche €", "cp1252")])
def test_text_keeps_its_letters(motto, encoding, tmp_path):
    own = variant(options=lambda self: [Option("motto", "", "")])
    (tmp_path / "ours.toml").write_bytes(f'base = "{own}"\n[options]\nmotto = "{motto}"'.encode(encoding))
    assert remeld.rules(tmp_path / "ours.toml").options["motto"] == motto


def test_the_caller_overrides_the_file():
    rules = remeld.rules(FILE, players=2, jokers=1, match_deals=2)
    assert (rules.players, rules.deck.jokers, rules.opening.points) == (2, 1, 25)
    assert (rules.match.deals, rules.match.target) == (2, None)
    with pytest.raises(remeld.RulesError, match=r"^the option jokers"):
        remeld.rules(FILE, jokers=9)


def test_a_save_opens_without_the_file(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(TEXT)
    game = finish(remeld.Game(path, seed=1))
    path.unlink()
    assert remeld.Game.from_json(game.to_json()).rules == expected()


def test_every_command_takes_a_file():
    assert run("rules", FILE, "--json").stdout.strip() == expected().to_json()
    solved = run("solve", FILE, "--table", "", "--hand", "r7 r8 r9 r10", "--unopened", "-o", "max-play=3", "--json")
    assert json.loads(solved.stdout)["cards"] == ["r8", "r9", "r10"]
    assert len(json.loads(run("simulate", FILE, "--deals", 5, "--json").stdout)["wins"]) == 3
    assert "with 3 players" in run("check-variant", FILE, "--deals", 1).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "must name its base variant"),
        ('bsae = "zap"', "unknown key 'bsae'; did you mean 'base'?"),
        ("base = zap\n[options]", "in 'base = zap'. Write text in"),
        ('base =\xa0"zap"', "no-break space"),
        ('base = "zap"\nplayers =', "in 'players ='"),
        ('base = "zpa"', "unknown variant 'zpa'"),
        ('base = "other.toml"', "unknown variant 'other.toml'"),
        ('base = "zap"\njokers = 2', "Options go under [options]"),
        ('base = "zap"\noptions = 2', "options must be a table"),
        ('base = "zap"\nplayers = 9', "2 to 5 players, not 9"),
        ('base = "zap"\nplayers = "two"', "not 'two'"),
        ('base = "zap"\n[options]\njoker = 2', 'unknown option "joker"; did you mean "jokers"?'),
        ('base = "zap"\n[options]\njokers = "2"', 'jokers must be a whole number from 0 to 6, not "2"'),
        ('base = "zap"\n[options]\nace = 1979-05-27', "ace must be one of"),
        ('base = "zap"\n[options]\nhand_size = 90', "hand_size 90"),
        ('base = "zap"\n[options]\nace = low', "line 3"),
        ('format = 2\nbase = "zap"', "format 2"),
        ('format = "1"\nbase = "zap"', "format must be a whole number"),
        pytest.param("players = " + "9" * 5000, "not valid TOML", id="huge"),
        pytest.param("base = " + "[" * 20_000, "nested too deeply", id="deep"),
        pytest.param("#" * 70_000, "too large", id="large"),
    ],
)
def test_a_wrong_key_or_value_is_named_with_the_file(text, words, tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(text, "utf-8")
    with pytest.raises(remeld.RulesError, match=rf"ours\.toml.*{re.escape(words)}"):
        remeld.rules(path)


@pytest.mark.parametrize(("name", "words"), [("absent.toml", "cannot read"), ("mine.py", "--plugin")])
def test_what_is_no_house_rules_is_refused(name, words):
    with pytest.raises(remeld.RulesError, match=words):
        remeld.rules(name)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.integers(0, len(TEXT)), st.integers(0, 6), st.text('[]{}=".,\n\\-+019aefnrtu', max_size=6))
def test_a_mutated_file_gives_rules_or_an_error_that_names_it(tmp_path_factory, start, length, patch):
    path = tmp_path_factory.getbasetemp() / "mutated.toml"
    path.write_text(TEXT[:start] + patch + TEXT[start + length :])
    try:
        outcome = remeld.rules(path).variant
    except remeld.RulesError as error:
        outcome = str(error)
    assert outcome == "rummikub" or outcome.startswith(str(path))


def test_the_ending_that_notepad_adds_is_pointed_out(tmp_path):
    (tmp_path / "kitchen.toml.txt").write_text('base = "zap"')
    with pytest.raises(remeld.RulesError, match=r"did you mean .*kitchen\.toml\.txt"):
        remeld.rules(tmp_path / "kitchen.toml")


@pytest.mark.parametrize("part", ["a", " a ", '"a.\\"b"', "'a'"])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_of_thousands_of_parts_is_refused(part, form, tmp_path):
    key = ".".join([part] * (60_000 // (len(part) + 1)))
    (tmp_path / "long.toml").write_text(f'base = "zap"\n{form.format(key)}\n')
    with pytest.raises(remeld.RulesError, match="a key may have at most 100 parts"):
        remeld.rules(tmp_path / "long.toml")
