"""Python's engine, the C library and the JavaScript package are given the same requests, and must answer alike."""

import json
from itertools import cycle

import pytest

from helpers.support import DATA
from helpers.terminal import hard_line, known_lines
from helpers.transcript import ELIGIBLE, Script
from remeld.json import schema

# The openings have hands of over a hundred tiles, for which every question would take a minute in all.
POSITIONS = sorted({path.stem for path in (DATA / "positions").glob("*.jsonl")} - {"openings"})
POSITION_KEYS = schema("read-params")["properties"]
BOTS = [
    "greedy",
    "random:seed=3",
    "points",
    "casual",
    "fair-hoarder",
    "club",
    "beginner",
    "hoarder",
    "master:effort=20",
]


@pytest.fixture
def ask():
    return Script()


def keys_of_flags(flags):
    """What these flags of `remeld solve` say, as the keys of a position."""
    keys, words = {}, iter(flags)
    for flag in words:
        if flag == "-o":
            name, value = next(words).split("=")
            keys.setdefault("options", {})[name] = json.loads(value)
        elif flag in ("--opened", "--unopened"):
            keys["opened"] = flag == "--opened"
        else:
            keys[flag.removeprefix("--")] = next(words)
    return keys


@pytest.mark.parametrize("name", POSITIONS)
def test_known_positions(name, ask, tmp_path):
    # Breaking the ties of the positions with very many melds would take a minute in all.
    ties = "none" if name == "wide" else "quick"
    for number, line in enumerate(known_lines(name)):
        line |= keys_of_flags(line.get("flags", []))
        most, may_be_refused = line.get("most_cards", line.get("lays")), "or_says" in line
        line = {key: value for key, value in line.items() if key in POSITION_KEYS}
        best = ask("solve", **line, ties=ties)
        if most is not None and (best or not may_be_refused):
            assert len(best["cards"]) == most
        if best and (number % 20 == 0 or name in ("examples", "typed")):
            ask("solve", **line, goal="points")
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
    assert ask("solve", **{key: value for key, value in hard_line().items() if key in POSITION_KEYS}, budget=1) is None
    assert ask.answers[-1]["error"]["code"] == "search_limit"
    ask.require_alike(tmp_path)


def test_bad_requests(ask, tmp_path):
    position = {"variant": "rummikub", "table": "k1 k2 k3", "hand": "k4 r10 r11 j"}
    game = ask("create", variant="sabra", players=2, seed=1)["game"]
    wrong_in_a_search = [
        *({key: "k4"} for key in ("mustKeep", "Opened", "unopened", "colors", "note")),
        *({"most": value} for value in ("2", -1, 1.5, True, [2])),
        *({"options": {"packs": value}} for value in ("3", 99, 2.5, None)),
        *({"options": options} for options in ({"pack": 3}, {"groups": "false"}, {"ace": "sideways"}, [])),
        *({"players": value} for value in ("3", 9, -1)),
        *({"hand": value} for value in (None, 7, "k4 x9", "k4 k4 k4", [7])),
        *({"table": value} for value in ("k1 k2", "k1 k2 k4", "k9 b9 j j j", {})),
        *({"budget": value} for value in (0, 10**9)),
        *({"weights": value} for value in ({"k4": "1"}, {"x9": 1}, {"k4": 10**7}, [])),
        *[{"opened": "true"}, {"goal": "most"}, {"ties": 1}, {"must_lay": "b7"}, {"variant": 7}, {"colours": "r,r"}],
    ]
    wrong_moves = [None, 7, "play", "zap", {}, {"card": "r1"}, {"cards": 7}, {"action": "draw", "cards": "r1"}]
    wrong_moves += [{"cards": "r1", "loose": ""}, {"action": "draw", "arguments": {"a": 1}}, {"table": "r1 r2"}]
    requests = [
        *(("solve", position | change) for change in wrong_in_a_search),
        *(("apply", {"game": game, "move": move}) for move in wrong_moves),
        ("hint", position | {"cards": "r10 r11 j=b1"}),
        ("hint", position | {"cards": "k4", "must_keep": "k4"}),
        ("can_go_out", position | {"must_keep": "k4"}),
        ("check", position),
        ("plays", position | {"limit": 1001}),
        ("arrange", position),
        ("about", {"verbose": True}),
        ("create", {"variant": "sabra", "Seed": 1}),
        ("create", {"variant": "sabra", "seed": -1}),
        ("status", {"game": 99}),
        ("view", {"game": game}),
        ("view", {"game": game, "seat": 2}),
        ("view", {"game": game, "seat": 0, "deal": 1}),
        ("events", {"game": game, "seat": 0, "since": -1}),
        ("bot_move", {"game": game, "Seat": 1}),
        ("bot_move", {"game": game, "seat": 1}),
        ("undo", {"game": game}),
    ]
    assert [request for request in requests if ask(request[0], **request[1]) is not None] == []
    assert "internal_error" not in {answer["error"]["code"] for answer in ask.answers[1:]}
    ask.require_alike(tmp_path)


def test_a_name_that_is_unknown(ask, tmp_path):
    """Python has more methods, variants and bots, so only the lists to choose from differ."""
    game = ask("create", variant="sabra", players=2, seed=1)["game"]
    ask("slove")
    ask("rules", variant="rumikub")
    ask("bot_move", game=game, bot="gredy")
    assert all("did you mean" in answer["error"]["message"] for answer in ask.answers[1:])
    ask.require_alike(tmp_path)


def test_defaults_declared_jokers_and_decks(ask, tmp_path):
    assert ask("solve", variant="rummikub", hand="r1 r2 r3 k9")["cards"] == []
    for meld in ("r10 r11 j=r12", "j=r9 r10 r11"):
        assert ask("hint", variant="sabra", hand="r10 r11 j k1", cards=meld)["table"] == [meld]
    assert ask("points", variant="rummikub", cards="r5 j") == 35
    assert len(ask("deck", variant="rummikub", options={"packs": 3.0})["cards"]) > 3 * 52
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
