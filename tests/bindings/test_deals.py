"""Deals in the engine without Python, through the C library."""

import json
import random
import re

import pytest

import remeld
from helpers.c import CClient
from helpers.engine import Client
from helpers.support import DATA, ROOT, finish
from remeld import Game

FORMATS = DATA / "formats"
ODD = [None, True, -1, 0, 3, 2**64, 1.5, "", "7H", "play", "\x00", [], [[]], ["7H"], [1], {}, {"7H": {}}, "7H " * 9000]


@pytest.fixture
def call():
    return CClient()


def played_out(call, status):
    while not status["is_over"]:
        status = call("bot_move", game=status["game"], tidy=False)["status"]
    return status


def test_a_deal_ends_with_pythons_scores(call):
    status, game = played_out(call, call("create", variant="carousel", seed=2)), finish(Game("carousel", seed=2))
    ending = game._ending()
    assert (result := call("result", game=1)) == status["result"]
    assert [result[name] for name in ("end", "seat", "points")] == [ending.end, ending.seat, list(ending.points)]
    assert (tuple(result["scores"]), tuple(result["winners"])) == (game.result.scores, game.result.winners)
    assert tuple(map(remeld.CardSet, result["hands"])) == game.hands
    seat, action = next(move for move in reversed(game.moves) if move[1].play)
    assert (result["last_play"]["seat"], result["last_play"]["cards"]) == (seat, str(action.play.cards).split())
    assert result["opened"] == list(game.view(0).opened)


@pytest.mark.parametrize(("variant", "options"), [("tahiti", {}), ("rummikub", {"suits": 5}), ("twist", {"packs": 3})])
def test_saves_go_both_ways(call, variant, options):
    python = Client()
    for client in (call, python):
        client("create", variant=variant, options=options, seed=2**64 - 1, number=2)
        for _ in range(5):
            client("bot_move", game=1, tidy=False)
    assert call("save", game=1) == python("save", game=1)
    status = played_out(call, call("load", save=python("save", game=1)))
    save = call("save", game=2)
    assert (save["format"], save["scores"], save["end"]) == (3, status["result"]["scores"], status["result"]["end"])
    scored = Game.from_json(json.dumps(save))
    assert scored.result == finish(Game(variant, seed=2**64 - 1, deal=2, **options)).result
    assert call("load", save=scored.record()) == status | {"game": 3}
    assert call("events", game=3, seat=1) == call("events", game=2, seat=1)


def test_a_pinned_save_that_has_no_scores_opens(call):
    path = FORMATS / "game-unscored-2.json"
    assert Game.load(path).result.scores == (0, 2)
    assert call("load", save=json.loads(path.read_bytes()))["result"]["end"] == "out"


def test_a_deal_that_was_set_up_part_way_is_kept_whole(call):
    game = Game.from_cards("rummikub", ["r4 k1", "b5 b6"], table="r1 r2 r3", opened=[0], stock="k9", whole_stock=True)
    game.data["names"] = ["é", 2.0]
    call("load", save=game.record())
    assert call("save", game=1) == game.record()
    assert call("apply", game=1, move={"cards": "r4"})["move"]["table"] == ["r1 r2 r3 r4"]


def test_a_damaged_save_is_refused(call):
    game = finish(Game("machiavelli", 2, seed=1))
    save, moves = game.record(), game.record()["moves"]
    for damaged, cause in [
        (save | {"format": 4}, "format 4"),
        (save | {"variant": "zap"}, "per-move hooks"),
        (save | {"stock": save["stock"][1:]}, "the deal lacks"),
        (save | {"moves": moves[1:]}, "move 1: "),
        (save | {"moves": moves * 2}, "the deal is over"),
        (save | {"moves": moves[:-1]}, "the record has end"),
        ("game.json", "an object"),
    ]:
        error = call.error("load", save=damaged)
        assert (error["data"]["code"], cause in error["message"]) == ("bad_save", True), error
    assert call("games") == []


def test_games_are_limited_and_their_numbers_are_not_used_again(call):
    most = call("about")["limits"]["games"]
    seeds = {call("save", game=call("create", variant="tahiti")["game"])["seed"] for _ in range(most)}
    assert (len(seeds) > most / 2, max(seeds) < 2**53) == (True, True)
    assert call.codes("create", variant="tahiti") == (4, "too_many_games")
    assert (call("close", game=1), call.codes("status", game=1)) == (None, (-32602, "unknown_game"))
    assert call("create", variant="tahiti")["game"] == most + 1
    assert call.codes("undo", game=2) == call.codes("view", game=2) == (-32602, "bad_params")
    for bot in ("nobody", "expert:effort=0", "greedy:effort=5", "random:seed=x"):
        assert call.codes("bot_move", game=2, bot=bot) == (-32602, "bad_params")


def test_the_manual_lists_every_method(call):
    methods = call.error("none")["message"].partition("from: ")[2].split(", ")
    shared = (ROOT / "docs" / "engine.md").read_text("utf-8").partition("generated: engine.python_commands")[0]
    assert sorted(re.findall(r"^- `(\w+)\(", shared, re.M)) == sorted(methods)


def spoiled(value, chance):
    """The value with one part, at any depth, made odd."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD)
    copy, key = value.copy(), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoiled(value[key], chance)
    return copy


def test_no_odd_request_panics(call):
    chance, chosen = random.Random(1), {"variant": "sabra", "players": 2, "options": {"ranks": 12, "ace": "low"}}
    position = chosen | {
        "table": ["r1 r2 j", ["b4", "b5", "b6"]],
        "hand": ["r3", "b7"],
        "loose": "",
        "heap": "",
        "id": 1,
    }
    position |= {"opened": True, "colours": "b,o,r,k", "must_lay": "b7", "most": 3, "budget": 999}
    game = played_out(call, call("create", variant="tahiti", players=2, seed=1))["game"]
    unlimited = {key: value for key, value in position.items() if key not in ("must_lay", "most")}
    save, rules = call("save", game=game), call("rules", variant="sabra")
    call("undo", game=game)
    (resigned := remeld.Match("tahiti", 3, seed=1)).resign(1)
    requests = [
        ("solve", position | {"weights": {"b7": 2}, "goal": "points", "ties": "all"}),
        ("hint", unlimited | {"cards": "b7"}),
        (
            "check",
            {key: value for key, value in unlimited.items() if key != "budget"}
            | {"new_table": "r1 r2 r3 j / b4 b5 b6", "new_loose": []},
        ),
        ("plays", position | {"limit": 2}),
        ("arrange", chosen | {"cards": "r1 r2 r3", "limit": 1}),
        ("create", chosen | {"seed": 1, "number": 2, "tiles": True}),
        ("create", {"variant": rules, "seed": 1}),
        ("load", {"save": save}),
        ("load", {"save": json.loads(resigned.to_json())}),
        ("from_cards", chosen | {"hands": ["r1", ["b2"]], "stock": "k3", "opened": [0], "first": 1, "match": True}),
        ("events", {"game": game, "seat": 0, "since": 1}),
        ("check_move", {"game": game, "seat": save["moves"][-1].pop("seat"), "move": save["moves"][-1]}),
    ]
    save["moves"][-1] = save["moves"][-1] | {"seat": requests[-1][1]["seat"]}
    for method, params in requests:
        call(method, **params)
        for _ in range(400):
            response = call.respond(method, odd := spoiled(params, chance))
            assert "result" in response or response["error"]["data"]["code"] != "internal_error", (response, odd)
            if method in ("create", "load", "from_cards") and "result" in response:
                call("close", game=response["result"]["game"])


def test_an_old_game_of_carousel_opens_and_is_saved_without_its_forced_passes(call):
    records = map(json.loads, (FORMATS / "0.2.0" / "records.jsonl").read_bytes().splitlines())
    old = next(record for record in records if record["variant"] == "carousel")
    call("load", save=old)
    call("load", save=call("save", game=1))
    again = Game.from_json(json.dumps(call("save", game=2)))
    assert (again.record()["moves"], list(again.result.scores)) == (old["moves"], old["scores"])
