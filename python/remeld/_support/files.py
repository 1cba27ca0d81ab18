"""Reading users' files."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from remeld._support.messages import shown
from remeld.errors import InputError

StrPath = str | os.PathLike[str]
Json = TypeVar("Json", bound=str | bytes)
_MAYBE_WHOLE = rb"[0-9](?:\.0+|(?:\.[0-9]+)?[eE][-+]?[0-9]+)\s*[,}\]]"


@contextmanager
def file_errors(doing: str, path: object) -> Iterator[None]:
    """Turns the system's refusals into errors that name the file."""
    if not isinstance(path, str | os.PathLike) or not _is_nameable(path):
        raise InputError(f"expected the path of a file, not {shown(path)}")
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot {doing} {os.fspath(path)[:300]}: {error.strerror or error}") from error


def _is_nameable(path: StrPath) -> bool:
    try:
        return b"\0" not in os.fsencode(path)
    except (TypeError, UnicodeError):
        return False


def decoded(data: bytes) -> str:
    """JSON's bytes as text: UTF-8, UTF-16 or UTF-32. A bad byte is refused, never guessed at."""
    from json import detect_encoding

    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(error.encoding, "ignore").split("\n")
        raise InputError(bad_byte(error, f" at line {len(before)}, column {len(before[-1]) + 1}")) from None


def bad_byte(error: UnicodeDecodeError, place: str = "") -> str:
    return (
        f"byte 0x{error.object[error.start]:02X}{place} is not valid {error.encoding.upper()}; save the text as UTF-8"
    )


def read_bytes(path: StrPath, limit: int) -> bytes:
    """A whole file of at most `limit` bytes."""
    with file_errors("read", path), open(path, "rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit:,} bytes")
    return data


@contextmanager
def json_errors(what: str, kind: type[InputError] = InputError) -> Iterator[None]:
    """Turns the JSON decoder's refusals into errors that say `what` was expected."""
    try:
        yield
    except msgspec.ValidationError as error:
        raise kind(f"it is not {what}: {str(error)[:300]}") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise kind(f"it is not whole, valid JSON: {error}") from None
    except RecursionError:
        raise kind("it is nested too deeply") from None


def whole_numbers(text: Json) -> Json | bytes:
    """JSON with 2.0 written as 2. It has one type of number, and many programs write every number with a point."""
    data = text.encode() if isinstance(text, str) else text
    return msgspec.json.encode(_decode_numbers(data)) if re.search(_MAYBE_WHOLE, data) else text


def whole_if_exact(value: object) -> object:
    """A float such as 2.0 as an int. A huge one may have been rounded on its way, and a rounded seed is another."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def _number(text: str) -> int | msgspec.Raw:
    return number if isinstance(number := whole_if_exact(float(text)), int) else msgspec.Raw(text)


_decode_numbers = msgspec.json.Decoder(float_hook=_number).decode
