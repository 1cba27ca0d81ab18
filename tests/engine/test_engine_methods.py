import json
import re

import pytest

import remeld
from helpers.engine import Client, encoded, exchange, request
from helpers.support import DATA, ROOT, VARIANTS, finish, run
from remeld import CardSet, Game, Match
from remeld._engine.limits import Limits
from remeld.json import schema, to_data
from remeld.plugin import Variant, hookimpl

CAROUSEL = {"variant": "carousel", "table": ["8H 9H JK=TH"], "hand": "7H TC TS"}
MANUAL = ROOT / "docs" / "engine.md"


@pytest.fixture
def call():
    return Client()


def staged(call, variant, hands, tiles=False, **keywords):
    return call("load", save=Game.from_cards(variant, hands, **keywords).record(), tiles=tiles)["game"]


def test_variants_rules_and_schemas(call):
    variants = {one["name"]: one for one in call("variants")}
    assert set(VARIANTS) <= set(variants)
    assert (variants["rummikub"]["players"], variants["rummikub"]["tiles"]) == ([2, 3, 4, 5, 6], True)
    assert {one["name"]: one["default"] for one in variants["rummikub"]["options"]}["hand_size"] == 14
    assert call("rules", variant="finagle", options={"packs": 3}) == json.loads(
        remeld.rules("finagle", packs=3).to_json()
    )
    assert call("schema", name="view") == schema("view")
    assert (call("about")["version"], "greedy" in call("about")["bots"]) == (remeld.__version__, True)


def test_a_name_never_opens_a_file(call, tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "zap"\n')
    assert remeld.rules(house).variant == "zap"
    for method, more in [("rules", {}), ("create", {}), ("solve", {"hand": "7H"})]:
        assert call.codes(method, variant=str(house), **more) == (-32602, "bad_rules")
    Game("zap").save(tmp_path / "game.json")
    assert call.codes("load", save=str(tmp_path / "game.json")) == (-32602, "bad_save")


def test_solve_takes_and_gives_the_objects_of_a_batch(call):
    questions = [
        CAROUSEL | {"id": "a"},
        CAROUSEL | {"hand": "6H"},
        {"variant": "rummikub", "hand": "r1 r2 r3"},
    ]
    batch = run("solve", "--batch", "-", input=encoded(*questions).decode()).stdout.splitlines()
    assert [call("solve", **one) for one in questions] == list(map(json.loads, batch))
    assert call("solve", **questions[0])["cards"] == ["7H", "TC", "TS"]


def test_solve_takes_goals_constraints_and_a_budget(call):
    choice = {"variant": "rummikub", "hand": "r1 r2 r3 r4 b13 k13 o13", "most": 4, "opened": True}
    assert call("solve", **choice)["cards"] == ["r1", "r2", "r3", "r4"]
    for wish in ({"goal": "points"}, {"must_lay": "b13"}, {"must_keep": ["r2"]}, {"weights": {"o13": 9}}):
        assert call("solve", **choice, **wish)["cards"] == ["b13", "o13", "k13"]
    assert call("solve", **choice, fewest=5)["cards"] == []
    tangle = {"variant": "zap", "table": "AS 2S 3S / AH 2H 3H / AC 2C 3C", "hand": "AD 2D 4S 5H 5C 5S 3S 2H JK"}
    error = call.error("solve", **tangle, budget=1)
    assert (error["code"], set(error["data"])) == (2, {"code", "best"})
    assert call.codes("solve", **tangle, budget=call("about")["limits"]["budget"] + 1) == (-32602, "bad_params")
    assert call.codes("solve", variant="zap", hand="7X") == (-32602, "bad_card")


def test_check_gives_the_play_or_the_refusal_as_it_was_asked(call):
    assert call("check", **CAROUSEL, new_table="7H 8H 9H / TC TS JK=TH")["cards"] == ["7H", "TC", "TS"]
    error = call.error("check", **CAROUSEL, new_table="7H 8H 9H / TC TS JK=TD")
    assert (error["code"], error["data"]["code"], error["data"]["cards"]) == (1, "joker_redeclared", ["TH"])
    assert len(call.error("check", **CAROUSEL, new_table="7H 8H 9H / TC TS JK")["data"]["choices"]) == 2
    assert call.error("check", variant="rummikub", hand="r1 r2", new_table="r1 r2")["data"]["cards"] == ["r1", "r2"]


def test_a_hint_has_steps(call):
    position = {"variant": "machiavelli", "table": "3H 4H 5H 6H", "hand": "6C 6S 2H"}
    hint = call("hint", **position, cards="6C 6S")
    assert (hint["table"], hint["broken"], hint["exact"]) == (["3H 4H 5H", "6C 6H 6S"], 1, True)
    assert "6H" in hint["steps"][0]
    assert len(call("hint", **position)["cards"]) == 3
    assert call("hint", variant="machiavelli", hand="6C")["steps"] == []
    assert call.codes("hint", **position, cards="6C") == (1, "no_arrangement")


def test_every_question_of_a_position(call):
    position = {"variant": "machiavelli", "table": "3H 4H 5H", "hand": "2H 6H 7H KD"}
    assert (call("can_play", **position), call("can_play", **position, must_lay="KD")) == (True, False)
    assert (call("can_go_out", **position), call("can_go_out", **position | {"hand": "2H 6H"})) == (False, True)
    assert call("playable_cards", **position, most=1) == ["2H", "6H"]
    listed = call("plays", **position)
    assert sorted(" ".join(play["cards"]) for play in listed["plays"]) == ["2H", "2H 6H", "2H 6H 7H", "6H", "6H 7H"]
    assert (listed["exact"], call("plays", **position, limit=5)) == (True, listed)
    assert call("plays", **position, limit=4) == {"plays": listed["plays"][:4], "exact": False}
    assert call.codes("playable_cards", **position, must_keep="9S") == (1, "not_in_hand")
    assert call("read", **position, tiles=True)["table"] == ["r3 r4 r5"]


def test_games_of_every_variant_go_on_at_once_as_they_do_in_python(call):
    statuses = [call("create", variant=name, players=3, seed=4, number=2) for name in VARIANTS]
    assert call("games") == [status["game"] for status in statuses]
    while not all(status["is_over"] for status in statuses):
        statuses = [
            one if one["is_over"] else call("bot_move", game=one["game"], tidy=False)["status"] for one in statuses
        ]
    for status in statuses:
        game, number = finish(Game(status["variant"], 3, seed=4, deal=2)), status["game"]
        assert call("save", game=number) == game.record()
        assert call("result", game=number) == status["result"] == to_data(game.result)
        assert (status["to_move"], status["deal"], status["totals"]) == (None, 0, list(game.result.scores))
        assert call("view", game=number, seat=1) == to_data(game.view(1))
        assert call("events", game=number, seat=None, since=3) == to_data(game.events(None, 3))
        assert call("actions", game=number) == []
        for method, more in [("bot_move", {}), ("apply", {"move": "draw"}), ("apply", {"move": {"cards": "7H"}})]:
            assert call.codes(method, game=number, seat=0, **more) == (1, "deal_over")


def test_a_match_is_saved_loaded_and_undone_across_deals(call):
    status = call("create", variant="zap", players=2, seed=3, match=True)
    while status["deal"] == 0:
        before, status = status, call("bot_move", game=1, bot="random", tidy=False)["status"]
    assert (status["moves"], status["result"], call("result", game=1)) == (0, None, None)
    assert call("events", game=1, seat=0, deal=0)[-1]["kind"] == "ended"
    assert (call("view", game=1, seat=0, deal=0)["is_over"], call("view", game=1, seat=0)["is_over"]) == (True, False)
    assert call.codes("view", game=1, seat=0, deal=2) == (-32602, "bad_params")
    assert call("load", save=call("save", game=1)) == status | {"game": 2}
    assert call("undo", game=1) == before == call("status", game=1)
    while not status["is_over"]:
        status = call("bot_move", game=2, bot="random", tidy=False)["status"]
    assert status["result"] == to_data(finish(Match("zap", 2, seed=3), "random").result)


def test_a_move_is_given_by_cards_by_table_or_by_name(call):
    game = staged(call, "zap", ["2C 3C 4C JK KD", "5C 9H KS"])
    before = call("save", game=game)
    play = {"action": "play", "cards": ["2C", "3C", "4C"], "table": ["2C 3C 4C"], "loose": []}
    assert call("check_move", game=game, move={"cards": "4c 3c 2c"}) == play
    assert call.codes("apply", game=game, move="draw", seat=1) == (1, "out_of_turn")
    assert call.error("apply", game=game, move={"table": "2C 3C KD"})["data"]["cards"] == ["2C", "3C", "KD"]
    assert call("save", game=game) == before
    assert call("apply", game=game, move={"cards": "4c 3c 2c"}, seat=0)["move"] == play
    assert call("apply", game=game, move={"table": "2C 3C 4C 5C"})["move"]["cards"] == ["5C"]
    zap = {"action": "zap", "arguments": {"target": 1}}
    assert zap in call("actions", game=game)
    assert call("actions", game=game, seat=1) == []
    made = call("apply", game=game, move=zap)
    assert (made["seat"], made["move"], made["status"]["result"]["winners"]) == (0, zap, [0])


def test_a_game_of_tiles_is_reviewed_hinted_and_refused_in_tiles(call):
    game = staged(call, "rummikub", ["r10 r11 r12 b1 b2", "k5"], tiles=True)
    review = call("review", game=game, table="r10 r11 r12 / b1 b2")
    assert [pile["problem"] is None for pile in review["piles"]] == [True, False]
    assert (review["hand"], review["problems"][0]["cards"]) == ([], ["b1", "b2"])
    assert call("review", game=game, table=[["r10", "r11", "r12"]])["problems"] == []
    assert call.error("review", game=game, table="KS")["message"] == "the hand does not hold k13"
    hint = call("hint_move", game=game)
    assert (hint["cards"], "r10 r11 r12" in hint["steps"][0]) == (["r10", "r11", "r12"], True)
    assert call("apply", game=game, move={"table": hint["table"]})["move"]["table"] == ["r10 r11 r12"]
    assert call("hint_move", game=game)["cards"] == []


def test_a_hint_in_a_game_respects_a_veto(call):
    class Modest:
        @hookimpl
        def remeld_variant(self):
            return Variant("modest")

        @hookimpl
        def remeld_veto(self, action):
            return "three at most" if action.play and len(action.play.cards) > 3 else None

    game = staged(call, remeld.register(Modest), ["2C 3C 4C 5C KD", "9S"])
    assert len(call("hint_move", game=game)["cards"]) == 3
    error = call.error("apply", game=game, move={"cards": "2C 3C 4C 5C"})
    assert (error["message"], error["data"]["code"], len(CardSet(error["data"]["cards"]))) == (
        "three at most",
        "vetoed",
        4,
    )


def test_a_bot_remembers_its_deal_and_is_blamed_for_its_faults(call):
    class Tiring:
        draws = 0

        def choose(self, view):
            self.draws += 1
            return "draw" if self.draws < 2 else "knock"

    class Bots:
        @hookimpl
        def remeld_bots(self):
            return {"tiring": Tiring}

    remeld.register(Bots)
    call("create", variant="machiavelli", players=2)
    assert [call("bot_move", game=1, bot="tiring")["seat"] for _ in range(2)] == [0, 1]
    assert call.codes("bot_move", game=1, bot="tiring") == (3, "bot_failed")
    assert call("status", game=1)["moves"] == 2
    assert call("bot_move", game=1, bot="expert:effort=2")["seat"] == 0
    for bot in ("nobody", "expert:effort=10001"):
        assert call.codes("bot_move", game=1, bot=bot) == (-32602, "bad_params")


def test_the_limits_on_games_and_saves():
    call = Client(games=2, save_bytes=1500)
    assert [call("create", variant="machiavelli", seed=1)["game"] for _ in range(2)] == [1, 2]
    save = call("save", game=1)
    assert call.codes("create", variant="zap") == call.codes("load", save=save) == (4, "too_many_games")
    assert call("close", game=1) is None
    assert call.codes("close", game=1) == (-32602, "unknown_game")
    assert call.codes("load", save=save | {"format": 4}) == (-32602, "bad_save")
    assert (call("load", save=save)["game"], call("games")) == (3, [2, 3])
    for _ in range(20):
        call("bot_move", game=3)
    assert call.codes("save", game=3) == (4, "save_too_large")


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_save_of_a_long_match_fits_a_line_many_times_over(call, variant):
    players = max(next(one.players for one in remeld.list_variants() if one.name == variant))
    match = finish(Match(variant, players, seed=1), "random")
    save = json.loads(match.to_json())
    assert len(encoded(request("load", {"save": save}))) < Limits().line_bytes / 10
    assert call("save", game=call("load", save=save)["game"]) == save


@pytest.mark.parametrize(
    ("method", "more", "answer"),
    [
        ("solve", {}, ["5C"]),
        ("hint", {}, ["5C"]),
        ("can_play", {"must_lay": "KC"}, False),
        ("playable_cards", {}, ["5C"]),
    ],
)
def test_a_question_asks_the_veto(call, method, more, answer):
    position = {"variant": remeld.register(DATA / "plugins" / "royal_last.py"), "table": "2C 3C 4C"}
    result = call(method, **position | {"hand": "KC KD KH 5C 9S"} | more)
    assert (result["cards"] if isinstance(result, dict) else result) == answer


def test_a_vetoed_play_is_neither_listed_nor_passed(call):
    variant = remeld.register(DATA / "plugins" / "royal_last.py")
    position = {"variant": variant, "table": "2C 3C 4C", "hand": "KC KD KH 5C 9S"}
    assert [play["cards"] for play in call("plays", **position)["plays"]] == [["5C"]]
    assert call.codes("check", **position, new_table="2C 3C 4C / KC KD KH") == (1, "vetoed")
    assert call.codes("hint", **position, cards="KC KD KH") == (1, "vetoed")
    assert call("hint", **position, cards="5C")["table"] == ["2C 3C 4C 5C"]


def test_going_out_asks_the_veto_too(call):
    class NoFours:
        @hookimpl
        def remeld_variant(self):
            return Variant("no-fours")

        @hookimpl
        def remeld_veto(self, action):
            return "no fours" if action.play and any(len(meld) == 4 for meld in action.play.table) else None

    choice = {"variant": remeld.register(NoFours)}
    assert [call("can_go_out", **choice, hand=hand) for hand in ("2C 3C 4C", "2C 3C 4C 5C")] == [True, False]
    assert len(call("arrange", **choice, cards="2C 3C 4C 5C")["remove"]) == 1


def test_nobody_has_opened_on_an_empty_table(call):
    position = {"variant": "rummikub", "hand": "r1 r2 r3 k9"}
    assert [call("can_play", **position, **more) for more in ({}, {"opened": True}, {"table": "b1 b2 b3"})] == [
        False,
        True,
        True,
    ]


def test_the_manuals_session_is_true():
    text = MANUAL.read_text(encoding="utf-8")
    requests, responses = (re.findall(f"^{arrow} (.*)", text, re.M) for arrow in ("-->", "<--"))
    assert len(requests) > 3
    assert exchange(*(line.encode() for line in requests)) == list(map(json.loads, responses))


def test_a_matchs_standing_has_who_plays_the_state_and_the_deals_rules(call):
    remeld.register(DATA / "plugins" / "gauntlet.py")
    game = call("load", save=json.loads((DATA / "formats" / "match-2.json").read_bytes()))["game"]
    standing = call("standing", game=game)
    assert (standing["deal"], standing["playing"], standing["wins"]) == (3, [0, 2], [2, 0, 1])
    assert (standing["state"]["lost"], standing["rules"]["deck"]["hand_size"]) == ({"0": 1, "1": 2, "2": 1}, 11)
    assert call.codes("standing", game=call("create", variant="zap")["game"]) == (-32602, "bad_params")
