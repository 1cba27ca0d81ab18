"""A real Dask scheduler and its workers, each a process on loopback."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager, suppress

import distributed
import pytest
from dask import config as configuration

import remeld
from helpers.simulation import (
    OWN_MEASURES,
    QUICK,
    QUICK_ARGUMENTS,
    cheating,
    moody,
    plugin_text,
    rows,
    shards,
    started,
)
from helpers.support import PATIENCE, run, wait_for
from remeld import studies
from remeld._simulation.run import cluster

pytestmark = pytest.mark.lowest
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def dask(program, *arguments, **keywords):
    command = [sys.executable, "-m", f"distributed.cli.dask_{program}"]
    return started(
        *arguments, *LOOPBACK, command=command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **keywords
    )


@contextmanager
def scheduler(place):
    file = place / "scheduler.json"
    with dask("scheduler", "--port", 0, "--scheduler-file", file) as process:
        # The file is made before it is written.
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        with distributed.Client(scheduler_file=str(file), set_as_default=False, timeout=PATIENCE) as client:
            yield client, process


@contextmanager
def workers(client, place, count):
    total, environment = len(client.nthreads()) + count, os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    arguments = client.scheduler.address, "--nthreads", 1, "--no-nanny", "--local-directory", place
    with ExitStack() as stack:
        processes = [stack.enter_context(dask("worker", *arguments, env=environment)) for _ in range(count)]
        client.wait_for_workers(total, timeout=PATIENCE)
        yield processes


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    place = tmp_path_factory.mktemp("cluster")
    with scheduler(place) as (client, _), workers(client, place, 1):
        yield client


def test_a_worker_killed_mid_run_changes_nothing(client, tmp_path):
    arguments = QUICK | {"deals": 6000, "bots": "random,greedy", "rotate": True, "shard_size": 200}
    alone = remeld.simulate("machiavelli", **arguments, out=tmp_path / "alone", records=tmp_path / "alone.jsonl")
    killed_at = []
    with workers(client, tmp_path, 1) as [victim]:

        def kill(done, total):
            # Best while it holds work, but workers that outrun this process may never be caught with any.
            if done > 500 and not killed_at and (done > 3000 or all(client.processing().values())):
                victim.kill()
                killed_at.append(done)

        files = {"out": tmp_path / "shared", "records": tmp_path / "shared.jsonl"}
        assert remeld.simulate("machiavelli", **arguments, **files, cluster=client, progress=kill) == alone
    assert killed_at[0] < 6000
    assert rows(tmp_path / "shared") == rows(tmp_path / "alone")
    assert (tmp_path / "shared.jsonl").read_bytes() == (tmp_path / "alone.jsonl").read_bytes()
    wait_for(lambda: len(client.nthreads()) == 1)


def test_the_command_takes_an_address(client):
    done = run("simulate", *QUICK_ARGUMENTS, "--deals", 40, "--cluster", client.scheduler.address, "--json")
    assert json.loads(done.stdout)["mean_scores"] == remeld.simulate("machiavelli", **QUICK, deals=40).mean_scores


@contextmanager
def relay(port, delay):
    """An address on loopback that passes everything to and from `port`, each way `delay` seconds late."""

    async def carry(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(2**20):
                await asyncio.sleep(delay)
                writer.write(data)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    with asyncio.Runner() as runner:
        server, stop = runner.run(asyncio.start_server(connect, "127.0.0.1", 0)), asyncio.Event()
        thread = threading.Thread(target=runner.get_loop().run_until_complete, args=[stop.wait()])
        thread.start()
        try:
            yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            runner.get_loop().call_soon_threadsafe(stop.set)
            thread.join()
            server.close()


def test_a_cluster_answers_however_far_away_it_is(client):
    with relay(int(client.scheduler.address.rpartition(":")[2]), 0.12) as address:
        summary = remeld.simulate("machiavelli", **QUICK, deals=30, cluster=address)
    assert summary == remeld.simulate("machiavelli", **QUICK, deals=30)


def test_a_worker_with_another_build_is_reported(client, monkeypatch):
    monkeypatch.setattr(cluster, "package_source", lambda: "other")
    with pytest.raises(studies.WorkerError, match="cannot play: it has another build of Remeld"):
        remeld.simulate("machiavelli", cluster=client)


def test_python_bots_and_per_move_hooks_play_there(client):
    arguments = {"bots": [moody, lambda view: view.actions[0]], "matches": 2}
    assert remeld.simulate("zap", **arguments, cluster=client) == remeld.simulate("zap", **arguments, threads=1)
    with pytest.raises(remeld.BotError, match="seed 0, deal 0, move 1"):
        remeld.simulate("machiavelli", bots=cheating, cluster=client)


def test_measures_and_bots_from_a_file_need_no_copy_there(client, tmp_path):
    def sweep(**means):
        (tmp_path / "mine.py").write_text("first = lambda view: view.actions[0]\nmoves = lambda game: len(game.moves)")
        measures, bots = ["common", *OWN_MEASURES, f"{tmp_path}/mine.py:moves"], f"{tmp_path}/mine.py:first,greedy"
        means["progress"] = lambda *_: (tmp_path / "mine.py").unlink(missing_ok=True)
        found = studies.sweep(
            "machiavelli", {"jokers": [0, 2]}, **QUICK, bots=bots, measures=measures, deals=20, **means
        )
        return found, found[1].change

    assert sweep(cluster=client) == sweep(threads=1)


def test_a_cluster_that_adapts_from_no_workers_starts(tmp_path):
    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **place) as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="100ms")
        summary = remeld.simulate("tahiti", deals=5, cluster=adaptive.scheduler_address, cluster_wait=PATIENCE)
    assert summary == remeld.simulate("tahiti", deals=5)


def test_a_worker_with_another_python_is_reported(client, monkeypatch):
    monkeypatch.setattr(cluster, "_VERSIONS", ("3.0", remeld.__version__))
    with pytest.raises(studies.WorkerError, match=r"has Python 3\.\d\d, and this machine has 3\.0"):
        remeld.simulate("machiavelli", cluster=client)


def test_a_worker_does_not_play_an_old_copy_of_an_edited_plugin(client, tmp_path):
    for penalty in (1, 25):
        (tmp_path / "edited.py").write_text(plugin_text("edited", penalty), encoding="utf-8")
        remeld.register(tmp_path / "edited.py")
        assert remeld.simulate("edited", deals=3, cluster=client) == remeld.simulate("edited", deals=3)


def test_a_worker_without_the_plugin_is_reported(client, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text(plugin_text("only-here"), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    remeld.register(__import__("only_here"))
    [address] = client.nthreads()
    with pytest.raises(studies.WorkerError, match=f"{address} cannot play: it lacks a plugin.*only_here"):
        remeld.simulate("only-here", cluster=client, out=tmp_path / "results")
    assert not (tmp_path / "results").exists()


def test_a_worker_with_another_copy_of_the_plugin_is_reported(client, tmp_path, monkeypatch):
    for side, penalty in (("here", 1), ("there", 2)):
        (tmp_path / side).mkdir()
        (tmp_path / side / "twofold.py").write_text(plugin_text("twofold", penalty), encoding="utf-8")
    client.run(lambda: sys.path.append(str(tmp_path / "there")))
    monkeypatch.syspath_prepend(tmp_path / "here")
    with pytest.raises(studies.WorkerError, match="another version of the plugin twofold"):
        remeld.simulate(remeld.register(__import__("twofold")), cluster=client)


def test_a_worker_with_another_version_is_reported_even_mid_run(client):
    def claim(version):
        client.run(lambda: setattr(remeld, "__version__", version))

    [address] = client.nthreads()
    refusal = f"the worker {address} has Remeld 0.0.1, and this machine has {remeld.__version__}"
    try:
        with pytest.raises(studies.WorkerError, match=f"^{refusal}$"):
            remeld.simulate("machiavelli", deals=10**9, cluster=client, progress=lambda *_: claim("0.0.1"))
        with pytest.raises(studies.WorkerError, match=f"^{refusal}$"):
            remeld.simulate("machiavelli", cluster=client)
    finally:
        claim(remeld.__version__)


def test_a_cluster_without_workers_or_scheduler_is_reported(tmp_path):
    with scheduler(tmp_path) as (client, process):
        with pytest.raises(studies.WorkerError, match=r"no workers for 0\.3 seconds"):
            remeld.simulate("machiavelli", cluster=client, cluster_wait=0.3)
        arguments = "machiavelli", "--deals", 10**9, "--cluster", client.scheduler.address, "--out", tmp_path / "r"
        with workers(client, tmp_path, 1), started(*arguments, "--shard-size", 10) as command:
            wait_for(lambda: shards(tmp_path / "r"))
            process.kill()
            complaint = command.communicate(timeout=PATIENCE)[1]
    assert command.returncode == 2
    assert "scheduler is lost" in complaint or "dropped the work" in complaint
    assert len(complaint.splitlines()) == 1, complaint


def test_an_address_where_nobody_answers_is_reported():
    with configuration.set({"distributed.comm.timeouts.connect": "0.3s"}), socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(remeld.InputError, match="cannot reach a Dask scheduler"):
            remeld.simulate("machiavelli", cluster=f"127.0.0.1:{reserved.getsockname()[1]}")


def test_the_command_refuses_a_malformed_address():
    done = run("simulate", "machiavelli", "--cluster", "nonsense://127.0.0.1:1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "unknown address scheme" in done.stderr
