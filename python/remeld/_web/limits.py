"""What the server refuses, so that no one client can take all its memory, disk or time."""

import time

from msgspec import Struct


class Limits(Struct, frozen=True):
    tables: int = 1000
    idle_days: float = 7
    """A full server may put aside a table that has not changed for so long."""
    connections: int = 5000
    connections_per_link: int = 32
    request_bytes: int = 4 * 2**20
    message_bytes: int = 16 * 2**10
    requests_per_second: float = 10
    """For each address."""
    messages_per_second: float = 20
    """For each connection."""
    unread_messages: int = 200
    """A client that falls further behind is cut off, and catches up when it connects again."""
    bot_seconds: float = 30


class TokenBucket:
    """Allows `rate` things a second, and a burst of `burst_seconds` times as many."""

    def __init__(self, rate: float, burst_seconds: float) -> None:
        self._rate, self._most = rate, rate * burst_seconds
        self._left, self._counted_at = self._most, time.monotonic()

    def spend(self) -> bool:
        """Whether one more is allowed now."""
        now = time.monotonic()
        self._left, self._counted_at = min(self._most, self._left + (now - self._counted_at) * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
