"""Whatever may run a plugin or a search runs on a thread of its own, so that it holds up only those who wait for it."""

import math
from collections.abc import Callable
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

Value = TypeVar("Value")
# Each table and each connection does one thing at a time, and both are limited.
_UNLIMITED = CapacityLimiter(math.inf)


async def in_thread(work: Callable[[], Value], limiter: CapacityLimiter = _UNLIMITED) -> Value:
    """If the caller gives up waiting, the thread is left to finish by itself."""

    def guarded() -> Value:
        try:
            return work()
        except (SystemExit, KeyboardInterrupt) as error:
            raise RuntimeError("a plugin tried to stop the server") from error

    return await to_thread.run_sync(guarded, abandon_on_cancel=True, limiter=limiter)
