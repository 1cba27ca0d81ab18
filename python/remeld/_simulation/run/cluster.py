"""Playing tasks on a Dask cluster, whose scheduler gives a lost worker's share to the others."""

import asyncio
import pickle
import secrets
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from typing import Any

import distributed

from remeld._core import __version__
from remeld._simulation.fingerprints import package_source, plugin_sources
from remeld._simulation.job import Job
from remeld._simulation.run.payload import WorkerError, decode_reply, encode_reply, pack, unpack
from remeld._simulation.run.play import play
from remeld._simulation.run.pools import Pending, wait_for_result
from remeld._simulation.tasks import Batch, Task
from remeld._support.messages import failure, shown
from remeld.errors import InputError

_SECONDS_BEFORE_NOTICE = 10
_VERSIONS = f"{sys.version_info.major}.{sys.version_info.minor}", __version__
# Workers evaluate this text. A function would travel as bytecode, which crashes another version of Python, or by
# name, which fails obscurely where Remeld is missing.
_TASK = f"""(
    load({__name__!r}).run_task(payload, request)
    if (
        found := (
            "%d.%d" % (load := __import__("importlib").import_module)("sys").version_info[:2],
            load("importlib.util").find_spec("remeld") and load("remeld").__version__,
        )
    ) == tuple(versions)
    else found
)"""
_opening = threading.Lock()


def _refusal(address: str, reply: str | Sequence[str | None]) -> str:
    """A worker refuses in words, or by giving its versions."""
    if isinstance(reply, str):
        return f"the worker {address} cannot play: {reply}"
    if reply[0] != _VERSIONS[0]:
        return f"the worker {address} has Python {reply[0]}, and this machine has {_VERSIONS[0]}"
    if reply[1] is None:
        return f"the worker {address} does not have Remeld; install version {__version__} there"
    return f"the worker {address} has Remeld {reply[1]}, and this machine has {__version__}"


def _fingerprint(job: Job) -> tuple[str, object]:
    """What a worker must share with this machine: Remeld's own source, and the variant's rules and plugins."""
    return package_source(), (job.rules.to_json(), plugin_sources(job.rules))


@lru_cache(maxsize=4)
def _opened(payload: bytes, fingerprint: bytes, run: str) -> Job:
    job, (package, variant) = unpack(payload), pickle.loads(fingerprint)
    if package != package_source():
        raise WorkerError(f"it has another build of Remeld {__version__}")
    if (package, variant) != _fingerprint(job):
        raise WorkerError(f"it has another version of the plugin {job.rules.variant}")
    return job


def run_task(payload: bytes, request: bytes) -> bytes | str:
    """On a worker: plays a task, or without one only checks that it could. A refusal is text."""
    fingerprint, run, task = pickle.loads(request)
    try:
        with _opening:
            job = _opened(payload, fingerprint, run)
    except WorkerError as error:
        return str(error)
    return encode_reply(lambda: task and play(job, task))


class ClusterPool:
    task_seconds = 0.4

    def __init__(self, cluster: object, jobs: Sequence[Job], most_wait: float) -> None:
        """It gives up after `most_wait` seconds with no workers. An adaptive cluster has none until it has work."""
        self._payloads = {job: (pack(job), pickle.dumps(_fingerprint(job))) for job in jobs}
        self._is_ours, self._most_wait, self._has_warned = isinstance(cluster, str), most_wait, False
        self._run = secrets.token_hex(8)
        self._client = _connected(cluster)
        self._fetches: dict[Any, Future[Any]] = {}
        self._sent: dict[Job, Any] = {}
        self._threads, self._counted_at, self._had_workers_at = 0, 0.0, time.monotonic()
        try:
            for payload, fingerprint in self._payloads.values():
                self._check_workers(payload, fingerprint)
        except BaseException:
            self.close()
            raise

    @property
    def size(self) -> int:
        return max(1, self._count_threads())

    @property
    def max_pending(self) -> int:
        """An adaptive cluster grows only while each worker has five seconds of work waiting."""
        size = self.size
        return min(24 * size, 4 * size + 256)

    def submit(self, job: Job, task: Task) -> Pending:
        payload, fingerprint = self._payloads[job]
        if job not in self._sent:
            # As a task's result, not as scattered data, it outlives the worker that holds it.
            self._sent = {job: self._submitted(bytes, payload)}
        request = pickle.dumps((fingerprint, self._run, task))
        future = self._submitted(
            eval, _TASK, _task_names(self._sent[job], request), key=f"remeld-{secrets.token_hex(16)}"
        )
        # Dask's own timeout would cancel the fetch along with the wait, so the fetch runs by itself on Dask's loop.
        self._fetches[future] = asyncio.run_coroutine_threadsafe(_fetch(future), self._client.loop.asyncio_loop)
        return partial(self._wait, future, task)

    def close(self) -> None:
        for fetch in self._fetches.values():
            fetch.cancel()
        for future in (*self._fetches, *self._sent.values()):
            future.release()
        if self._is_ours:
            _close(self._client)

    def _submitted(self, *call: object, key: str | None = None) -> Any:
        with self._connection():
            return self._client.submit(*call, key=key, pure=False)

    def _check_workers(self, payload: bytes, fingerprint: bytes) -> None:
        request = pickle.dumps((fingerprint, self._run, None))
        replies = self._client.run(eval, _TASK, _task_names(payload, request), on_error="ignore")
        refusals = [_refusal(*pair) for pair in sorted(replies.items()) if not isinstance(pair[1], bytes)]
        if refusals:
            raise WorkerError("\n".join(refusals))

    def _wait(self, future: Any, task: Task, seconds: float) -> Batch | None:
        self._count_threads()
        try:
            with self._connection():
                message = wait_for_result(self._fetches[future], seconds)
        except distributed.KilledWorker:
            numbers = f"numbers {task.start} to {task.stop - 1}"
            raise WorkerError(f"one worker after another died while it played {numbers}") from None
        except (CancelledError, OSError) as error:
            raise WorkerError(f"the cluster dropped the work: {' '.join(str(error).split())}") from error
        except WorkerError:
            raise
        except Exception as error:
            raise WorkerError(f"a worker failed, and may have another build of Remeld: {failure(error)}") from error
        if message is None:
            return None
        del self._fetches[future]
        if not isinstance(message, bytes):
            [addresses] = self._client.who_has([future]).values()
            raise WorkerError(_refusal(next(iter(addresses), "that was asked"), message))
        batch: Batch = decode_reply(message)
        return batch

    @contextmanager
    def _connection(self) -> Iterator[None]:
        """What Dask raises when its scheduler goes depends on the moment."""
        try:
            yield
        except Exception:
            self._require_scheduler()
            raise

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise WorkerError("the connection to the cluster's scheduler is lost")

    def _count_threads(self) -> int:
        """Workers come and go, so this asks again every second."""
        self._require_scheduler()
        if time.monotonic() > self._counted_at + (1 if self._threads else 0.1):
            try:
                with self._connection():
                    self._threads = sum(self._client.nthreads().values())
            except OSError as error:
                raise WorkerError(f"the connection to the cluster's scheduler is lost: {error}") from error
            self._counted_at = time.monotonic()
            if self._threads:
                self._had_workers_at = self._counted_at
            else:
                self._check_wait(self._counted_at - self._had_workers_at)
        return self._threads

    def _check_wait(self, seconds: float) -> None:
        """Warns, and later gives up, when there have been no workers for so long."""
        if seconds > self._most_wait:
            advice = "to wait longer, set --cluster-wait"
            raise WorkerError(f"the cluster has had no workers for {self._most_wait:g} seconds; {advice}")
        if seconds > _SECONDS_BEFORE_NOTICE and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"waiting up to {self._most_wait:g} seconds for a worker", RuntimeWarning, stacklevel=1)


async def _fetch(future: Any) -> Any:
    return await future


def _task_names(payload: object, request: bytes) -> dict[str, object]:
    """The names that `_TASK` uses."""
    return {"payload": payload, "request": request, "versions": list(_VERSIONS)}


def _connected(cluster: object) -> Any:
    if isinstance(cluster, distributed.Client):
        return cluster
    if not isinstance(cluster, str) or not cluster.strip():
        raise InputError(f"expected a Dask scheduler's address or a distributed.Client, not {shown(cluster)}")
    # Made in two steps so that it can be closed if it fails: left open, it holds up the interpreter's exit.
    client = distributed.Client.__new__(distributed.Client)
    try:
        client.__init__(cluster, set_as_default=False)
    except BaseException as error:
        _close(client)
        if not isinstance(error, Exception):
            raise
        raise InputError(f"cannot reach a Dask scheduler at {shown(cluster)}: {error}") from error
    return client


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=2)
