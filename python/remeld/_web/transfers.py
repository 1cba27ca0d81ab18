"""The codes by which players move their seats to other devices."""

import time
from secrets import compare_digest

from remeld._web.errors import RequestError
from remeld._web.store import new_token
from remeld._web.stored import Link

_LIFETIME_SECONDS = 600


class Transfers:
    """A seat has at most one code, which works once. A restart forgets them all."""

    def __init__(self) -> None:
        self._codes: dict[tuple[str, int | None], tuple[str, float]] = {}

    def issue(self, seat: Link) -> str:
        now, code = time.monotonic(), new_token()
        self._codes = {key: (other, expiry) for key, (other, expiry) in self._codes.items() if expiry > now}
        self._codes[seat.table, seat.seat] = code, now + _LIFETIME_SECONDS
        return code

    def redeem(self, seat: Link, code: str) -> None:
        expected, expiry = self._codes.get((seat.table, seat.seat), ("", 0))
        if not compare_digest(expected, code) or expiry <= time.monotonic():
            raise RequestError("bad_code", "that link is used or out of date; make another on the old device", 403)
        del self._codes[seat.table, seat.seat]
