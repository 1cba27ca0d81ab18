"""A folder never mixes two games, and records that cannot be reproduced are never rewritten."""

import json
import os
import shutil
from functools import partial

import polars
import pyarrow.parquet as pq
import pytest

import remeld
from helpers.simulation import EARLIER_RULES, GREEDY, QUICK, plugin_text, rows, shards, snapshot
from helpers.support import DATA, run
from remeld import studies
from remeld._simulation import fingerprints
from remeld._simulation.storage import resuming

FORMATS = DATA / "formats"
BOT = """
import remeld
LIMITS = {"moves": 10_000}

def choose(view):
    return remeld.bot("greedy").choose(view)

def bot(view):
    return "draw" if view.moves > LIMITS["moves"] and view.stock_size else choose(view)

def measure(game):
    return min(game.result.turns, 10_000)
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    """With no quick look at the first deals, only the fingerprint can find a change."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(resuming, "_MOST_PROBES", 0)


def simulate(deals, variant="machiavelli", **more):
    return remeld.simulate(variant, **QUICK | {"deals": deals, "threads": 1, "out": "r"} | more)


def assert_refused(cause, call, folder):
    before = snapshot(folder), studies.load(folder).summaries
    with pytest.raises(remeld.InputError, match=cause):
        call()
    assert (snapshot(folder), studies.load(folder).summaries) == before


def test_an_edit_to_a_plugin_is_refused_even_if_no_stored_deal_shows_it(tmp_path):
    plugin = tmp_path / "mine.py"
    plugin.write_text(plugin_text(), newline="\n")
    simulate(5, remeld.register(plugin))
    plugin.write_text(plugin_text(), newline="\r\n")
    simulate(6, remeld.register(plugin))
    plugin.write_text(plugin_text(penalty="(1 + (ending.turns > 9999))"))
    assert_refused("the plugin mine has changed", lambda: simulate(7, remeld.register(plugin)), tmp_path / "r")
    assert studies.load("r").report().exists()


def test_an_edit_to_a_plugin_s_helper_is_refused(tmp_path, monkeypatch):
    def command(deals):
        return run("simulate", "mine", "--plugin", "mine.py", "--deals", deals, "--out", "r", cwd=tmp_path)

    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "mine.py").write_text(plugin_text(penalty="factor(ending)", extra="from factors import factor"))
    (tmp_path / "factors.py").write_text("def factor(ending): return 1")
    assert (command(2).returncode, command(3).returncode) == (0, 0)
    (tmp_path / "factors.py").write_text("def factor(ending): return 1 + (ending.turns > 9999)")
    assert "the plugin mine has changed" in command(4).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"greedy").choose(view)', '"greedy").choose(view) or "draw"', "the bot bot has changed since it began"),
        ('{"moves": 10_000}', '{"moves": 9}', "now plays differently: the bot bot has changed"),
        ("turns, 10_000", "turns, 9", "now plays differently: the measure measure has changed"),
    ],
)
def test_an_edit_to_a_bot_or_a_measure_in_a_file_is_refused(old, new, cause, tmp_path):
    play = partial(simulate, bots="own.py:bot", measures="own.py:measure")
    (tmp_path / "own.py").write_text(BOT)
    play(10)
    (tmp_path / "own.py").write_text(BOT.replace(old, new))
    assert_refused(cause, lambda: play(11), tmp_path / "r")
    (tmp_path / "own.py").write_text(f"# Mine.\n{BOT}\ndef other(view): pass")
    assert play(11) == play(11, out=None)


def test_a_bot_from_code_may_fill_a_cache_but_not_change_its_play(tmp_path):
    def made(patience, seen):
        def bot(view):
            seen.add(view.hand)
            return "draw" if view.moves < patience else GREEDY.choose(view)

        return bot

    cautious = made(2, set())
    simulate(5, bots=cautious)
    assert simulate(8, bots=cautious) == simulate(8, bots=cautious, out=None)
    assert_refused("the bot bot has changed", lambda: simulate(9, bots=made(4, set())), tmp_path / "r")


def test_another_build_goes_on_only_if_every_stored_deal_plays_the_same(tmp_path, monkeypatch):
    replayed, changed_deals = [], resuming._changed_deals

    def counting(folder, shard, stop, *more):
        replayed.extend(range(shard.start, stop))
        return changed_deals(folder, shard, stop, *more)

    simulate(60, shard_size=25)
    monkeypatch.setattr(resuming, "_changed_deals", counting)
    monkeypatch.setattr(fingerprints, "this_build", lambda: "second")
    assert simulate(70) == simulate(70, out=None)
    simulate(80)
    assert replayed == list(range(60))
    monkeypatch.setattr(fingerprints, "this_build", lambda: "third")
    play_deals = remeld._simulation.run.games.play_deals
    monkeypatch.setattr(
        "remeld._simulation.run.games.play_deals",
        lambda due, bots, seed, *more: [
            one for deal in due for one in play_deals([deal], bots, seed + (deal[1] == 78), *more)
        ],
    )
    assert_refused("deal 78 now plays differently: .* another build of Remeld", lambda: simulate(90), tmp_path / "r")


def test_a_shard_or_turns_of_another_game_with_the_same_arguments_are_known(tmp_path):
    for penalty in (1, 2):
        (tmp_path / "mine.py").write_text(plugin_text(penalty=penalty))
        simulate(2, remeld.register("mine.py"), out=str(penalty), turn_table=f"turns-{penalty}")
    with pytest.raises(remeld.InputError, match="holds the turns of a different run"):
        simulate(2, "mine", out="2", turn_table="turns-1")
    shutil.copy(shards(tmp_path / "1")[0], tmp_path / "2")
    with pytest.raises(remeld.RecordError, match="belongs to another run"):
        studies.load("2")


def test_a_folder_whose_bots_played_otherwise_opens_and_does_not_go_on(tmp_path):
    folder = shutil.copytree(FORMATS / "results-1-unfinished", tmp_path / "r")
    over, arguments = {"variant": ["machiavelli", "rummikub"]}, {"bots": "random,greedy,points,hoarder", "seed": 1}
    assert (studies.load(folder).done, studies.load(folder).total) == (60, 80)
    resume = partial(studies.sweep, "machiavelli", over, **arguments, deals=40, out=folder)
    assert_refused("it has match_winner points, not deals", resume, folder)
    assert_refused(r"now plays differently: it was played by Remeld 0\.1\.0", partial(resume, **EARLIER_RULES), folder)
    with pytest.raises(remeld.RecordError, match=r"played by Remeld 0\.1\.0"):
        [studies.load(folder).game(index) for index in range(60)]


def test_the_cut_records_of_such_a_folder_are_left_alone(tmp_path):
    folder = shutil.copytree(FORMATS / "results-1-recorded", tmp_path / "r")
    (tmp_path / "records").write_bytes(before := (FORMATS / "results-1-recorded.jsonl").read_bytes()[:-1])
    resume = partial(remeld.simulate, "machiavelli", deals=5, seed=1, out=folder, records="records")
    assert_refused(r"Remeld 0\.1\.0", resume, folder)
    assert (tmp_path / "records").read_bytes() == before


@pytest.mark.parametrize("cut", [None, -1])
def test_an_older_folder_that_plays_the_same_grows_in_format_3(cut, tmp_path):
    folder = shutil.copytree(FORMATS / "0.2.0" / "machiavelli", tmp_path / "r")
    turns = shutil.copytree(FORMATS / "0.2.0" / "machiavelli-turns", tmp_path / "turns")
    (tmp_path / "records").write_bytes((FORMATS / "0.2.0" / "machiavelli.jsonl").read_bytes()[:cut])
    [old], before = studies.load(folder).summaries, rows(folder)
    play = partial(remeld.simulate, old.variant, bots=old.bots, seed=old.seed, measures=list(old.measures), deals=5)
    assert play(out=folder, records="records", turn_table=turns) == play()
    assert rows(folder)[:3] == before
    assert polars.read_parquet(folder)["turns"].sum() == len(polars.read_parquet(turns))
    games = map(remeld.Game.from_json, (tmp_path / "records").read_text().splitlines())
    assert [game.result.turns for game in games] == [row["turns"] for row in rows(folder)]
    written = [metadata_of(path) for path in (folder / "run.parquet", shards(folder)[-1], shards(turns)[-1])]
    assert [one["format"] for one in written] == [3, 3, 3]
    assert written[1]["design"]["options"]["min_run"] == 3


def metadata_of(path):
    return json.loads(pq.read_metadata(path).metadata[b"remeld"])


def test_an_older_folder_lists_every_option_and_keeps_the_rules_that_it_was_played_by(tmp_path, monkeypatch):
    folder = shutil.copytree(FORMATS / "0.2.0" / "short-rummikub", tmp_path / "r")
    assert studies.load(folder).summaries[0].options["min_run"] == 3
    monkeypatch.syspath_prepend(DATA / "plugins")
    remeld.register(__import__("partial").ShortRummikub)
    assert studies.load(folder).game(1).rules.deck.jokers == 0
    resume = partial(remeld.simulate, "short-rummikub", players=2, deals=3, out=folder)
    assert_refused("it has jokers 0, not 2", resume, folder)


def test_a_new_folder_has_a_column_for_every_option():
    simulate(1)
    assert polars.read_parquet("r").select("option_min_run", "option_packs").row(0) == (3, 1)


@pytest.mark.parametrize("is_begun", [False, True])
@pytest.mark.parametrize("other", [{"seed": 1}, {"bots": "random"}, {"deals": 9}, "notes"])
def test_a_run_with_a_folder_keeps_what_else_its_file_of_records_holds(other, is_begun, tmp_path):
    if other == "notes":
        (tmp_path / "records").write_text('{"note": "mine"}\n')
    else:
        simulate(**{"deals": 4} | other, out=None, records="records")
    before = (tmp_path / "records").read_bytes()
    if is_begun:
        simulate(4)
    with pytest.raises(remeld.InputError, match=r"records that would be lost: line|is not a file of records"):
        simulate(4, records="records")
    assert ((tmp_path / "records").read_bytes(), (tmp_path / "r").exists()) == (before, is_begun)


def test_a_report_replaces_no_other_file(tmp_path):
    simulate(1)
    (tmp_path / "r.html").write_text("<p>mine")
    assert "is not a report" in run("report", tmp_path / "r").stderr
    assert (tmp_path / "r.html").read_text() == "<p>mine"
