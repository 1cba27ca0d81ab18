"""What a client is told when something is refused or fails."""

import logging
import sqlite3
from collections.abc import Sequence

import msgspec

import remeld
import remeld.json
from remeld.engine import EngineError

logger = logging.getLogger("remeld.serve")
LONGEST_MESSAGE = 1000


class RequestError(Exception):
    """A `code` for programs and words for people, both fit for the client who asked, with an HTTP `status`."""

    def __init__(self, code: str, message: str, status: int = 400, choices: Sequence[str] = ()) -> None:
        # A plugin's words may hold lone surrogates, which UTF-8 cannot.
        super().__init__(message[:LONGEST_MESSAGE].encode(errors="backslashreplace").decode())
        self.code, self.status, self.choices = code, status, choices

    def as_data(self) -> dict[str, object]:
        return {"code": self.code, "message": str(self), "choices": self.choices}


def unknown_link() -> RequestError:
    causes = "the link is incomplete or was replaced, or the table was deleted or put aside as a save"
    return RequestError("unknown_link", f"there is no such table: {causes}", 404)


def public_error(error: BaseException, is_in_game: bool = False) -> RequestError:
    """Only an error in the client's own input is passed on, since any other may name the seed or a hidden card."""
    match error:
        case RequestError():
            return error
        case EngineError() if error.code not in ("plugin_failed", "bot_failed", "internal_error"):
            return RequestError(error.code, str(error), choices=error.data.get("choices", ()))
        case remeld.IllegalMove() | remeld.AmbiguousJoker() if is_in_game:
            refusal = remeld.json.to_data(error)
            return RequestError(refusal["code"], refusal["message"])
        case remeld.InputError():
            return RequestError("bad_input", error.message)
        case msgspec.DecodeError():
            return RequestError("bad_input", str(error))
        case remeld.SearchLimit():
            return RequestError("search_limit", "that search is too long to finish")
    return server_error(error)


def server_error(error: BaseException) -> RequestError:
    """Tells the host what went wrong, and the client only that something did."""
    logger.error("%s", ascii(str(error)), exc_info=None if isinstance(error, remeld.RemeldError) else error)
    if isinstance(error, sqlite3.OperationalError):
        return RequestError("storage_failed", "the server cannot write to its disk, which may be full", 507)
    return RequestError("server_failed", "the server or a plugin failed; the host's terminal says why", 500)
