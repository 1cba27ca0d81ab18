"""A file of each kind in format 3 opens whole."""

import json
import pickle
import shutil

from helpers.support import DATA
from helpers.terminal import invoke
from remeld import Game, Match, studies

FILES = DATA / "formats" / "0.3.0"


def test_a_game_in_play():
    for game in (Game.load(FILES / "game.json"), pickle.loads((FILES / "game.pickle").read_bytes())):
        assert (game.move_count, game.data, game.rules.points("j")) == (12, {"name": "Łukasz"}, 50)
        assert str(game.hands[1]) == "b1 k1 o2 o3 k3 b4 k4 b5 o5 r6 k6 r7 b9 r9"


def test_a_match():
    for match in (Match.load(FILES / "match.json"), pickle.loads((FILES / "match.pickle").read_bytes())):
        assert match.result.scores == (8, 29)


def test_a_followed_game(tmp_path):
    path = shutil.copy(FILES / "assist.json", tmp_path)
    state = json.loads(invoke("assist", "--resume", path, "--json", typed="").stdout)
    assert (state["opened"], state["hand"]) == (True, ["r1", "r2", "k7"])


def test_a_folder_of_results_and_its_records():
    assert [(one.wins, one.deals) for one in studies.load(FILES / "results").summaries] == [([3, 0], 3)]
    assert json.loads(invoke("replay", FILES / "results.jsonl", "--json").stdout)["deals"] == 3
