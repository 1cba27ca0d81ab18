"""The engine as other programs meet it: a process and its pipes."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from helpers.engine import codes, encoded, request
from helpers.support import COMMAND, ROOT, run
from helpers.tools import needs
from remeld._engine.limits import Limits

ENGINE = [*COMMAND, "engine"]
UNRULY = """
import atexit, os, subprocess, sys
from remeld.plugin import Variant, hookimpl

def misbehave():
    print("by print")
    print("by the original stream", file=sys.__stdout__, flush=True)
    os.write(1, b"by descriptor \\xff\\n")
    subprocess.run([sys.executable, "-c", "import sys; print('by child', sys.stdin.read())"])
    assert sys.stdin.read() == "" and os.read(0, 100) == b""

misbehave()
atexit.register(misbehave)

@hookimpl
def remeld_variant():
    return Variant("unruly", base="machiavelli")

FAULTS = [SystemExit(3), ValueError("\\ud800\\n"), GeneratorExit(), RecursionError()]

@hookimpl
def remeld_veto():
    if FAULTS:
        raise FAULTS.pop()
    misbehave()
"""


def installed(folder):
    """The environment in which the plugin is found as an installed one."""
    about = folder / "unruly-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: unruly\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[remeld]\nunruly = unruly\n")
    return os.environ | {"PYTHONPATH": os.pathsep.join([str(folder), *sys.path])}


@pytest.mark.parametrize("is_installed", [True, False])
def test_an_unruly_plugin_neither_stops_the_engine_nor_spoils_its_streams(tmp_path, is_installed):
    (tmp_path / "unruly.py").write_text(UNRULY)
    # The padding keeps requests waiting in the pipe, where a plugin could take them.
    draws = [json.dumps(request("apply", [1, "draw"], id)).encode() + b" " * 20_000 for id in range(1, 7)]
    done = subprocess.run(
        ENGINE if is_installed else [*ENGINE, "--plugin", tmp_path / "unruly.py"],
        input=encoded(request("create", ["unruly"], 0), *draws),
        capture_output=True,
        env=installed(tmp_path) if is_installed else None,
    )
    responses = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [one["id"] for one in responses]) == (0, list(range(7)))
    assert [codes(one)[0] for one in responses[1:5]] == [3, -32603, 3, 3]
    assert responses[-1]["result"]["status"]["moves"] == 2
    for way in (b"by print", b"by the original stream", b"by descriptor", b"by child"):
        assert way in done.stderr
    assert b"Traceback" not in done.stderr


def test_each_line_is_answered_at_once_in_utf8_whatever_the_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    command = [*ENGINE, "--max-games", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as engine:

        def ask(message):
            engine.stdin.write(encoded(message))
            engine.stdin.flush()
            return json.loads(engine.stdout.readline())

        solved = ask(json.dumps(request("solve", ["zap", "7♥ 8♥ 9♥"], "♥"), ensure_ascii=False).encode())
        assert (solved["id"], solved["result"]["table"]) == ("♥", ["7H 8H 9H"])
        assert codes(ask(b"x" * 3 * Limits().line_bytes)) == (-32600, "line_too_long")
        assert ask(request("create", ["zap"]))["result"]["game"] == 1
        assert codes(ask(request("create", ["zap"]))) == (4, "too_many_games")
    assert engine.returncode == 0


def test_a_client_that_goes_away_ends_it_quietly():
    with subprocess.Popen(ENGINE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as engine:
        engine.stdout.close()
        engine.stdin.write(encoded(request("games")))
        engine.stdin.close()
        assert b"Traceback" not in engine.stderr.read()
    assert engine.returncode != 0


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_it_runs_with_standard_error_closed(tmp_path):
    (tmp_path / "unruly.py").write_text(UNRULY)
    command = ["sh", "-c", 'exec "$@" 2>&-', "sh", *ENGINE, "--plugin", tmp_path / "unruly.py"]
    done = subprocess.run(command, input=encoded(request("games")), stdout=subprocess.PIPE)
    assert json.loads(done.stdout)["result"] == []


def test_a_missing_plugin_file_is_bad_input(tmp_path):
    done = run("engine", "--plugin", tmp_path / "absent.py", input="")
    assert (done.returncode, done.stdout, "absent.py" in done.stderr) == (2, "", True)


def node(*arguments):
    needs("node")
    command = [shutil.which("node"), ROOT / "examples" / "node" / "match.mjs", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("variant", ["carousel", "zap"])
def test_the_node_client_plays_a_whole_match(variant):
    done = node(variant, "1", *ENGINE)
    assert done.returncode == 0, done.stderr
    *deals, last = done.stdout.splitlines()
    assert [line.split(":")[0] for line in deals] == [f"Deal {number}" for number in range(1, len(deals) + 1)]
    totals = [int(total) for total in deals[-1].split("totals ")[1].split(",")]
    assert max(totals) >= 150 if variant == "carousel" else len(deals) == 3
    assert last.startswith("Final scores")


def test_the_node_client_reports_an_error():
    done = node("zapp", "1", *ENGINE)
    assert (done.returncode, "did you mean 'zap'" in done.stderr) == (1, True)
