"""A file of every kind that version 0.2.0 wrote opens whole, by the rules that it was played by."""

import importlib
import json
import pickle
import shutil

import pytest

import remeld
from helpers.support import DATA, VARIANTS, finish
from helpers.terminal import invoke
from remeld import CardSet, Game, Match, studies

FILES = DATA / "formats" / "0.2.0"
RECORDS = (FILES / "records.jsonl").read_text("utf-8").splitlines()


def unpickled(name):
    return pickle.loads((FILES / name).read_bytes())


def loaded_and_saved_again(kind, name):
    loaded = kind.load(FILES / name)
    return [loaded, kind.from_json(loaded.to_json()), pickle.loads(pickle.dumps(loaded))]


@pytest.fixture
def _partial_plugins(monkeypatch):
    monkeypatch.syspath_prepend(DATA / "plugins")
    partial = importlib.import_module("partial")
    for plugin in (partial.ShortRummikub, partial.HardSabra, partial.PairedZap):
        remeld.register(plugin)


@pytest.mark.parametrize("text", RECORDS, ids=VARIANTS)
def test_a_record_of_each_variant(text):
    record, game = json.loads(text), Game.from_json(text)
    for opened in (game, Game.from_json(game.to_json())):
        assert (opened.result.end, list(opened.result.scores)) == (record["end"], record["scores"])


def test_a_game_in_play():
    for game in (Game.load(FILES / "game.json"), unpickled("game.pickle")):
        assert (game.move_count, game.data, game.rules.melds.min_group) == (30, {"name": "Łukasz"}, 4)
        assert game.hands[1] == CardSet("b4 r6 r7 k10 o11 o13")
        assert finish(game).result.winners


def test_a_match_keeps_its_winner_on_points():
    for match in (Match.load(FILES / "match.json"), Match.from_json(Match.load(FILES / "match.json").to_json())):
        assert (match.standing.wins, match.result.scores, match.result.winners) == ((0, 2, 1), (-69, 18, 51), (2,))


def test_a_pickled_match():
    match = unpickled("match.pickle")
    assert (match.totals, match.move_count) == ((0, 53), 60)


def test_pickled_values():
    kept = unpickled("values.pickle")
    assert (kept["rules"].variant, kept["rules"].options["opening_points"]) == ("rummikub", 30)
    assert (str(kept["card"]), str(kept["cards"]), str(kept["meld"])) == ("r7", "k1 r6 r7 j", "b9 j=o9 k9")
    assert kept["position"].table == kept["table"]
    assert kept["position"].best_play().cards == kept["play"].cards == kept["hint"].play.cards == CardSet("r6 r7 j")
    assert (kept["action"].play, kept["own_action"].arguments) == (kept["play"], {"target": 1})
    assert kept["view"].hand == kept["sample"].hands[0] == kept["draft"].hand + CardSet("b3 r3")
    assert (kept["public_view"].hand_sizes, kept["public_draft"].hand_size) == ((14, 6), 12)
    assert (kept["problems"][0].code, kept["illegal_move"].code) == ("invalid_meld", "invalid_meld")
    assert (kept["events"][1].cards, len(kept["events"][1].table)) == (CardSet("3H 5H JK"), 1)
    assert (kept["result"].scores, list(map(len, kept["result"].hands))) == ((3, 0), [3, 0])
    assert (kept["match_result"].scores, kept["standing"].wins) == ((-69, 18, 51), (0, 2, 1))
    assert list(map(str, kept["bots"])) == ["greedy", "club", "expert:effort=3", "master:effort=2"]
    assert all(bot.choose(kept["view"]) for bot in kept["bots"])
    assert (kept["advice"][0].win.mean, kept["lapses"][0].move, kept["summary"].wins) == (0.955, 41, [2, 1, 0, 1])
    assert (kept["variant"].name, kept["parts"][0].jokers, kept["parts"][3].high_wins) == ("carousel", 2, True)


def test_folders_of_results():
    assert [(one.wins, one.deals) for one in studies.load(FILES / "results").summaries] == [([2, 1], 3)]
    assert [(one.wins, one.matches) for one in studies.load(FILES / "sweep").summaries] == [([2, 0], 2)] * 2
    assert json.loads(invoke("replay", FILES / "results.jsonl", "--json").stdout)["deals"] == 3


def test_a_match_of_the_terminal(tmp_path):
    path = shutil.copy(FILES / "play.json", tmp_path)
    before = Match.load(path).move_count
    invoke("play", "--resume", path, typed="draw\nquit\n")
    assert Match.load(path).move_count > before >= 6


def test_a_followed_game(tmp_path):
    path = shutil.copy(FILES / "assist.json", tmp_path)
    state = json.loads(invoke("assist", "--resume", path, "--json", typed="undo\n").stdout)
    assert (state["table"], state["opened"], len(state["hand"])) == (["b3 b4 j=b5"], False, 6)


@pytest.mark.usefixtures("_partial_plugins")
def test_a_part_of_a_plugin_has_the_defaults_that_it_was_played_with():
    for match in loaded_and_saved_again(Match, "short-rummikub.json"):
        assert (match.rules.deck.jokers, match.result.scores, match.result.winners) == (0, (2, -2), (1,))
    for game in loaded_and_saved_again(Game, "hard-sabra.json"):
        rules = game.rules
        assert (rules.melds.joker_rule, rules.melds.ace, rules.opening.opening_then_table) == ("free", "either", False)
    for game in loaded_and_saved_again(Game, "paired-zap.json"):
        assert (game.rules.limits.most, game.result.scores) == (None, (0, 1))
    assert studies.load(FILES / "short-rummikub").summaries[0].high_wins is False


def test_a_pickle_of_such_a_plugin(monkeypatch):
    monkeypatch.syspath_prepend(DATA / "plugins")
    game = unpickled("short-rummikub.pickle")
    assert (game.rules.deck.jokers, game.rules.match.high_wins, game.move_count) == (0, False, 10)
