"""`remeld assist` and `remeld puzzle`."""

import json
import shutil
import signal
from pathlib import Path

import pytest

import remeld
from helpers.support import DATA, VARIANTS, run
from helpers.terminal import invoke, spawn
from oracle import Case, most_kept

SAVE = Path("remeld-assist-rummikub.json")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def after(*lines, start=("rummikub",)):
    return json.loads(invoke("assist", *start, "--json", typed="\n".join(lines)).stdout)


def test_a_game_is_followed_from_what_changed():
    shown = invoke("assist", "rummikub", typed="hand r1 r2 r10 b10 k7\n+k10\nplay\nlaid r3 r4 r5\nlaid o10\n").stdout
    assert "1. Lay b10 r10 k10" in shown
    assert "1. Add r1 r2 to r3 r4 r5" in shown
    now = after(start=("--resume", SAVE))
    assert (now["table"], now["hand"], now["opened"]) == (["b10 o10 r10 k10", "r3 r4 r5"], ["r1", "r2", "k7"], True)
    assert now["advice"]["cards"] == ["r1", "r2"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["laid r1 r2"], {"table": [], "heap": ["r1", "r2"]}),
        (["laid r1 r2", "laid r3"], {"table": ["r1 r2 r3"], "heap": []}),
        (["table r1 r2 r3 r4", "laid b4 k4"], {"table": ["r1 r2 r3", "b4 r4 k4"]}),
        (["table r1 r2 r3 r4 r5 r6", "moved r4 r5 r6"], {"table": ["r4 r5 r6", "r1 r2 r3"]}),
        (["table r1 r2 r3 r4 r5", "moved r2 r3 r4"], {"table": ["r2 r3 r4"], "heap": ["r1", "r5"]}),
        (["heap r1 r2 r3 k9", "moved r1 r2 r3"], {"table": ["r1 r2 r3"], "heap": ["k9"]}),
        (["hand r1 r2 r3 r4", "opened", "play r1 r2 r3"], {"table": ["r1 r2 r3"], "hand": ["r4"]}),
        (["hand r1 r2", "-r1"], {"hand": ["r2"]}),
        (["hand r1", "opened", "laid k1 k2 k3", "new"], {"hand": [], "table": [], "opened": False}),
        (["hand r1", "drew r2", "new", "undo", "undo"], {"hand": ["r1"]}),
    ],
)
def test_each_kind_of_change(lines, expected):
    assert after(*lines).items() >= expected.items()


@pytest.mark.parametrize(
    ("start", "line", "doubt", "melds", "expected"),
    [
        (["tahiti", "--table=6H 7H 8H", "--loose=3H 4H"], "laid 5H", "loose", "4H 5H 6H 7H 8H", {"loose": ["3H"]}),
        (["tahiti", "--loose=5H 9C"], "laid 6H 7H 8H", "loose", "6H 7H 8H", {"loose": ["5H", "9C"]}),
        (["carousel", "--table=8H 9H TH"], "laid JK", "joker", "JK=7H 8H 9H TH", {"table": ["JK=7H 8H 9H TH"]}),
        (["carousel", "--table=8H 9H TH", "--hand=JK 2C"], "play JK", "joker", "8H 9H TH JK=JH", {"hand": ["2C"]}),
        (["sabra", "--table=r3 j r5 / r7 r8 r9"], "laid r6", "joker", "r6 r7 r8 r9", {"heap": []}),
    ],
)
def test_it_asks_for_the_melds_where_they_matter(start, line, doubt, melds, expected):
    said = invoke("assist", *start, "--json", typed=line, status=2).stderr
    assert doubt in said
    assert f"{line} in MELDS" in said
    assert after(f"{line} in {melds}", start=start).items() >= expected.items()


@pytest.mark.parametrize(
    ("start", "line", "expected"),
    [
        (["tahiti", "--loose=5H 9C"], "laid 6H 7H", {"loose": ["9C"], "heap": []}),
        (["tahiti", "--loose=2S 9C"], "laid 6H 7H 8H", {"loose": ["9C", "2S"]}),
        (["carousel", "--table=8H 9H TH"], "laid JK=7H", {"table": ["JK=7H 8H 9H TH"]}),
        (["carousel", "--table=8H 9H JK=TH"], "laid 7H", {"table": ["7H 8H 9H JK=TH"]}),
        (["sabra", "--table=r3 j r5 / b7 b8 b9"], "laid b6", {"table": ["r3 j=r4 r5", "b6 b7 b8 b9"]}),
    ],
)
def test_it_works_out_melds_that_do_not_matter(start, line, expected):
    now = after(line, start=start)
    assert {key: sorted(now[key]) for key in expected} == {key: sorted(value) for key, value in expected.items()}


def test_a_player_s_own_letters_last_the_whole_game():
    after("hand h1 h2", "opened", "laid h3 h4 h5 h6", "moved h4 h5 h6", start=["rummikub", "--colours", "r,b,h,o"])
    now = after("drew r9", start=[SAVE])
    assert (now["table"], now["heap"], now["advice"]["cards"]) == (["h4 h5 h6"], ["h3"], ["h1", "h2"])
    assert "--colours" in invoke("assist", "rummikub", typed="hand g5").stdout


def test_an_older_save_with_a_bound_joker_in_its_heap_opens_and_asks_for_the_meld():
    saved = json.loads((DATA / "formats" / "assist-2.json").read_text())
    moment = {"typed": "", "table": [], "heap": "8H 9H JK", "loose": "", "hand": "7H", "opened": True}
    SAVE.write_text(json.dumps(saved | {"variant": "carousel", "options": {}, "moments": [moment]}))
    assert "JK, whose meld matters" in invoke("assist", SAVE, typed="drew 2C").stdout
    assert json.loads(SAVE.read_text())["moments"][-1]["heap"] == "8H 9H JK"
    assert after("table 8H 9H JK=TH", start=[SAVE])["advice"]["cards"] == ["7H"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("drwe r1", "did you mean 'drew'"),
        ("drew r1 r1", "too many copies of r1"),
        ("drew", "name the"),
        ("lost k9", "does not hold k9"),
        ("play", "you have no play"),
        ("play r1 r2 r3", "must be worth 30"),
        ("table r1 r5", "type heap"),
        ("moved k1 k2 k3", "the table has no k1 k2 k3"),
        ("undo", "nothing to undo"),
        ("new deal", "by itself"),
    ],
)
def test_a_refused_line_changes_nothing(line, cause):
    assert cause in invoke("assist", "rummikub", "--hand", "r1 r2 r3", typed=line).stdout
    saved = SAVE.read_bytes()
    assert len(json.loads(saved)["moments"]) == 1
    assert "line 1: " in invoke("assist", SAVE, "--json", typed=f"{line}\ndrew k5", status=2).stderr
    assert SAVE.read_bytes() == saved


def test_a_killed_game_goes_on_and_can_still_be_undone():
    child = spawn("assist", "rummikub")
    for line in ("hand r1 r2", "drew k5"):
        child.expect_exact("help > ")
        child.sendline(line)
    child.expect_exact("help > ")
    child.kill(signal.SIGKILL)
    child.close()
    assert after(start=[SAVE])["hand"] == ["r1", "r2", "k5"]
    assert after("undo", start=[SAVE])["hand"] == ["r1", "r2"]


def test_no_file_is_overwritten_and_another_kind_is_refused():
    remeld.Match("rummikub").save(SAVE)
    before = SAVE.read_bytes()
    assert after("hand r1")["save"] == "remeld-assist-rummikub-2.json"
    assert "already exists" in invoke("assist", "rummikub", "--save", SAVE, status=2).stderr
    assert "a save of remeld assist" in invoke("assist", SAVE, status=2).stderr
    assert SAVE.read_bytes() == before


def test_a_stored_game_opens_whole():
    shutil.copy(DATA / "formats" / "assist-2.json", SAVE)
    expected = {"table": ["b10 r10 k10", "r3 j=r4 r5"], "heap": ["k9"], "hand": ["r1", "r2"], "opened": True}
    assert after(start=[SAVE]).items() >= expected.items()
    assert after("undo", "undo", "undo", start=[SAVE]).items() >= {"table": [], "opened": False}.items()


@pytest.mark.parametrize("command", ["play", "assist"])
def test_resuming_names_the_plugin_that_it_needs(command):
    shutil.copy(DATA / "plugins" / "swap.py", "own rules.py")
    assert run(command, "swap", "--plugin", "own rules.py", "--save", "game.json", input="").returncode == 0
    refused = run(command, "--resume", "game.json", input="")
    assert refused.returncode == 2
    assert "add --plugin " in refused.stderr
    assert str(Path("own rules.py").absolute()) in refused.stderr


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_puzzle_is_seeded_and_its_answer_goes_out(variant):
    words = "puzzle", variant, "--seed", 5, "--json"
    puzzle, answered = (json.loads(invoke(*words, *more).stdout) for more in ([], ["--answer"]))
    answer = answered.pop("answer")
    assert puzzle == answered
    assert (answer["cards"], answer["broken"], puzzle["grade"]) == (puzzle["hand"], 2, 2)
    assert json.loads(invoke(*words, "--check", " / ".join(answer["table"])).stdout)["correct"]
    assert invoke(*words, "--check", " / ".join(puzzle["table"]), status=2).stdout == ""


@pytest.mark.parametrize("grade", [0, 1, 2, 3])
def test_a_grade_is_the_fewest_melds_that_must_be_broken(grade):
    words = "puzzle", "machiavelli", "-o", "packs=1", "-o", "hand_size=5", "--grade", grade, "--json"
    puzzles = [json.loads(invoke(*words, "--seed", seed).stdout) for seed in range(3)]
    for puzzle in puzzles:
        case = Case(tuple(puzzle["table"]), tuple(puzzle["hand"]))
        assert len(case.table) - most_kept(case, case.hand, ()) == grade
    assert len({tuple(puzzle["table"]) for puzzle in puzzles}) == 3


def test_a_puzzle_keeps_its_answer_until_it_is_asked_for():
    words = "puzzle", "rummikub", "--seed", 1, "--grade", "hard"
    assert "at least 4 melds" in (shown := invoke(*words).stdout)
    assert "Take " not in shown
    assert "Take " in invoke(*words, "--answer").stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--grade", "9"], "--grade takes"), (["--size", 6], "from 1 to 5"), (["--check", "2C 3C 4C"], "--seed")],
)
def test_a_puzzle_that_cannot_be_set_is_refused(flags, cause):
    assert cause in invoke("puzzle", "zap", *flags, status=2).stderr
