"""Reading a file of any length line by line, in flat memory."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from json import detect_encoding
from typing import Any

from remeld._support.files import bad_byte, file_errors
from remeld.errors import InputError

STANDARD_INPUT = "-"
_CHUNK_BYTES = 2**18
Line = tuple[int, str]


def line_batches(path: str, limit: int, array_limit: int = 0) -> Iterator[list[Line]]:
    """The lines that are not blank, numbered from 1. Each batch is whatever could be read without waiting.

    A bad byte spoils only its own line, so pass each line to `require_decoded` before using it.
    A line of more than `limit` characters comes as soon as that is known, cut short but still over the limit.
    A first line that starts a JSON array may have `array_limit` characters.
    """
    number, start, is_skipping = 1, "", False
    for text in chain(_texts(path), "\n"):
        *ends, rest = text.split("\n")
        batch = []
        for end in ends:
            # Joined files have a byte-order mark in the middle.
            line = (start + end).removeprefix("\ufeff")
            if not is_skipping and line.strip():
                batch.append((number, line))
            number, start, is_skipping = number + 1, "", False
        if not is_skipping:
            start += rest
            if len(start) > limit and not (number == 1 and "[" in start[:2] and len(start) <= array_limit):
                batch.append((number, start))
                start, is_skipping = "", True
        if batch:
            yield batch


def require_decoded(line: str) -> None:
    """Refuses a line of `line_batches` that holds a bad byte."""
    try:
        if not line.isascii():
            line.encode(errors="surrogateescape").decode()
    except UnicodeDecodeError as error:
        raise InputError(bad_byte(error, f" at column {len(error.object[: error.start].decode()) + 1}")) from None


def _texts(path: str) -> Iterator[str]:
    with file_errors("read", path), _opened(path) as file:
        chunks = iter(partial(file.read1, _CHUNK_BYTES), b"")
        head = next(chunks, b"")
        while 0 < len(head) < 4 and b"\n" not in head and (more := next(chunks, b"")):
            head += more
        encoding = detect_encoding(head)
        letters = codecs.getincrementaldecoder(encoding)("surrogateescape" if "8" in encoding else "strict")
        decoder = io.IncrementalNewlineDecoder(letters, translate=True)
        try:
            for chunk in chain([head], chunks):
                yield decoder.decode(chunk)
            yield decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            raise InputError(f"{name_of(path)}: {bad_byte(error)}") from None


def name_of(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def _opened(path: str) -> AbstractContextManager[Any]:
    if path != STANDARD_INPUT:
        return open(path, "rb")
    if sys.stdin is None:
        raise InputError("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def json_objects(path: str, limit: int) -> Iterator[Line]:
    """The text of each JSON object of a file, with the number of its first line. One may take many lines.

    It stops after text that cannot start an object, or that has passed `limit` characters: the caller refuses that.
    """
    first, size, parts = 0, 0, list[str]()
    for number, line in chain.from_iterable(line_batches(path, limit)):
        try:
            require_decoded(line)
        except InputError as error:
            raise InputError(f"{name_of(path)}, line {number}: {error}") from None
        if parts and _starts_another(parts[-1].rstrip()[-1:], line.lstrip()[:1]):
            yield first, "\n".join(parts)
            size, parts = 0, []
        first, size = first if parts else number, size + len(line) + 1
        parts.append(line)
        if size > limit + 1 or (number == first and not line.lstrip().startswith("{")):
            break
    if parts:
        yield first, "\n".join(parts)


def _starts_another(last: str, following: str) -> bool:
    """Whether no one JSON value could have these two characters on either side of a line break."""
    return (last == "}" and following not in ",]}") or (following == "{" and last not in "[,:")
