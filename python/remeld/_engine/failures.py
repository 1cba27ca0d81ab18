"""Every error as the error object of a response."""

from typing import Any

from msgspec import structs

from remeld import errors
from remeld._display.refusals import refusal_document
from remeld._play.refusal import Refused, refusal_of
from remeld._support.messages import failure

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, INTERNAL_ERROR = -32700, -32600, -32601, -32602, -32603
REFUSED, SEARCH_LIMIT, PLUGIN_FAILED, OVER_LIMIT = 1, 2, 3, 4
LONGEST_MESSAGE = 2000

# The first that fits counts.
_KINDS = (
    (errors.NotationError, INVALID_PARAMS, "bad_card"),
    (errors.RulesError, INVALID_PARAMS, "bad_rules"),
    (errors.RecordError, INVALID_PARAMS, "bad_save"),
    (errors.SearchLimit, SEARCH_LIMIT, "search_limit"),
    (errors.PluginError, PLUGIN_FAILED, "plugin_failed"),
    (errors.BotError, PLUGIN_FAILED, "bot_failed"),
    (errors.EndlessDeal, PLUGIN_FAILED, "endless_deal"),
    (errors.RemeldError, INVALID_PARAMS, "bad_params"),
)


class Failure(Exception):
    """An error with its JSON-RPC `number`, and a `data` object whose `code` says more exactly what it is."""

    def __init__(self, number: int, code: str, message: str, /, **data: object) -> None:
        # A plugin's words may hold lone surrogates, which UTF-8 cannot.
        words = message[:LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
        super().__init__(words)
        self.error: dict[str, Any] = {"code": number, "message": words, "data": {"code": code, **data}}


def failure_of(error: BaseException, tiles: bool = False) -> Failure:
    """With `tiles`, the cards at fault are written as tiles."""
    if isinstance(error, Failure):
        return error
    if isinstance(error, Refused):
        refusal = structs.asdict(refusal_document(refusal_of(error), tiles))
        return Failure(REFUSED, refusal["code"], refusal["message"], **refusal)
    for kind, number, code in _KINDS:
        if isinstance(error, kind):
            return Failure(number, code, str(error))
    return Failure(INTERNAL_ERROR, "internal_error", failure(error))
