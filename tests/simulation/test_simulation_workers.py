"""Worker processes: what reaches them, what they report, and that they end."""

import json
import os
import signal
import subprocess
import sys
import threading

import psutil
import pytest

import remeld
from helpers.simulation import QUICK, cheating, dying, moody, plugin_text, raising, reading_input, started
from helpers.support import PATIENCE, run, wait_for
from remeld import studies

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals or a pseudo-terminal")
SCRIPT = """
import os
import remeld

def mine(view):
    open(f"played-by-{os.getpid()}", "w").close()
    return remeld.bot("greedy").choose(view)

def main():
    summary = remeld.simulate("machiavelli", 2, packs=1, hand_size=7, bots=mine, deals=12, threads=2)
    print(summary.turns, os.path.exists(f"played-by-{os.getpid()}"))

main()
"""
NOISY = """
import os, remeld
print("loading")

def noisy(view):
    print("choosing")
    return remeld.bot("greedy").choose(view)

def stuck(view):
    open(f"stuck-{os.getpid()}", "w").close()
    while True:
        pass

def raw(view):
    os.write(1, b"below Python")
    return noisy(view)

@hookimpl
def remeld_bots():
    return {"raw": raw, "noisy": noisy, "stuck": stuck}
"""


@pytest.fixture
def plugin(tmp_path):
    (tmp_path / "mine.py").write_text(plugin_text(extra=NOISY), encoding="utf-8")
    return tmp_path / "mine.py"


@pytest.mark.parametrize("how", [["script.py"], ["-"], ["-m", "script"]])
def test_a_bot_in_a_main_script_with_no_guard_plays_in_workers(how, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    done = subprocess.run([sys.executable, *how], input=SCRIPT, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == (f"{remeld.simulate('machiavelli', **QUICK, deals=12).turns} False\n", "")


def test_a_module_that_simulates_as_it_is_imported_starts_no_chain_of_workers(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT, encoding="utf-8")
    done = subprocess.run([sys.executable, "-c", "import script"], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert "put it under `if __name__" in done.stderr


def test_a_bot_that_cannot_be_pickled_plays_here():
    lock = threading.Lock()

    def locked(view, chance):
        with lock:
            return moody(view, chance)

    with pytest.warns(RuntimeWarning, match="one core.*cannot be pickled"):
        summary = remeld.simulate("machiavelli", **QUICK, bots=locked, deals=9, threads=2)
    assert summary.by_seat == remeld.simulate("machiavelli", **QUICK, bots=moody, deals=9, threads=1).by_seat


def test_what_a_plugin_prints_in_a_worker_stays_out_of_the_json(plugin):
    done = run("simulate", "mine", "--plugin", plugin, "--bots", "raw", "--deals", 4, "--threads", 2, "--json")
    assert json.loads(done.stdout)["turns"] == remeld.simulate("machiavelli", deals=4).turns
    assert "choosing" in done.stderr
    assert "below Python" in done.stderr


def test_a_plugins_bot_reaches_workers_without_its_variant(plugin):
    remeld.register(plugin)
    summary = remeld.simulate("machiavelli", **QUICK, bots="noisy", deals=4, processes=2)
    assert summary.by_seat == remeld.simulate("machiavelli", **QUICK, deals=4).by_seat


@pytest.mark.parametrize(("bot", "fault"), [(raising, "raised ZeroDivisionError"), (cheating, "made an illegal move")])
def test_the_first_fault_of_a_bot_is_reported_with_its_seed_and_move(bot, fault):
    messages = []
    for threads in (1, 2):
        with pytest.raises(remeld.BotError, match=rf"seed 6, deal \d+, move \d+: .* seat 1 {fault}") as caught:
            remeld.simulate("machiavelli", **QUICK, bots=["greedy", bot], seed=6, threads=threads)
        messages.append(str(caught.value))
    assert messages[0] == messages[1]


def test_a_worker_that_dies_is_reported_and_the_others_are_stopped():
    before = set(psutil.Process().children())
    with pytest.raises(studies.WorkerError, match="ended with status 7"):
        remeld.simulate("machiavelli", bots=dying, threads=2)
    assert set(psutil.Process().children()) <= before


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_workers_end_with_their_parent_even_if_a_bot_never_answers(name, status, plugin, tmp_path):
    with started("mine", "--plugin", plugin, "--bots", "stuck", "--threads", 2, cwd=tmp_path) as process:
        wait_for(lambda: len(list(tmp_path.glob("stuck-*"))) == 2)
        workers = psutil.Process(process.pid).children()
        assert len(workers) == 2
        process.send_signal(getattr(signal, name))
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
        assert process.returncode == status
        wait_for(lambda: all(map(is_gone, workers)))


def is_playing(process):
    return any(thread.user_time > 0.3 for thread in process.threads()[1:])


@posix_only
@pytest.mark.parametrize("bots", ["greedy", "expert:effort=10000"])
def test_ctrl_c_stops_native_bots_however_slow(bots, tmp_path):
    with started("machiavelli", "--bots", bots, "--deals", 10**10, "--out", tmp_path / "r") as process:
        wait_for((tmp_path / "r" / "run.parquet").exists)
        wait_for(lambda: is_playing(psutil.Process(process.pid)))
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=PATIENCE)[1].startswith("stopped: the same command goes on")
        assert process.returncode == 130


@posix_only
def test_a_terminal_shows_a_progress_bar():
    import pexpect

    arguments = ["-m", "remeld", "simulate", "machiavelli", "--deals", "100000000"]
    terminal = pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    try:
        assert terminal.expect([r"[1-9][\d,]* of 100,000,000 deals", pexpect.EOF], timeout=PATIENCE) == 0
    finally:
        terminal.close(force=True)


def test_a_worker_s_standard_input_is_not_the_pipe_of_its_orders():
    assert remeld.simulate("tahiti", bots=reading_input, deals=2, processes=1).deals == 2
