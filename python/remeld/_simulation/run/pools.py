"""What plays tasks on this machine: threads for Rust, and processes or the caller's thread for Python."""

import os
import queue
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Protocol, TypeVar

from remeld._core import Cancellation
from remeld._simulation.job import Job
from remeld._simulation.run.payload import WorkerError, pack
from remeld._simulation.run.play import play
from remeld._simulation.run.worker import Worker
from remeld._simulation.tasks import Batch, Task

Pending = Callable[[float], Batch | None]
"""Waits at most so many seconds for a batch."""
POLL_SECONDS = 0.1
T = TypeVar("T")


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many tasks it plays at once."""

    @property
    def max_pending(self) -> int:
        """How many tasks may be under way."""

    @property
    def task_seconds(self) -> float:
        """About how many seconds a task should take."""

    def submit(self, job: Job, task: Task) -> Pending: ...

    def close(self) -> None: ...


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class LocalPool:
    """Threads that play tasks, or that each hand them to a process.

    They are daemons, as those of an executor are not, so that one slow deal cannot hold up Ctrl-C.
    """

    task_seconds = 0.05

    def __init__(self, size: int, always_processes: bool) -> None:
        self.size, self.max_pending, self._always_processes = size, 4 * size, always_processes
        self._tasks: queue.SimpleQueue[tuple[Future[Batch], Callable[[], Batch]] | None] = queue.SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._workers: dict[int, Worker] = {}
        self._starting, self._is_open = threading.Lock(), True
        self._cancellation = Cancellation()
        self._job: Job | None = None
        self._player: Callable[[Task], Batch] | None = None

    def submit(self, job: Job, task: Task) -> Pending:
        if job is not self._job:
            self._job, self._player = job, self._player_of(job)
        if self._player is None:
            return lambda seconds: play(job, task)
        if len(self._threads) < self.size:
            thread = threading.Thread(target=self._work, name="remeld-simulation", daemon=True)
            thread.start()
            self._threads.append(thread)
        future: Future[Batch] = Future()
        self._tasks.put((future, partial(self._player, task)))
        return partial(wait_for_result, future)

    def close(self) -> None:
        with self._starting:
            self._is_open = False
        self._cancellation.cancel()
        for process in self._workers.values():
            process.stop()
        for _ in range(self.size):
            self._tasks.put(None)
        deadline = time.monotonic() + 1
        for thread in self._threads:
            thread.join(max(0, deadline - time.monotonic()))
        for process in self._workers.values():
            process.close()

    def _player_of(self, job: Job) -> Callable[[Task], Batch] | None:
        """What a thread calls to play a task, or None if the caller's own thread should."""
        on_thread = partial(self._cancellation.run, partial(play, job, is_wanted=lambda: self._is_open))
        if not self._always_processes:
            if job.is_native and not job.measures.functions:
                return on_thread
            if self.size == 1:
                return None
        try:
            return partial(self._play_in_process, pack(job))
        except WorkerError as error:
            if job.is_native and not self._always_processes:
                # Only the measures hold the GIL.
                return on_thread
            warnings.warn(f"playing on one core: {error}", RuntimeWarning, stacklevel=2)
            return None

    def _play_in_process(self, payload: bytes, task: Task) -> Batch:
        with self._starting:
            if self._is_open and threading.get_ident() not in self._workers:
                try:
                    self._workers[threading.get_ident()] = Worker()
                except OSError as error:
                    raise WorkerError(f"cannot start a worker process: {error}") from error
        return self._workers[threading.get_ident()].play(payload, task)

    def _work(self) -> None:
        while (queued := self._tasks.get()) is not None and self._is_open:
            future, work = queued
            try:
                future.set_result(work())
            except BaseException as error:
                future.set_exception(error)
            del queued, future


def wait_for_result(future: "Future[T]", seconds: float) -> T | None:
    try:
        return future.result(seconds)
    except TimeoutError:
        return None
