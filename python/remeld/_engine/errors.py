"""Any exception as the error of a response. The core has the table of codes and numbers."""

from remeld import json
from remeld._core import ERROR_KINDS
from remeld._play.refusal import Refused
from remeld._support.messages import failure
from remeld.errors import EngineError, RemeldError

_NUMBERS = {code: number for code, number, _ in ERROR_KINDS}
_LONGEST_MESSAGE = 2000


def engine_error(code: str, message: str, advice: str = "") -> EngineError:
    return EngineError(message, {"code": code} | _advising(advice), _NUMBERS[code])


def _advising(advice: str) -> dict[str, str]:
    return {"advice": advice} if advice else {}


def as_engine_error(error: BaseException, tiles: bool = False) -> EngineError:
    """With `tiles`, the cards at fault are written as tiles."""
    if isinstance(error, EngineError):
        return error
    if isinstance(error, Refused):
        refusal = json.to_data(error, tiles=tiles)
        return EngineError(refusal["message"], refusal | _advising(error.advice), _NUMBERS["refused"])
    if isinstance(error, RemeldError) and error.code in _NUMBERS:
        return engine_error(error.code, error.message, error.advice)
    return engine_error("internal_error", failure(error))


def error_object(error: EngineError) -> dict[str, object]:
    # A plugin's words may hold lone surrogates, which UTF-8 cannot.
    message = str(error)[:_LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
    return {"code": error.number, "message": message, "data": error.data}
