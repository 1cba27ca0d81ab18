"""The engine without Python makes the rules that Python makes, or says that it cannot."""

import json
import random

import pytest

import remeld
from helpers.c import CClient
from helpers.engine import Client
from helpers.support import DATA, VARIANTS, run

ELIGIBLE = sorted(set(VARIANTS) - {"zap"})


def plainly(response):
    """Rules, or the code and the words of their refusal."""
    return (
        (response["error"]["data"]["code"], response["error"]["message"]) if "error" in response else response["result"]
    )


def values_of(option):
    if option["name"] == "rank_points":
        return ["", "K = 10, a=15", "14=1", "K"]
    if option["choices"] or isinstance(option["default"], bool):
        return option["choices"] or [False, True]
    low, high = int(option["low"]), int(option["high"])
    return [None, *sorted({low - 1, low, low + 1, min(high, low + 4), min(high, 40), high, high + 1})]


@pytest.mark.parametrize("name", ELIGIBLE)
def test_options_alone_and_together_give_pythons_rules(name):
    python, in_c, chance = Client(), CClient(), random.Random(name)
    [about] = [one for one in in_c("variants") if one["name"] == name]
    assert all(one["portable"] for one in about["options"])
    values = {one["name"]: values_of(one) for one in about["options"]}
    # Twist's rules are slow to make.
    few = name == "twist"
    trials = [
        {"options": {key: one}} for key in values for one in (chance.sample(values[key], 1) if few else values[key])
    ]
    trials += [{"players": players} for players in range(1, 10)]
    if not few:
        limits = [
            {"joker_rule": rule, "jokers_per_meld": most} for rule in values["joker_rule"] for most in (None, 1, 2)
        ]
        trials += [{"options": options} for options in limits]
    for _ in range(5 if few else 60):
        options = {key: chance.choice(values[key][2:-1] or values[key]) for key in chance.sample(sorted(values), 4)}
        trials.append({"options": options, "players": chance.choice([None, *about["players"]])})
    for trial in trials:
        params = {"variant": name, **trial}
        assert plainly(python.respond("rules", params)) == plainly(in_c.respond("rules", params)), trial


def test_variants_are_listed_and_named_as_in_python():
    python, in_c = Client(), CClient()
    listed = in_c("variants")
    for option in (option for about in listed for option in about["options"]):
        del option["portable"]
    assert listed == [one for one in python("variants") if one["name"] in ELIGIBLE]
    assert in_c("rules", variant="Finagle")["variant"] == "manipulation"
    assert in_c("deck", variant="rummikub", options={"packs": 1.0, "max_play": "none"})["options"]["packs"] == 1
    assert in_c("points", variant="rummikub", cards="j r7") == 37
    assert (in_c("about")["bots"], in_c("bots")) == (python("about")["bots"], python("bots"))


def test_what_needs_python_is_refused_by_name():
    call = CClient()
    for given in ("zap", json.loads(remeld.rules("zap").to_json())):
        for method, more in [("solve", {"hand": "7H"}), ("create", {})]:
            error = call.error(method, variant=given, **more)
            assert (error["data"]["code"], error["message"].split()[2:5]) == ("bad_rules", ['"zap"', "has", "per-move"])


@pytest.mark.parametrize(("name", "options"), [*((name, {}) for name in ELIGIBLE), ("twist", {"ace": "wrap"})])
def test_rules_are_taken_as_python_prints_them(name, options):
    python, in_c = Client(), CClient()
    rules = json.loads(remeld.rules(name, 3, **options).to_json(), parse_int=float)
    question = {"hand": "b1 b2 b3 k9", "new_table": "b1 b2 k9"}
    assert in_c.error("check", variant=rules, **question) == python.error("check", variant=name, **question)
    in_c("create", variant=rules, seed=1)
    python("create", variant=name, players=3, options=options, seed=1)
    for method, more in [("view", {"seat": 0}), ("hint_move", {}), ("check_move", {"move": {"cards": "KD"}})] * 4:
        ours, theirs = (client.respond(method, {"game": 1, **more}) for client in (in_c, python))
        assert ours == {key: theirs[key] for key in ours}
        assert in_c("bot_move", game=1)["move"] == python("bot_move", game=1)["move"]
        if in_c("status", game=1)["is_over"]:
            break
    assert CClient()("load", save=in_c("save", game=1)) == in_c("status", game=1)
    assert in_c.codes("create", variant=rules, players=4) == (-32602, "bad_rules")
    assert in_c.codes("create", variant=rules, options={"packs": 4}) == (-32602, "bad_rules")


def test_the_command_prints_rules_that_are_taken_as_they_are():
    plugin = DATA / "plugins" / "high_opening.py"
    rules = json.loads(run("rules", "high-opening", "--plugin", plugin, "--json").stdout)
    assert len(CClient()("solve", variant=rules, hand="AC AD AH AS 5H", opened=False)["cards"]) == 4
