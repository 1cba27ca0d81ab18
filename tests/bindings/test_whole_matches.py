"""Whole matches, and their saves, in Python's engine, the C library and the JavaScript package."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import cycle

import pytest

import remeld
from helpers.c import CClient, library
from helpers.engine import Client, codes
from helpers.support import DATA, finish
from helpers.transcript import ELIGIBLE, Script
from remeld import Game, Match
from remeld.plugin import MatchRule, Opening, Score, Variant, hookimpl

FORMATS = DATA / "formats"
SAVES = [
    path
    for path in sorted(FORMATS.rglob("*.json"))
    if (saved := json.loads(path.read_bytes())).keys() & {"deals", "moves"} and saved.get("variant", "zap") != "zap"
]


@pytest.fixture
def ask():
    return Script()


def look(ask, game, status):
    """Asks for all that a match shows."""
    for method in ("standing", "result", "save", "data"):
        ask(method, game=game)
    for seat in (1, None):
        ask("view", game=game, seat=seat, deal=status["deal"] // 2)
        ask("events", game=game, seat=seat, since=max(0, status["move_count"] - 5), whole_match=True)
    ask("events", game=game, seat=0, deal=0, since=20)


def play_on(ask, status, bots=("greedy",)):
    while not status["is_over"]:
        status = ask("bot_move", game=status["game"], bot=bots[status["to_move"] % len(bots)], tidy=False)["status"]
    return status


@pytest.mark.parametrize("variant", ELIGIBLE, ids=lambda variant: variant.name)
def test_a_seeded_match_has_the_same_moves_scores_and_saves(variant, ask, tmp_path):
    players = max(3, min(variant.players))
    status = ask("create", variant=variant.name, players=players, seed=26, number=2, match=True)
    game, bots = status["game"], cycle(["greedy", "points", "club", "casual:seed=2", None, "greedy", "greedy"])
    while not status["is_over"]:
        bot, deal = next(bots), status["deal"]
        made = ask("bot_move", game=game, bot=bot, tidy=deal == 0) if bot else ask("default_move", game=game)
        status = made["status"]
        if status["deal"] == 1 != deal:
            look(ask, game, status)
    look(ask, game, status)
    assert len(status["result"]["deals"]) == status["deal"] + 1
    assert ask("load", save=ask("save", game=game)) == status | {"game": game + 1}
    assert ask("undo", game=game)["result"] is None
    assert ask("apply", game=game, move=made["move"]) == made
    ask.require_alike(tmp_path)


@pytest.mark.parametrize(
    ("variant", "options"),
    [("carousel", {"match_deals": 3}), ("rummikub", {"drop_out_at": 120}), ("vatikan", {"match_deals": 3})],
)
def test_resigning_dropping_out_and_going_back(variant, options, ask, tmp_path):
    game = ask("create", variant=variant, players=4, options=options, seed=5, match=True, tiles=True)["game"]
    ask("default_move", game=game, seat=0)
    status = ask("resign", game=game, seat=1)
    assert (status["deal"], status["move_count"], 1 in ask("standing", game=game)["playing"]) == (1, 2, False)
    assert ask("resign", game=game, seat=1) is ask("resign", game=game, seat=4) is None
    ask("data", game=game, data={"names": ["é", None], "clock": 1.5})
    look(ask, game, status)
    status = play_on(ask, ask("load", save=ask("save", game=game)))
    look(ask, game := status["game"], status)
    assert ask("resign", game=game, seat=0) is ask("default_move", game=game) is None
    assert ask("rewind", game=game, moves=10**6) is ask("rewind", game=game, moves=3, deal=0) is None
    assert ask("rewind", game=game, moves=status["move_count"]) == status
    places = [{"moves": 4, "deal": 1}, {"moves": 5}, {"moves": 2, "deal": 0}, {"moves": 1}]
    reached = [ask("rewind", game=game, **place) for place in places]
    assert [(one["deal"], one["moves"]) for one in reached] == [(1, 4), (1, 3), (1, 0), (0, 1)]
    assert ask("standing", game=game)["playing"] == [0, 1, 2, 3]
    look(ask, game, reached[-1])
    ask.require_alike(tmp_path)


def test_one_deal_can_be_resigned_and_rewound_but_has_no_standing(ask, tmp_path):
    game = ask("create", variant="tahiti", players=3, seed=1)["game"]
    for _ in range(3):
        ask("bot_move", game=game)
    assert 2 not in ask("resign", game=game, seat=2)["result"]["winners"]
    assert ask("events", game=game, seat=None, since=4)[0]["detail"] == "resigned"
    assert ask("load", save=ask("save", game=game))["move_count"] == 4
    assert ask("standing", game=game) is ask("rewind", game=game, moves=0, deal=1) is None
    assert (ask("undo", game=game)["is_over"], ask("rewind", game=game, moves=1)["moves"]) == (False, 1)
    ask.require_alike(tmp_path)


@pytest.mark.parametrize("match", [False, True])
def test_a_game_of_chosen_cards(match, ask, tmp_path):
    chosen = {"variant": "rummikub", "hands": ["r4 k1", ["b5", "b6"]], "table": "r1 r2 r3", "seed": 3, "match": match}
    for more in ({"opened": True}, {"opened": [1], "first": 1, "stock": "k9 j", "whole_stock": True, "loose": "o3"}):
        status = ask("from_cards", **chosen | more)
        assert ask("view", game=status["game"], seat=0)["table"] == ["r1 r2 r3"]
        saved = ask("save", game=play_on(ask, ask("load", save=ask("save", game=status["game"])))["game"])
        assert ask("save", game=play_on(ask, status)["game"]) == saved
        assert not match or [deal["first"] for deal in saved["deals"]] == [status["to_move"], 1 - status["to_move"]]
    game = ask("from_cards", **chosen, opened=[True, False], stock="o7")["game"]
    assert ask("hint_move", game=game)["table"] == ["r1 r2 r3 r4"]
    ask("apply", game=game, move="draw")
    assert ask("view", game=game, seat=0)["hand"] == ["k1", "r4", "o7"]
    wrong = [{"hands": ["r4 r4 r4", "b5"]}, {"hands": ["r4", ""]}, {"hands": ["r4"]}, {"hands": "r4"}, {"first": 2}]
    wrong += [{"table": "r1 r2 r4"}, {"opened": [2]}, {"opened": "0"}, {"stock": "x9"}, {"number": 1}]
    assert [change for change in wrong if ask("from_cards", **chosen | change) is not None] == []
    ask.require_alike(tmp_path)


@pytest.mark.parametrize("path", SAVES, ids=lambda path: str(path.relative_to(FORMATS)))
def test_a_stored_save_goes_on_alike(path, ask, tmp_path):
    saved = json.loads(path.read_bytes())
    if saved["variant"] not in [variant.name for variant in ELIGIBLE]:
        assert CClient().codes("load", save=saved)[1] == "bad_save"
        return
    status = ask("load", save=saved)
    for _ in range(0 if status["is_over"] else 3):
        ask("bot_move", game=status["game"])
    ask("events", game=status["game"], seat=0, whole_match=True)
    ask.require_alike(tmp_path)
    call = CClient()
    again = call("save", game=call("load", save=saved)["game"])
    assert Client()("load", save=again)["totals"] == status["totals"]
    assert [again.get(key) for key in ("seats", "data")] == [saved.get(key) for key in ("seats", "data")]


def test_a_later_deal_of_a_match_opens_by_itself(ask, tmp_path):
    match = Match("machiavelli", 3, seed=1)
    match.resign(1)
    status = ask("load", save=match.game.record())
    assert ask("view", game=status["game"], seat=0)["hand_sizes"][1] == 0
    assert ask("save", game=play_on(ask, status)["game"])["standing"] == {"deal": 0, "playing": [0, 2]}
    ask.require_alike(tmp_path)


def test_a_save_is_the_same_text_in_python_and_in_c():
    match, call = Match("sabra", 3, seed=2**64 - 1, match_deals=2), CClient()
    match.data["names"] = ["é", 2.0, 2**60]
    match.resign(2)
    text = finish(match).to_json()
    call.text("load", f'{{"save": {text}}}')
    assert call.text("save", '{"game": 1}') == text


def test_a_damaged_match_is_refused_with_its_cause():
    call, saved = CClient(), json.loads(finish(Match("machiavelli", players=2, seed=1)).to_json())
    (first, second), unfinished = saved["deals"], Game("machiavelli", players=2, seed=1).record()
    for change, cause in [
        ({"deals": [second, first]}, "deal 0: its rules, seed or number"),
        ({"deals": [first | {"options": first["options"] | {"ace": "low"}}]}, "deal 0: its rules, seed or number"),
        ({"deals": [first, second, second]}, "deal 2: the match is already over"),
        ({"deals": [unfinished, second]}, "deal 1: the deal before is not over"),
        ({"deals": [first, second | {"moves": second["moves"][1:]}]}, "deal 1: move 1: "),
        ({"deals": [first | {"winners": [0, 1]}]}, "the record has winners"),
        ({"deals": []}, "1 to 10000 deals"),
        ({"scores": [1, 2]}, "the match ended with the scores [1, 2]"),
        ({"match": 2**63}, "from 0 to 1830034134296581"),
    ]:
        for client in (call, Client()):
            error = client.error("load", save=saved | change)
            assert (error["data"]["code"], cause in error["message"]) == ("bad_save", True), error
    assert call("games") == []


class Partners:
    @hookimpl
    def remeld_variant(self):
        return Variant("partners", players=[4], base="rummikub")

    @hookimpl
    def remeld_match(self):
        return MatchRule(deals=2, teams=[[0, 2], [1, 3]], match_bonus=7)


@pytest.mark.parametrize("leaver", [None, 1])
def test_a_plugins_match_is_played_from_its_rules_and_its_saves_go_both_ways(leaver):
    match, call = Match(remeld.register(Partners), seed=4), CClient()
    status = call("create", variant=json.loads(match.rules.to_json()), seed=4, match=True)
    begun = call("load", save=json.loads(match.to_json()))
    for one in (status, begun):
        one = play_on(call, one) if leaver is None else call("resign", game=one["game"], seat=leaver)
        ended = Match.from_json(json.dumps(call("save", game=one["game"])))
        assert remeld.json.to_data(ended.result) == one["result"]
    finish(match) if leaver is None else match.resign(leaver)
    assert (ended.result, len(match.result.winners)) == (match.result, 2)


@pytest.mark.parametrize(
    ("name", "hook", "cause"),
    [
        ("remeld_next_starter", lambda self: 0, "remeld_next_starter"),
        ("remeld_match_over", lambda self: True, "remeld_match_over"),
        ("remeld_score_deal", lambda self: Score([0, 0], [0]), "remeld_score_deal"),
        ("remeld_score_match", lambda self: Score([0, 0], [0]), "remeld_score_match"),
        ("remeld_opening", lambda self, standing: Opening(30 + standing.deal), "remeld_opening"),
        ("remeld_opening", lambda self, deal: Opening(30 + deal), "change by deal"),
    ],
)
def test_a_match_that_one_deals_rules_cannot_describe_is_refused(name, hook, cause):
    about = hookimpl(lambda self: Variant("hooked", base="rummikub"))
    plugin = type("Hooked", (), {"remeld_variant": about, name: hookimpl(hook)})
    call, rules = CClient(), json.loads(remeld.rules(remeld.register(plugin), 2).to_json())
    error = call.error("create", variant=rules, match=True)
    assert (error["data"]["code"], cause in error["message"]) == ("bad_rules", True), error
    assert call("create", variant=rules)["match"] is False


def test_every_bot_moves_alike(ask, tmp_path):
    bots = [level["spec"] for bot in CClient()("bots") for level in bot["levels"] or [{"spec": bot["name"]}]]
    assert {"master", "expert", "ladder:level=8"} < set(bots)
    hands, table = ["r4 r8 k5 b5 o9 o10 j", "k1 k2 b7 b8 o3 o13"], "r5 r6 r7 / k9 b9 r9"
    for bot in bots:
        status = ask("from_cards", variant="rummikub", hands=hands, table=table, opened=True, seed=1, match=True)
        for _ in range(2):
            assert ask("bot_move", game=status["game"], bot=bot)
    ask.require_alike(tmp_path)


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("bot_move", {"bot": "master:effort=10000"}),
        ("advise_move", {"samples": 1000}),
        ("review_game", {"samples": 1000}),
    ],
)
def test_another_thread_can_cancel_a_long_thought(method, params):
    call = CClient()
    call("create", variant="rummikub", seed=1, match=True)
    with ThreadPoolExecutor(1) as pool:
        # Some moves need no thought, so it tries one after another.
        while not (before := call("bot_move", game=1)["status"])["is_over"]:
            thought = pool.submit(call.respond, method, {"game": 1} | params)
            while not wait([thought], 0.001).done:
                library().remeld_cancel(call.engine)
            if "error" in thought.result():
                break
    assert (codes(thought.result()), call("status", game=1)) == ((5, "cancelled"), before)
    assert call("bot_move", game=1, bot="master:effort=20")["status"]["move_count"] == before["move_count"] + 1
    library().remeld_cancel(None)
