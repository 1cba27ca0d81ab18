"""Whatever stops a run, the same command finishes it, with no deal lost or doubled."""

import errno
import json
import os
import signal
import sys
import time

import duckdb
import pandas
import polars
import pytest

import remeld
from helpers.simulation import (
    GREEDY,
    QUICK,
    QUICK_ARGUMENTS,
    Patient,
    rows,
    shards,
    snapshot,
    started,
    stop_at,
)
from helpers.support import PATIENCE, run
from remeld import studies
from remeld._simulation.storage import writer as writing

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals or a limit on file sizes")
DEALS = 4000
# The command, but it stalls with its fourth shard written and not yet in place, so that it cannot outrun a signal.
STALLING = """
import itertools, pathlib, time
from remeld.cli import main

def replace(draft, target, move=pathlib.Path.replace, shards=itertools.count(1)):
    if pathlib.Path(target).name.startswith("part-") and next(shards) == 4:
        print("stalled", flush=True)
        while True:
            time.sleep(0.01)
    return move(draft, target)

pathlib.Path.replace = replace
main()
"""


def simulate(place, **changes):
    arguments = QUICK | {"deals": DEALS, "out": place / "results", "records": place / "records"} | changes
    return remeld.simulate("machiavelli", **arguments)


def command(place, shard_size=50):
    files = "--out", place / "results", "--records", place / "records"
    return [*QUICK_ARGUMENTS, "--deals", DEALS, *files, "--shard-size", shard_size, "--json"]


def outcome(place, summary):
    return summary, rows(place / "results"), (place / "records").read_bytes()


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    place = tmp_path_factory.mktemp("unbroken")
    return outcome(place, simulate(place))


def assert_resumes(place, unbroken):
    kept = snapshot(place / "results")
    assert 0 < studies.load(place / "results").done < DEALS
    assert outcome(place, simulate(place)) == unbroken
    assert kept.items() < snapshot(place / "results").items()
    assert sorted(path.name for path in place.iterdir()) == ["records", "results"]


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_run_resumes_after_a_signal(name, tmp_path, unbroken):
    folder = tmp_path / "results"
    with started(*command(tmp_path, 10), command=[sys.executable, "-c", STALLING, "simulate"]) as process:
        assert process.stderr.readline() == "stalled\n"
        process.send_signal(getattr(signal, name))
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    done = studies.load(folder).done
    assert len(pandas.read_parquet(folder)) == len(polars.read_parquet(folder)) == done
    assert len(duckdb.read_parquet(str(folder))) == done
    assert_resumes(tmp_path, unbroken)


@posix_only
def test_a_run_resumes_after_the_records_fill_the_disk(tmp_path, unbroken):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    done = run("simulate", *command(tmp_path), preexec_fn=limit)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"cannot write {tmp_path / 'records'}" in done.stderr
    assert_resumes(tmp_path, unbroken)


def test_a_run_resumes_after_a_shard_fills_the_disk(tmp_path, unbroken, monkeypatch):
    def fsync(file):
        if len(shards(tmp_path / "results")) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(remeld.InputError, match=r"cannot write .*parquet: No space left"):
            simulate(tmp_path, shard_size=100, records=None)
    assert_resumes(tmp_path, unbroken)


def test_ctrl_c_keeps_every_deal_that_was_counted(tmp_path, unbroken):
    with pytest.raises(KeyboardInterrupt):
        simulate(tmp_path, progress=stop_at(100))
    assert studies.load(tmp_path / "results").done >= 100
    (tmp_path / ".results.remeld-draft").write_bytes(b"half a shard")
    assert_resumes(tmp_path, unbroken)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text + b'{"format":1,"ver',
        lambda text: text[: len(text) // 2],
        lambda text: text[:40],
    ],
    ids=["ahead", "behind", "no whole line"],
)
def test_the_records_catch_up_with_the_folder(change, tmp_path, unbroken):
    with pytest.raises(KeyboardInterrupt):
        simulate(tmp_path, shard_size=100, progress=stop_at(500))
    (tmp_path / "records").write_bytes(change((tmp_path / "records").read_bytes()))
    assert_resumes(tmp_path, unbroken)


def test_a_deleted_shard_is_played_again(tmp_path, unbroken):
    simulate(tmp_path, shard_size=1000)
    shards(tmp_path / "results")[1].unlink()
    assert_resumes(tmp_path, unbroken)


def test_a_sweep_of_rotated_matches_resumes(tmp_path):
    def sweep(place, **changes):
        place.mkdir(exist_ok=True)
        means = {"out": place / "results", "records": place / "records", "shard_size": 6} | changes
        found = studies.sweep(
            "carousel", {"players": [2, 3]}, bots="random,greedy,...", matches=18, rotate=True, **means
        )
        return outcome(place, found)

    with pytest.raises(KeyboardInterrupt):
        sweep(tmp_path / "broken", progress=stop_at(24))
    seen = []
    assert sweep(tmp_path / "broken", progress=lambda done, total: seen.append(done)) == sweep(tmp_path / "whole")
    assert 24 < seen[0] <= seen[-1] == 36


def test_a_finished_run_is_only_read(tmp_path):
    first = json.loads(run("simulate", *command(tmp_path, 5000)).stdout)
    before, records = snapshot(tmp_path / "results"), (tmp_path / "records").read_bytes()
    again = json.loads(run("simulate", *command(tmp_path), "--threads", 1).stdout)
    assert again == first | {"seconds": pytest.approx(first["seconds"])}
    assert (snapshot(tmp_path / "results"), (tmp_path / "records").read_bytes()) == (before, records)


def test_slow_deals_are_saved_by_the_clock(tmp_path, monkeypatch):
    def slow(view):
        time.sleep(0.02 * (view.moves == 0))
        return GREEDY.choose(view)

    monkeypatch.setattr(writing, "SECONDS_BETWEEN_SHARDS", 0.01)
    simulate(tmp_path, bots=slow, deals=10, threads=1)
    assert len(shards(tmp_path / "results")) >= 5


def test_shards_are_drafted_inside_if_they_cannot_be_beside(tmp_path):
    (tmp_path / ".results.remeld-draft").mkdir()
    simulate(tmp_path, deals=5)
    assert len(polars.read_parquet(tmp_path / "results")) == 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 1}, "seed 0, not 1"),
        ({"deals": 29}, "30 deals, not 29 deals"),
        ({"deals": None, "matches": 30}, "30 deals, not 30 matches"),
        ({"players": 3, "bots": Patient(1)}, "players 2, not 3"),
        ({"jokers": 1}, "jokers 0, not 1"),
        ({"bots": "greedy"}, "bots Patient,Patient, not greedy,greedy"),
        ({"bots": Patient(9)}, "now plays differently: the bot Patient has changed"),
    ],
)
def test_a_different_run_is_refused_and_left_untouched(change, cause, tmp_path):
    arguments = {"deals": 30, "bots": Patient(1), "threads": 1}
    simulate(tmp_path, **arguments)
    before = snapshot(tmp_path / "results"), (tmp_path / "records").read_bytes()
    with pytest.raises(remeld.InputError, match=f"holds a different run: .*{cause}"):
        simulate(tmp_path, **arguments | change)
    assert (snapshot(tmp_path / "results"), (tmp_path / "records").read_bytes()) == before


def test_someone_elses_folder_or_file_is_refused(tmp_path):
    (tmp_path / "notes.txt").touch()
    for out, cause in ((tmp_path, "other files, such as notes.txt"), (tmp_path / "notes.txt", "cannot use")):
        with pytest.raises(remeld.InputError, match=cause):
            remeld.simulate("machiavelli", out=out)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_a_folder_in_use_is_refused_and_its_run_goes_on(tmp_path, unbroken):
    refusals = []

    def intrude(done, total):
        if not refusals:
            refusals.append(run("simulate", *command(tmp_path)))
            with pytest.raises(remeld.InputError, match="in use"):
                simulate(tmp_path)

    assert outcome(tmp_path, simulate(tmp_path, progress=intrude)) == unbroken
    assert refusals[0].returncode == 2
    assert "in use by a simulation that is still running" in refusals[0].stderr
