"""Damaged files are named or written again, and two runs never share one."""

import os
import shutil
import signal

import pytest

import remeld
from helpers.simulation import EARLIER_RULES, QUICK, QUICK_ARGUMENTS, rows, shards, started
from helpers.support import DATA, PATIENCE, wait_for
from remeld import studies

RELEASED = {"bots": "random,greedy,points,hoarder", "deals": 40, "seed": 1} | EARLIER_RULES


def zeroed(data, start, count=4):
    return data[:start] + bytes(count) + data[start + count :]


def test_any_change_to_a_file_of_a_folder_is_named(tmp_path):
    remeld.simulate("machiavelli", **QUICK, deals=20, out=tmp_path)
    for path in (shards(tmp_path)[0], tmp_path / "run.parquet"):
        data = path.read_bytes()
        for start in range(0, len(data), 41):
            path.write_bytes(data[:start] + bytes([data[start] ^ 1]) + data[start + 1 :])
            with pytest.raises(remeld.RecordError, match=path.name):
                studies.load(tmp_path)
        path.write_bytes(data)


def test_damage_to_a_shard_with_no_checksum_is_named_on_resuming(tmp_path):
    source, refusals = DATA / "formats" / "results-1-unfinished", []
    for start in range(4, shards(source)[1].stat().st_size - 8, 173):
        folder = shutil.copytree(source, tmp_path / str(start))
        shard = shards(folder)[1]
        shard.write_bytes(zeroed(shard.read_bytes(), start))
        # Today's bots play these deals differently, so a shard that is sound is refused too.
        with pytest.raises(remeld.InputError) as caught:
            studies.sweep("zap", {"variant": ["machiavelli", "rummikub"]}, **RELEASED, out=folder)
        if isinstance(caught.value, remeld.RecordError):
            refusals.append(shard.name in str(caught.value))
        else:
            assert rows(folder) == rows(source)
    assert len(refusals) > 20
    assert all(refusals)


@pytest.mark.parametrize("has_checksums", [True, False])
def test_damaged_records_are_played_again(has_checksums, tmp_path):
    def simulate(records=tmp_path / "records"):
        remeld.simulate("machiavelli", **QUICK, deals=60, shard_size=20, out=tmp_path / "r", records=records)

    if not has_checksums:
        simulate(None)
    simulate()
    whole = (tmp_path / "records").read_bytes()
    for damaged in (zeroed(whole, len(whole) // 2), *[whole.replace(b'"7H"', b'"8H"', 1)] * has_checksums):
        (tmp_path / "records").write_bytes(damaged)
        simulate()
        assert (tmp_path / "records").read_bytes() == whole


@pytest.mark.parametrize("first", [None, "first"])
@pytest.mark.parametrize("second", [None, "second"])
def test_a_second_run_is_refused_the_same_records(first, second, tmp_path, monkeypatch):
    def intrude(done, total):
        with pytest.raises(remeld.InputError, match="records is in use by a simulation that is still running"):
            remeld.simulate("tahiti", deals=3, out=second, records=tmp_path / "records")

    monkeypatch.chdir(tmp_path)
    remeld.simulate("machiavelli", deals=3, out=first, records="records", progress=intrude)
    assert set(os.listdir()) == {"records", first or "records"}
    assert [remeld.Game.from_json(line).deal for line in (tmp_path / "records").read_text().splitlines()] == [0, 1, 2]


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
@pytest.mark.parametrize(("name", "left"), [("SIGTERM", 0), ("SIGKILL", 2)])
def test_a_stopped_run_s_draft_and_lock_do_not_stay(name, left, tmp_path):
    with started(*QUICK_ARGUMENTS, "--deals", 10**9, "--records", tmp_path / "records") as process:
        wait_for(lambda: any(path.stat().st_size for path in tmp_path.iterdir()))
        process.send_signal(getattr(signal, name))
        assert (process.wait(PATIENCE), process.stderr.read()) == (-getattr(signal, name), "")
    assert len(os.listdir(tmp_path)) == left
    remeld.simulate("machiavelli", deals=1, records=tmp_path / "records")
    assert os.listdir(tmp_path) == ["records"]
