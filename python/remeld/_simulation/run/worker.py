"""A worker process, and the parent's end of it.

It is a fresh interpreter on every platform. Unlike those of `multiprocessing`, it never imports the user's main
script. Unlike those of loky, it ends when its parent does, even if that is killed.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from typing import IO, Any, cast

from remeld._simulation.job import Job
from remeld._simulation.run.payload import WorkerError, decode_reply, encode_reply, unpack
from remeld._simulation.run.play import play
from remeld._simulation.tasks import Batch, Task

# The pipes move off the standard streams. Whatever a plugin prints then goes to standard error, and on Windows the
# thread that waits for tasks cannot hang a library that looks at standard input as it loads, as NumPy does.
# With the parent's import path, both find the same modules.
_START = (
    "import os, pickle, sys; tasks, replies = open(os.dup(0), 'rb'), os.dup(1); "
    "os.dup2(os.open(os.devnull, os.O_RDONLY), 0); os.dup2(2, 1); "
    f"sys.path[:], sys.argv[:] = pickle.load(tasks); from {__name__} import serve; serve(tasks, replies)"
)


class Worker:
    def __init__(self) -> None:
        # In a group of its own it gets no Ctrl-C from the terminal, even while it starts.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._orders = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._startup, self._payload = pickle.dumps((sys.path, sys.argv)), b""

    def play(self, payload: bytes, task: Task) -> Batch:
        try:
            self._orders.write(self._startup)
            pickle.dump((None if payload is self._payload else payload, task), self._orders)
            self._orders.flush()
            self._startup, self._payload = b"", payload
            message = pickle.load(self._replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerError(
                f"a worker process {self._exit_cause()} while it played numbers {task.start} to {task.stop - 1}; "
                "with one thread, they are played in this process"
            ) from None
        batch: Batch = decode_reply(message)
        return batch

    def _exit_cause(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        status = self._process.returncode or 0
        return f"was killed ({signal.strsignal(-status)})" if status < 0 else f"ended with status {status}"

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        for pipe in (self._orders, self._replies):
            with suppress(OSError):
                pipe.close()


def serve(tasks: IO[bytes], replies: int) -> None:
    """Answers tasks, on the file descriptor `replies`, until the parent goes."""
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(tasks, inbox), daemon=True).start()
    sys.stdout = sys.stderr
    jobs: list[Job] = []
    try:
        with open(replies, "wb") as pipe:
            while True:
                message = encode_reply(partial(_run_task, jobs, *inbox.get()))
                sys.stderr.flush()
                pickle.dump(message, pipe)
                pipe.flush()
    finally:
        os._exit(1)


def _listen(tasks: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    try:
        while True:
            inbox.put(pickle.load(tasks))
    finally:
        os._exit(0)


def _run_task(jobs: list[Job], payload: bytes | None, task: Task) -> Batch:
    """`jobs` holds the last job that was sent, which a task without a payload is for."""
    if payload is not None:
        jobs.clear()
        try:
            jobs.append(unpack(payload))
        except WorkerError as error:
            raise WorkerError(f"a worker process cannot play: {error}. With one thread, none is needed") from error
    return play(jobs[0], task)
