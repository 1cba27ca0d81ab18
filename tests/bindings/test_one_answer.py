"""Python's engine, the C library and the JavaScript package are given the same requests, and must answer alike."""

import json
from itertools import cycle
from pathlib import Path

import pytest

import remeld
from helpers.c import CClient
from helpers.engine import Client
from helpers.javascript import tool
from helpers.support import DATA
from helpers.terminal import hard_line, known_lines

POSITIONS = sorted(path.stem for path in (DATA / "positions").glob("*.jsonl"))
ELIGIBLE = [one for one in remeld.list_variants() if not json.loads(remeld.rules(one.name).to_json())["move_hooks"]]
BOTS = ["greedy", "random:seed=3", "points", "casual", "fair-hoarder", "club", "beginner", "hoarder", "expert:effort=1"]


def shared_part(response):
    """A response less what only one side has: Python scores a deal, and the others give its hands' points."""
    if "error" in response:
        error = response["error"]
        return {"error": error["data"] | {"message": error["message"]} if "data" in error else error}
    result = response["result"]
    status = result.get("status", result) if isinstance(result, dict) else {}
    if "is_over" in status and "result" in status:
        status.pop("totals", None)
        status["result"] = status["result"] and {name: status["result"][name] for name in ("end", "turns", "hands")}
    return {"result": result}


class Script:
    """Python's answers, and the requests that got them."""

    def __init__(self):
        self.python, self.requests, self.answers = Client(), [], []

    def __call__(self, method, /, **params):
        self.requests.append((method, params))
        self.answers.append(shared_part(self.python.respond(method, params)))
        return self.answers[-1].get("result")

    def require_alike(self, folder):
        (path := folder / "requests.json").write_text(json.dumps(self.requests), encoding="utf-8")
        in_node = tool("node", Path(__file__).with_name("replay.mjs"), path).rstrip("\n").split("\n")
        in_c = CClient()
        for request, answer, line in zip(self.requests, self.answers, in_node, strict=True):
            assert shared_part(in_c.respond(*request)) == answer, ("C", request)
            assert shared_part(json.loads(line)) == answer, ("Node", request)


@pytest.fixture
def ask():
    return Script()


@pytest.mark.parametrize("name", POSITIONS)
def test_known_positions(name, ask, tmp_path):
    for number, line in enumerate(known_lines(name)):
        flags = line.pop("flags", [])
        line |= {flag.removeprefix("--"): value for flag, value in zip(flags[::2], flags[1::2], strict=True)}
        best = ask("solve", **line, ties="quick")
        if (most := line.get("most_cards", line.get("lays"))) is not None:
            assert len(best["cards"]) == most
        if best and (number % 20 == 0 or name in ("examples", "typed")):
            ask("solve", **line, goal="points", ties="all")
            for method in ("read", "hint", "can_play", "can_go_out", "playable_cards"):
                ask(method, **line)
            ask("plays", **line, limit=3, most=4)
            ask("hint", **line, cards=best["cards"][1:])
            ask("check", **line, new_table=best["table"])
            ask("check", **line, new_table=best["table"][1:])
            cards = {key: line.get(key) for key in ("variant", "options", "colours")} | {"cards": best["cards"][:9]}
            ask("arrange", **cards, limit=2)
    ask.require_alike(tmp_path)


def test_constraints_weights_and_a_spent_budget(ask, tmp_path):
    choice = {"variant": "rummikub", "hand": "r1 r2 r3 r4 b13 k13 o13", "most": 4.0, "ties": "all", "opened": True}
    for wish in ({}, {"must_lay": "b13"}, {"must_keep": ["r2"]}, {"weights": {"o13": 9}}, {"fewest": 5}):
        assert ask("solve", **choice, **wish)
    assert ask("solve", **choice, must_lay="r9") is None
    assert ask("solve", **hard_line(), budget=1, ties="all") is None
    assert ask.answers[-1]["error"]["code"] == "search_limit"
    ask.require_alike(tmp_path)


def try_moves(ask, game, status):
    """Moves in every form, legal or not."""
    hint, view = ask("hint_move", game=game), ask("view", game=game, seat=status["to_move"])
    cards, table = hint["cards"], hint["table"]
    plays = [{"cards": cards}, {"cards": view["hand"][:3]}, {"table": table}, {"table": table[1:]}]
    for move in [*ask("actions", game=game), *plays, "knock", "forfeit", "zap", {"table": "9C 9D JK"}]:
        ask("check_move", game=game, move=move)
    ask("apply", game=game, move="draw", seat=(status["to_move"] + 1) % status["players"])


@pytest.mark.parametrize("variant", ELIGIBLE, ids=lambda variant: variant.name)
def test_seeded_deals(variant, ask, tmp_path):
    bots = cycle(BOTS)
    for players in variant.players:
        status = ask("create", variant=variant.name, players=players, seed=players, number=3, tiles=players % 2 == 1)
        game, seated = status["game"], [next(bots) for _ in range(players)]
        while not status["is_over"]:
            if status["moves"] % 13 == 5:
                try_moves(ask, game, status)
            made = ask("bot_move", game=game, bot=seated[status["to_move"]], tidy=status["moves"] % 3 == 0)
            status = made["status"]
        for seat in (0, None):
            ask("view", game=game, seat=seat)
            ask("events", game=game, seat=seat, since=2)
        assert ask("bot_move", game=game) is None
        ask("undo", game=game)
        assert ask("apply", game=game, move=made["move"]) == made
    ask.require_alike(tmp_path)
