"""Pickling a job for another process, and the result or error that comes back."""

import pickle
import traceback
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

from remeld._simulation.job import Job
from remeld._support.messages import failure
from remeld._variants.registering import register
from remeld._variants.registry import registry, sources
from remeld.errors import RemeldError

_is_unpacking = ContextVar("is_unpacking", default=False)


class WorkerError(RemeldError):
    """A worker died, or cannot play the simulation."""


class _Plugins:
    """Registers, as it is unpickled, the unpackaged plugins that a job's variant and bots come from."""

    def __init__(self, job: Job) -> None:
        known, names = registry(), {name.partition(":")[0] for name in job.design.bots}
        modules = {getattr(bot, "__module__", None) for bot in job.bots}
        needed = known.lineage(job.rules.variant)
        for plugin in known.plugins:
            if names.intersection(plugin.bots) or getattr(plugin.namespace, "__name__", "") in modules:
                needed += known.lineage(plugin.names[0]) if plugin.names else [plugin]
        self._sources = sources(dict.fromkeys(needed))

    def __reduce__(self) -> tuple[Any, ...]:
        return _register_afresh, (self._sources,)


def _register_afresh(sources: Iterable[tuple[tuple[str, ...], object]]) -> None:
    """A cluster's worker outlives a run, and the plugin may have been edited since the last."""
    installed = {(*plugin.names, *plugin.bots) for plugin in registry().plugins if plugin.source is None}
    for names, source in sources:
        if names not in installed:
            register(source)


def pack(job: Job) -> bytes:
    """cloudpickle copies whatever the main script or a notebook defines, so a worker never runs those again."""
    import cloudpickle

    try:
        payload: bytes = cloudpickle.dumps((_Plugins(job), job))
    except Exception as error:
        raise WorkerError(f"the bots, plugins or measures cannot be pickled ({error})") from error
    return payload


def unpack(payload: bytes) -> Job:
    token = _is_unpacking.set(True)
    try:
        job: Job = pickle.loads(payload)[1]
    except Exception as error:
        reason = str(error) if isinstance(error, RemeldError) else failure(error)
        raise WorkerError(f"it lacks a plugin, a bot or a measure: {reason}") from error
    finally:
        _is_unpacking.reset(token)
    return job


def refuse_while_unpacking() -> None:
    """Unpacking imports the user's modules. One that starts a simulation would start workers without end."""
    if _is_unpacking.get():
        raise WorkerError('a worker imported code that starts a simulation; put it under `if __name__ == "__main__":`')


def encode_reply(work: Callable[[], object]) -> bytes:
    """The value of `work`, or its error, for `decode_reply`."""
    try:
        return pickle.dumps((work(), None))
    except Exception as error:
        kind = type(error) if type(error).__module__ == RemeldError.__module__ else WorkerError
        words = str(error) if isinstance(error, RemeldError) else f"a worker failed: {failure(error)}"
        return pickle.dumps((None, (kind, words, "".join(traceback.format_exception(error)))))


def decode_reply(message: bytes) -> Any:
    value, fault = pickle.loads(message)
    if fault is not None:
        kind, words, trace = fault
        raise kind(words) from Exception(f"in a worker:\n{trace}")
    return value
