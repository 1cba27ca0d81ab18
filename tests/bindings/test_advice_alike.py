"""Advice and reviews are the same, to the last bit, in Python's engine, the C library and the JavaScript package."""

import pytest
from jsonschema import Draft202012Validator

from helpers.transcript import Script
from remeld._display.schemas import catalogue

POSITION = {"variant": "rummikub", "table": "r3 r4 r5", "hand": "r6 k1 b9 j", "others": [5, 14], "samples": 9}


def fits(method, result):
    [shape] = [one["result"] for one in catalogue()["methods"] if one["name"] == method]
    Draft202012Validator(shape | {"$defs": catalogue()["$defs"]}).validate(result)
    return result


@pytest.mark.parametrize(
    ("variant", "assume"), [("rummikub", None), ("carousel", "fair-hoarder:keep=pairs"), ("shanghai", "Casual:seed=3")]
)
def test_a_game_gets_the_same_advice_and_review(variant, assume, tmp_path):
    ask = Script()
    status = ask("create", variant=variant, players=3, seed=24, match=True, tiles=True)
    game, sampling = status["game"], {"samples": 6, "seed": 2, "assume": assume}
    while status["deal"] == 0 or status["moves"] < 6:
        if status["moves"] % 12 == 7:
            goal = "score" if status["moves"] % 24 == 7 else None
            assert fits("advise_move", ask("advise_move", game=game, goal=goal, **sampling))["moves"]
        status = ask("bot_move", game=game, bot="points" if status["to_move"] else "random")["status"]
    assert fits("review_game", ask("review_game", game=game, seats=[0], worst=2, **sampling))["lapses"]
    assert all(lapse["deal"] == 1 for lapse in ask("review_game", game=game, deal=1, **sampling)["lapses"])
    ask.require_alike(tmp_path)


def test_the_defaults_are_the_same(tmp_path):
    ask = Script()
    game = ask("from_cards", variant="rummikub", hands=["r6 r7", "k1"], table="r3 r4 r5", opened=True)["game"]
    assert ask("advise_move", game=game)["assume"] == "club"
    ask("apply", game=game, move="draw")
    assert len(ask("review_game", game=game)["lapses"]) == 1
    ask.require_alike(tmp_path)


def test_a_typed_position_gets_the_same_advice(tmp_path):
    ask = Script()
    for more in [
        {"others_unopened": [2], "stock": 79, "retired": "k13"},
        {"table": "", "heap": "h5 h3 h4", "hand": "h6 r1", "colours": "r,b,h,o", "goal": "score", "assume": "master"},
        {"variant": "carousel", "others": [50, 49], "passed": [2], "turns_left": 1},
        {"variant": "carousel", "phase": "two drawn", "assume": "ladder:level=3"},
    ]:
        assert fits("advise", ask("advise", **POSITION | more))["moves"], more
    ask.require_alike(tmp_path)


def test_the_same_is_refused(tmp_path):
    ask = Script()
    for more in [
        {"others": [5, 0]},
        {"others": [60, 60]},
        {"players": 2},
        {"stock": 3},
        {"passed": [1]},
        {"others_unopened": [3]},
        {"retired": "r6 r6"},
        {"phase": "late"},
        {"turns_left": 1},
        {"hand": ""},
        {"heap": "k5"},
        {"samples": 1},
        {"goal": "cards"},
        {"assume": "clubb"},
        {"assume": "ladder:level=9"},
    ]:
        assert ask("advise", **POSITION | more) is None, more
    game = ask("from_cards", variant="rummikub", hands=["r6", "k1"], table="r3 r4 r5", opened=True)["game"]
    assert ask("advise_move", game=game, seat=1) is ask("review_game", game=game, seats=[2]) is None
    assert ask("review_game", game=game, deal=1) is ask("review_game", game=game, worst=0) is None
    ask("apply", game=game, move={"cards": "r6"})
    assert ask("advise_move", game=game) is None
    ask.require_alike(tmp_path)
