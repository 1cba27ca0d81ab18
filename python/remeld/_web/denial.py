"""What a visitor is told when something is refused or fails."""

import logging
from collections.abc import Sequence

import msgspec

import remeld
import remeld.json

log = logging.getLogger("remeld.serve")
LONGEST_MESSAGE = 1000


class Denial(Exception):
    """A `code` for programs and words for people, both fit for the visitor who asked, with an HTTP `status`."""

    def __init__(self, code: str, message: str, status: int = 400, choices: Sequence[str] = ()) -> None:
        # A plugin's words may hold lone surrogates, which UTF-8 cannot.
        super().__init__(message[:LONGEST_MESSAGE].encode(errors="backslashreplace").decode())
        self.code, self.status, self.choices = code, status, choices

    def as_data(self) -> dict[str, object]:
        return {"code": self.code, "message": str(self), "choices": self.choices}


def denial_of(error: BaseException, is_in_game: bool = False) -> Denial:
    """Only an error in the visitor's own input is passed on, since any other may name the seed or a hidden card."""
    match error:
        case Denial():
            return error
        case remeld.IllegalMove() | remeld.AmbiguousJoker() if is_in_game:
            refusal = remeld.json.to_data(error)
            return Denial(refusal["code"], refusal["message"])
        case remeld.InputError() | msgspec.DecodeError():
            return Denial("bad_input", str(error))
        case remeld.SearchLimit():
            return Denial("search_limit", "that search is too long to finish")
    return failed(error)


def failed(error: BaseException) -> Denial:
    """Tells the host what went wrong, and the visitor only that something did."""
    log.error("%s", ascii(str(error)), exc_info=None if isinstance(error, remeld.RemeldError) else error)
    return Denial("server_failed", "the server or a plugin failed; the host's terminal says why", 500)
