"""`remeld solve --batch`."""

import json
import subprocess
import tracemalloc

import pytest

import remeld
from helpers.support import COMMAND, DATA
from helpers.terminal import hard_line, invoke, known_lines
from remeld._support import lines as _lines
from remeld.cli._batch_lines import LONGEST_LINE

GOOD = {"id": "é", "variant": "carousel", "table": ["8♥ 9♥ JK=TH"], "hand": "7H TC TS"}
ANSWER = {"id": "é", "cards": ["7H", "TC", "TS"], "table": ["7H 8H 9H", "TC TS JK=TH"], "loose": []}
LINE = json.dumps(GOOD, ensure_ascii=False)
OWN_COLUMNS = "--ignore-keys", "style,note", "--ignore-keys", "most_cards, most_points"


def answers(data, *flags, status=0):
    done = invoke("solve", "--batch", "-", *flags, typed=data, status=status)
    return [json.loads(line) for line in done.stdout_bytes.splitlines()]


@pytest.mark.parametrize("goal", ["cards", "points"])
@pytest.mark.parametrize("name", ["examples", "eager"])
def test_known_positions_are_answered_in_order(name, goal):
    done = invoke("solve", "--batch", DATA / "positions" / f"{name}.jsonl", "--goal", goal, *OWN_COLUMNS)
    for line, text in zip(known_lines(name), done.stdout.splitlines(), strict=True):
        answer, rules = json.loads(text), remeld.rules(line["variant"])
        worth = len(answer["cards"]) if goal == "cards" else rules.points(answer["cards"])
        assert (answer["id"], worth) == (line["id"], line[f"most_{goal}"])


@pytest.mark.parametrize("chunk", [1, 7, 2**18])
@pytest.mark.parametrize(
    "data",
    [
        f"{LINE}\n{LINE}".encode(),
        f"{LINE}\r\n\r\n \t\r\n{LINE}\r\n".encode("utf-8-sig"),
        f"{LINE}\r{LINE}\r".encode(),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"{LINE}\r\n{LINE}\r\n".encode("utf-16"),
        f"\ufeff{LINE}\r\n{LINE}\r\n".encode("utf-16-be"),
        f"{LINE}\n{LINE}\n".encode("utf-16-le"),
        f"{LINE}\n{LINE}\n".encode("utf-32"),
    ],
    ids=["plain", "notepad", "cr", "joined", "powershell", "big-endian", "unmarked", "utf-32"],
)
def test_files_as_editors_save_them(data, chunk, monkeypatch):
    monkeypatch.setattr(_lines, "_CHUNK_BYTES", chunk)
    assert answers(data) == [ANSWER, ANSWER]


BAD_LINES = {
    "not JSON": (b"hand: 7H", None, "JSON"),
    "cut short": (b'{"id": "x", "variant": "car', "x", "JSON"),
    "no object": (b"[1, 2]", None, "object"),
    "no hand": (b'{"variant": "zap", "id": 5}', 5, "hand"),
    "no variant": (b'{"id": 5, "hand": ""}', 5, "variant"),
    "wrong type": (b'{"variant": "zap", "hand": "", "opened": "no", "id": [1]}', [1], "opened"),
    "bad card": (b'{"id": 0, "variant": "zap", "hand": "7X"}', 0, "7X"),
    "bad bytes": (b'{"id": 1, "variant": "zap", "hand": "\xff\xfe"}', 1, "byte 0xFF at column 38"),
    "only bytes": (b"\xff\xfe\x00\xd8", None, "byte 0xFF at column 1"),
    "bad option": (b'{"id": 2, "variant": "zap", "hand": "", "options": {"packs": [9]}}', 2, "packs"),
    "a file": (b'{"id": 3, "variant": "house.toml", "hand": ""}', 3, "unknown variant"),
    "too deep": (b'{"id": 4, "hand": ' + b"[" * 1_000_000, 4, "deep"),
    "too long": (b'{"id": 6, "hand": "' + b"7H " * LONGEST_LINE + b'"}', 6, "too long"),
}


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_bad_line_gets_an_error_and_the_rest_go_on(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.toml").write_text('base = "zap"')
    line, id, cause = BAD_LINES[name]
    first, failure, last = answers(b"\n".join([LINE.encode(), b"", line, LINE.encode()]), status=2)
    assert (first, last) == (ANSWER, ANSWER)
    assert (failure.keys(), failure["id"]) == ({"id", "error"}, id)
    assert failure["error"].startswith("line 3: ")
    assert cause in failure["error"]


def test_optional_keys_and_others():
    line = {"variant": "rummikub", "table": [], "hand": ["r1", "r2", "r3"], "note": {"any": ["thing"]}}
    extras = [
        dict.fromkeys(("loose", "opened", "players", "options")),
        {"opened": True},
        {"opened": False, "players": 2, "options": {"opening_points": 6}},
    ]
    found = answers("\n".join(json.dumps(line | extra) for extra in extras), *OWN_COLUMNS)
    assert [answer["table"] for answer in found] == [[], ["r1 r2 r3"], ["r1 r2 r3"]]


@pytest.mark.parametrize(
    ("more", "laid"),
    [
        ({}, "r1 r2 r3 r4"),
        ({"goal": "Points"}, "b13 o13 k13"),
        ({"must_keep": "r4", "must_lay": ["r1"]}, "r1 r2 r3"),
        ({"MOST": "3", "ties": "points"}, "b13 o13 k13"),
        ({"most": None, "fewest": 5.0}, "r1 r2 r3 r4 b13 o13 k13"),
        ({"weights": {"o13": 9}, "budget": 100_000}, "b13 o13 k13"),
    ],
)
def test_a_line_takes_all_that_solve_does(more, laid):
    line = {"variant": "rummikub", "hand": "r1 r2 r3 r4 b13 k13 o13", "opened": True}
    line |= {} if "MOST" in more else {"most": 4}
    assert [answer["cards"] for answer in answers(json.dumps(line | more))] == [laid.split()]


@pytest.mark.parametrize(
    ("key", "nearest"), [("mustKeep", "must_keep"), ("unopened", "opened"), ("rack", "hand"), ("tabel", "table")]
)
def test_an_unknown_key_is_refused_unless_it_is_named(key, nearest):
    text = f"{json.dumps(GOOD | {key: None})}\n" * 2
    assert all(f"nearest known key is '{nearest}'" in one["error"] for one in answers(text, status=2))
    assert answers(text, "--ignore-keys", key.upper()) == [ANSWER, ANSWER]


def test_a_files_own_column_may_have_any_name():
    line = json.dumps(GOOD | {"Unnamed: 0": 1, "goal": "to win"})
    assert answers(line, "--ignore-keys", "Unnamed: 0,goal") == [ANSWER]


def test_a_key_in_two_spellings_and_a_bad_limit_spoil_only_their_lines():
    lines = [GOOD | {"Hand": "7H"}, GOOD | {"must_keep": "AS"}, GOOD | {"budget": 0}, GOOD]
    found = answers("\n".join(map(json.dumps, lines)), status=2)
    assert ["twice" in found[0]["error"], "AS" in found[1]["error"], "budget" in found[2]["error"]] == [True] * 3
    assert found[3] == ANSWER


def test_the_lines_that_remeld_prints_are_accepted(tmp_path):
    puzzle = invoke("puzzle", "rummikub", "--seed", 1, "--grade", 1, "--answer", "--json").stdout
    assert answers(puzzle)[0]["cards"] == json.loads(puzzle)["hand"]
    flags = "-o", "opening_points=6", "--hand", "r1 r2 r3 k9", "--save", tmp_path / "game.json", "--json"
    assert answers(invoke("assist", "rummikub", *flags, typed="").stdout)[0]["cards"] == ["r1", "r2", "r3"]


def test_an_id_comes_back_as_it_was_written():
    id = "123456789012345678901234567890.10"
    assert id in invoke("solve", "--batch", "-", typed=f'{{"id": {id}, "variant": "zap", "hand": ""}}').stdout


def test_the_commands_variant_serves_lines_that_name_none(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text('base = "machiavelli"\n[options]\nace = "wrap"\n')
    found = answers('{"hand": "KH AH 2H"}\n{"hand": "KH AH 2H", "variant": "machiavelli"}', house)
    assert [answer["table"] for answer in found] == [["KH AH 2H"], []]


def test_a_spent_budget_is_an_error():
    [failure] = answers(json.dumps(hard_line()), "--budget", 1, *OWN_COLUMNS, status=2)
    assert "budget" in failure["error"]
    assert "cards" not in failure


def test_a_program_that_waits_gets_each_answer():
    with subprocess.Popen([*COMMAND, "solve", "--batch", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        for line, key in (("x", "error"), (LINE, "cards"), (LINE + "\r", "cards")):
            child.stdin.write(f"{line}\n".encode())
            child.stdin.flush()
            assert key in json.loads(child.stdout.readline())
    assert child.returncode == 2


@pytest.mark.parametrize("ending", ["\n", " "])
def test_reading_takes_flat_memory(tmp_path, ending):
    path = tmp_path / "long.jsonl"
    path.write_text(("x" * 999 + ending) * 30_000)
    tracemalloc.start()
    count = sum(map(len, _lines.line_batches(str(path), 2000)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == (30_000 if ending == "\n" else 1)
    assert peak < 5_000_000
