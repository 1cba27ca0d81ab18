"""One open page, and the messages that wait to be sent to it."""

import asyncio

import msgspec

from remeld._web.errors import RequestError
from remeld._web.stored import Link


class Client:
    """Its `outbox` ends with None when the connection is to be closed."""

    def __init__(self, link: Link, most_unread: int) -> None:
        self.link, self.seat, self._most_unread = link, link.seat, most_unread
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.is_closed = False

    def send(self, message: object) -> None:
        if self.outbox.qsize() >= self._most_unread:
            self._close()
        elif not self.is_closed:
            self.outbox.put_nowait(msgspec.json.encode(message).decode())

    def refuse(self, error: RequestError) -> None:
        """Closes the connection, and tells the page not to open it again."""
        self.send({"type": "refused", "error": error.as_data()})
        self._close()

    def _close(self) -> None:
        if not self.is_closed:
            self.is_closed = True
            self.outbox.put_nowait(None)
