"""A user's variant, as the file that `remeld bundle` writes, plays without Python just as it does with it."""

import itertools
import json
import random
import re
from functools import partial

import pytest

import remeld
from helpers.authoring import hook, sample, variant, written
from helpers.c import CClient
from helpers.engine import Client
from helpers.support import DATA, ROOT
from helpers.terminal import invoke
from remeld._engine import tabulation
from remeld._engine.bundle import bundle
from remeld.plugin import Deck, Limits, MatchRule, MeldKind, Opening, Option, Place

COOKBOOK = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = re.findall(r'return Variant\("([\w-]+)"', COOKBOOK)
NEED_PYTHON = {"going-rummy": "remeld_score_deal", "traveller": "remeld_next_starter", "okey": "remeld_actions"}


@pytest.fixture(autouse=True)
def few_deals(monkeypatch):
    monkeypatch.setattr(tabulation, "DEALS", 6)


def loaded(*variants):
    call = CClient()
    call("load_variants", **json.loads(bundle([*map(str, variants)])[0]))
    return call


def portable(call, name):
    return {
        one["name"]: one["portable"] for about in call("variants") if about["name"] == name for one in about["options"]
    }


def assert_plays_alike(in_c, name, in_python=None, moves=60, **setup):
    """The same moves, words and saves, and each goes on from the other's save."""
    python, setup = Client(), {"players": 2, **setup, "seed": 5, "match": True}
    game = in_c("create", variant=name, **setup)["game"]
    python("create", **{"variant": name, **setup, **(in_python or {})})
    for number in range(moves):
        ours, theirs = in_c("bot_move", game=game, tidy=False), python("bot_move", game=1, tidy=False)
        assert (ours["move"], ours["status"] | {"game": 1}) == (theirs["move"], theirs["status"])
        if ours["status"]["is_over"]:
            break
        if number == 3:
            game = in_c("load", save=python("save", game=1))["game"]
    save = in_c("save", game=game)
    assert save == python("save", game=1)
    assert json.loads(remeld.Match.from_json(json.dumps(save)).to_json()) == save
    for method, more in [("describe_game", {}), ("narrate", {"seat": 0, "whole_match": True}), ("standing", {})]:
        assert in_c(method, game=game, **more) == python(method, game=1, **more)
    return ours["status"]


def test_the_cookbooks_recipes_ship_or_name_their_hook():
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", COOKBOOK, re.MULTILINE | re.DOTALL):
        exec(code, names)
    assert len(RECIPES) > 10
    for name in RECIPES:
        if name in NEED_PYTHON:
            with pytest.raises(remeld.RulesError, match=f"{name} cannot be bundled.*{NEED_PYTHON[name]}"):
                bundle([name])
        else:
            assert_plays_alike(loaded(name), name, moves=8)


@pytest.mark.parametrize("stem", sorted({path.stem for path in (DATA / "plugins").glob("*.py")} - {"partial"}))
def test_a_sample_plugin_ships_or_names_its_hook(stem):
    name = sample(stem)
    hooks = re.findall(r"def (remeld_\w+)", (DATA / "plugins" / f"{stem}.py").read_text(encoding="utf-8"))
    if needed := re.findall(r"remeld_(?:veto|score_\w+|on_event|perform|after_deal|drop_outs)", " ".join(hooks)):
        with pytest.raises(remeld.RulesError, match=needed[0]):
            bundle([name])
    else:
        assert_plays_alike(loaded(name), name, moves=12, players=remeld.rules(name).players)


@pytest.fixture
def by_deal():
    options = [Option("step", 1, "", low=1, high=3), Option("open", False, ""), Option("motto", "", "")]
    return variant(
        "rummikub",
        options=lambda self: [*options, Option("face_up", 0, "", field="deck.loose")],
        deck=lambda self, deal, options: Deck(hand_size=3 + deal * options["step"], ranks=5),
        opening=lambda self, deal, options: Opening(points=deal * options["open"]),
        card_points=lambda self, card, deal: card.rank + deal,
        match=lambda self: MatchRule(deals=3),
    )


@pytest.mark.parametrize("options", [{}, {"step": 3, "open": True, "face_up": 2}, {"hand_size": 3}, {"jokers": 1}])
def test_rules_that_change_by_deal_and_options_that_hooks_read(by_deal, options, monkeypatch):
    monkeypatch.setattr(tabulation, "DEALS", 3)
    call = loaded(by_deal)
    assert all(portable(call, by_deal).values())
    assert call("describe", variant=by_deal, options=options) == Client()("describe", variant=by_deal, options=options)
    status = assert_plays_alike(call, by_deal, moves=500, options=options)
    assert (status["is_over"], status["deal"]) == (True, 2)
    refusal = call.error("create", variant=by_deal, match=True, options={"match_deals": 4})["message"]
    assert "3 deals, and only Python can ask remeld_deck, remeld_card_points and remeld_opening" in refusal


def test_an_option_that_cannot_be_tabulated_keeps_one_value(tmp_path):
    own = variant(
        options=lambda self: [Option("size", 5, ""), Option("least", 1, "", 1, 3, field="limits.fewest")],
        deck=lambda self, options: Deck(hand_size=options["size"]),
        meld_kinds=lambda self, cards: [MeldKind("any", lambda last: [Place(cards[-1], 1)], fewest=2)],
    )
    name = variant(own, limits=lambda self: Limits(fewest=2))
    call = loaded(name)
    assert {one for one, is_portable in portable(call, name).items() if not is_portable} == {"size", "suits", "ranks"}
    for option, hook_name in [("size", "remeld_deck"), ("ranks", "remeld_meld_kinds")]:
        assert f"{option}, since {hook_name}" in call.error("rules", variant=name, options={option: 9})["message"]
        assert any(option in limit and hook_name in limit for limit in bundle([name])[1])
    for least in (1, 2, 3):
        asked = {"variant": name, "options": {"least": least}}
        assert call("rules", **asked) == Client()("rules", **asked)
    (house := tmp_path / "Small Deck.toml").write_text(f'base = "{name}"\n[options]\nsize = 9\nranks = 9')
    in_python = {"variant": name, "options": {"size": 9, "ranks": 9}}
    in_c, python = loaded(name, house), Client()
    assert in_c("rules", variant="small-deck") == python("rules", **in_python)
    python("create", **in_python, match=True)
    assert in_c("save", game=in_c("load", save=python("save", game=1))["game"]) == python("save", game=1)


def test_house_rules_over_several_bases(tmp_path):
    path = tmp_path / "rummikub.toml"
    path.write_text('base = ["rummikub", "guadalupe"]\nplayers = 3\n[options]\nmatch_target = 40\n[points]\njoker = 50')
    call = loaded(path)
    [about] = [one for one in call("variants") if one["name"] == "house-rummikub"]
    assert (about["title"], about["players"]) == ("House rummikub", [3])
    for options in ({}, {"match_deals": 2}, {"joker_points": 7}):
        assert call("rules", variant=about["name"], options=options) == json.loads(
            remeld.rules(path, **options).to_json()
        )
    in_python = {"variant": "rummikub+guadalupe", "options": {"match_target": 40, "joker_points": 50}}
    assert_plays_alike(call, about["name"], in_python, moves=10)


def test_hooks_that_would_play_differently_are_refused():
    with pytest.raises(remeld.RulesError, match=r"remeld_deck\(standing\)"):
        bundle([variant(deck=lambda self, standing: Deck(hand_size=5))])
    sizes = partial(next, itertools.cycle(random.Random(1).choices(range(3, 20), k=101)))
    with pytest.raises(remeld.RulesError, match="would not have Python's rules"):
        bundle([variant(deck=lambda self: Deck(hand_size=sizes()))])


def test_points_that_go_by_a_cards_letters_fix_the_size_of_the_pack():
    name = variant(card_points=lambda self, card: 13 if str(card) == "QS" else 1)
    call = loaded(name)
    assert call("points", variant=name, cards="QS 2C") == 14
    assert "remeld_card_points" in call.error("points", variant=name, cards="k12", options={"suits": 5})["message"]


def test_the_command_writes_a_file_and_overwrites_nothing_else(tmp_path):
    plugin = written(tmp_path, hook("deck()", "return Deck(hand_size=6)"), about="'Süß ♥'")
    invoke("bundle", plugin, "--out", out := tmp_path / "mine.json")
    assert invoke("bundle", plugin).stdout == out.read_text(encoding="ascii")
    call = CClient()
    assert [one["summary"] for one in call("load_variants", **json.loads(out.read_text()))] == ["Süß ♥"]
    assert "not a file of variants" in invoke("bundle", plugin, "--out", plugin, status=2).stderr
    assert "remeld_perform" in invoke("bundle", "zap", status=2).stderr
    assert "remeld_veto" in invoke("bundle", "--plugin", DATA / "plugins" / "royal_last.py").stderr


def test_a_file_of_this_version_still_loads():
    call = CClient()
    call("load_variants", **json.loads((DATA / "formats" / "variants-3.json").read_text()))
    assert_plays_alike(call, sample("high_opening"), moves=6)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda file, one: file.update(format=4), "format 4"),
        (lambda file, one: one.update(colour=1), "unknown field"),
        (lambda file, one: one.update(names=["tahiti"]), "built-in tahiti"),
        (lambda file, one: one.update(tables=[]), "players"),
        (lambda file, one: one["tables"][0].update(deals=[[99]]) or one.update(tables=one["tables"][:1]), "lacks"),
        (lambda file, one: one["description"].update(deck=7), "rules"),
    ],
)
def test_a_damaged_file_adds_nothing(damage, words):
    file, call = json.loads(bundle(["rummikub+tahiti", variant()])[0]), CClient()
    before = call("variants")
    damage(file, file["variants"][1])
    error = call.error("load_variants", **file)
    assert (error["data"]["code"], words in error["message"]) == ("bad_rules", True)
    assert call("variants") == before
