"""The lines of a batch file, as editors, spreadsheets and data frames write them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain
from typing import Any

import msgspec
from msgspec import Raw, Struct

from remeld._engine.questions import Question
from remeld._play.records import located
from remeld._support.files import json_errors, whole_numbers
from remeld._support.lines import Line, line_batches, require_decoded
from remeld._support.messages import shown
from remeld.errors import InputError

LONGEST_LINE = 2**20
LARGEST_DOCUMENT = 2**26
MOST_UNKNOWN_KEYS = 50
_AT_ONCE = 2000
_NO_ID = Raw(b"null")
_LEADING_ID = re.compile(r'\s*\{\s*"id"\s*:\s*("(?:[^"\\]|\\.){0,1000}"|-?[0-9]{1,100})\s*[,}]')
_DOCUMENT = re.compile(r"\s*(?:\[\s*(?:\{|$)|\{\s*$)")
# Python's json module writes a data frame's empty cell as NaN, which JSON lacks.
_NAN = re.compile(r'("(?:[^"\\]|\\.)*+"?)|\bNaN\b')
_NEAREST = {"initial": "opened", "first": "opened", "rack": "hand", "tiles": "hand", "board": "table", "melds": "table"}


class BatchLine(Question, kw_only=True, forbid_unknown_fields=True):
    """The id is given back just as it was written."""

    variant: str = ""
    id: Raw = _NO_ID


class _Identity(Struct):
    id: Raw = _NO_ID


def batches_of(path: str) -> Iterator[list[Line]]:
    """The text of each position with its number: that of its line, or of its place in a file that is one array."""
    batches = line_batches(path, LONGEST_LINE, LARGEST_DOCUMENT)
    first = next(batches, [])
    if not first or not _DOCUMENT.match(first[0][1]):
        yield from chain([first], batches)
        return
    lines, size = list[Line](), 0
    for batch in chain([first], batches):
        lines += batch
        if (size := size + sum(len(text) for _, text in batch)) > LARGEST_DOCUMENT:
            raise InputError(f"{path} has over {LARGEST_DOCUMENT:,} characters as one value; write a position a line")
    for number, text in lines:
        with located(f"{path}, line {number}"):
            require_decoded(text)
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        document = _without_nan("\n".join(text for _, text in lines))
        is_array = document.lstrip().startswith("[")
        items = msgspec.json.decode(document, type=list[Raw]) if is_array else _decode_values(document)
        lines = [(number, bytes(item).decode()) for number, item in enumerate(items, 1)]
    yield from (lines[start : start + _AT_ONCE] for start in range(0, len(lines), _AT_ONCE))


_decode_values = msgspec.json.Decoder(Raw).decode_lines


def _without_nan(text: str) -> str:
    return _NAN.sub(lambda found: found[1] or "null", text) if "NaN" in text else text


class LineReader:
    """Reads lines, and calls `warn` once for each key that it does not know."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._unknown = warn, list[str]()
        self._decode: Callable[[str | bytes], Any] = msgspec.json.Decoder(BatchLine).decode

    def read(self, text: str) -> BatchLine:
        if len(text) > LONGEST_LINE:
            raise InputError(f"it is too long: the limit is {LONGEST_LINE:,} characters")
        require_decoded(text)
        with json_errors("a position"):
            try:
                line: BatchLine = self._decode(plain := whole_numbers(text))
                if plain is not text:
                    line.id = msgspec.json.decode(text, type=_Identity).id
            except msgspec.DecodeError:
                line = self._tolerantly(_without_nan(text))
        return line

    def _tolerantly(self, text: str) -> BatchLine:
        """With keys in any letter case, numbers and flags as text, and empty cells left out."""
        given, members = msgspec.json.decode(text, type=dict[str, Raw]), dict[str, Raw]()
        for key, value in given.items():
            known = key.strip().lower().replace("colors", "colours")
            if known in BatchLine.__struct_fields__ and known not in members and (key == known or known not in given):
                members[known] = value
            else:
                self._ignore(key)
        id = members.pop("id", _NO_ID)
        values: dict[str, Any] = msgspec.json.decode(whole_numbers(msgspec.json.encode(members)))
        values = {key: value for key, value in values.items() if value not in ("", None) or key == "hand"}
        line = msgspec.convert(values, BatchLine, strict=False)
        line.id = id
        return line

    def _ignore(self, key: str) -> None:
        if key in self._unknown or len(self._unknown) == MOST_UNKNOWN_KEYS:
            return
        self._unknown.append(key)
        word = key[:100].lower()
        alike = (nearest for part, nearest in _NEAREST.items() if part in word)
        nearest = next(alike, None) or get_close_matches(word, BatchLine.__struct_fields__, n=1, cutoff=0)[0]
        self._warn(f"the key {shown(key)} is ignored; the nearest known key is {nearest!r}")
        # Later lines with the same keys take the quick way.
        names = {f"ignored_{place}": key for place, key in enumerate(self._unknown) if _is_quick(key)}
        fields = [(name, Raw, _NO_ID) for name in names]
        kind = msgspec.defstruct("BatchLine", fields, bases=(BatchLine,), rename=names, kw_only=True)
        self._decode = msgspec.json.Decoder(kind).decode


def _is_quick(key: str) -> bool:
    """Whether a key can be a struct's, and is ignored on every line: "Table" is ignored only beside "table"."""
    return key.isidentifier() and key.lower() not in (*BatchLine.__struct_fields__, "colors")


def salvaged_id(text: str) -> object:
    """The id of a bad line, if the line is JSON or at least starts with its id."""
    leading = _LEADING_ID.match(text)
    for attempt in (text, f'{{"id": {leading[1]}}}' if leading else "{}"):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            members = msgspec.json.decode(attempt, type=dict[str, Raw])
            return members.get("id") or next((members[key] for key in members if key.lower() == "id"), None)
    return None
