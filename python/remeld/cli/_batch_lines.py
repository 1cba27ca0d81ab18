"""The lines of a batch file, as editors, spreadsheets and data frames write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import chain
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from remeld._play.records import located
from remeld._support.files import json_errors, whole_numbers
from remeld._support.lines import Line, line_batches, require_decoded
from remeld._support.messages import shown
from remeld.errors import InputError

LONGEST_LINE = 2**20
LARGEST_DOCUMENT = 2**26
_AT_ONCE = 2000
_NO_ID = Raw(b"null")
_LEADING_ID = re.compile(r'\s*\{\s*"id"\s*:\s*("(?:[^"\\]|\\.){0,1000}"|-?[0-9]{1,100})\s*[,}]')
_DOCUMENT = re.compile(r"\s*(?:\[\s*(?:\{|$)|\{\s*$)")
# Python's json module writes a data frame's empty cell as NaN, which JSON lacks.
_NAN = re.compile(r'("(?:[^"\\]|\\.)*+"?)|\bNaN\b')
_SYNONYMS = {
    "initial": "opened",
    "first": "opened",
    "rack": "hand",
    "tiles": "hand",
    "board": "table",
    "melds": "table",
}
# `puzzle --json` and `assist --json` print a line with these beside its position.
_PRINTED = {"seed", "grade", "correct", "answer", "advice", "save"}
_Cards = str | list[Any]


class BatchLine(Struct, kw_only=True, forbid_unknown_fields=True):
    """Null stands for a key that is left out, as data frames write it. The id is given back just as it was written."""

    id: Raw = _NO_ID
    variant: str | None = None
    players: int | None = None
    options: dict[str, Any] | None = None
    hand: _Cards
    table: _Cards | None = None
    heap: _Cards | None = None
    loose: _Cards | None = None
    opened: bool | None = None
    colours: str | list[str] | None = None
    goal: Literal["cards", "points"] | None = None
    ties: Literal["all", "quick", "points", "none"] | None = None
    weights: dict[str, int] | None = None
    must_lay: _Cards | None = None
    must_keep: _Cards | None = None
    fewest: int | None = None
    most: int | None = None
    budget: int | None = None


_KEYS = BatchLine.__struct_fields__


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
    """Passes over the `ignored` keys and those that Remeld prints, and refuses any other unknown one."""

    def __init__(self, ignored: Iterable[str]) -> None:
        spellings = {key.strip() for key in ignored}
        self._ignored = {_normal(key) for key in spellings} | _PRINTED
        # Most lines fit one struct, which is the quick way. The others are read key by key.
        extra = sorted(key for key in spellings | _PRINTED if key.isidentifier() and _normal(key) not in _KEYS)
        names = {f"ignored_{place}": key for place, key in enumerate(extra)}
        fields = [(name, Raw, _NO_ID) for name in names]
        kind = msgspec.defstruct("BatchLine", fields, bases=(BatchLine,), rename=names, kw_only=True)
        self._decode: Callable[[str | bytes], Any] = msgspec.json.Decoder(kind).decode
        self._is_quick = self._ignored.isdisjoint(_KEYS)

    def read(self, text: str) -> BatchLine:
        if len(text) > LONGEST_LINE:
            raise InputError(f"it is too long: the limit is {LONGEST_LINE:,} characters")
        require_decoded(text)
        with json_errors("a position"):
            if self._is_quick and whole_numbers(text) is text:
                with suppress(msgspec.DecodeError):
                    line: BatchLine = self._decode(text)
                    return line
            return self._key_by_key(_without_nan(text))

    def _key_by_key(self, text: str) -> BatchLine:
        """With keys in any letter case, numbers and flags as text, and empty cells left out."""
        members = dict[str, Raw]()
        for key, value in msgspec.json.decode(text, type=dict[str, Raw]).items():
            if (known := _normal(key)) in self._ignored:
                continue
            if known not in _KEYS:
                raise InputError(
                    f"unknown key {shown(key)}; the nearest known key is {_nearest(known)!r}. "
                    "If it is a column of your own, name it in --ignore-keys"
                )
            if known in members:
                raise InputError(f"the key {known!r} is given twice")
            members[known] = value
        id = members.pop("id", _NO_ID)
        values: dict[str, Any] = msgspec.json.decode(whole_numbers(msgspec.json.encode(members)))
        values = {key: value for key, value in values.items() if value not in ("", None) or key == "hand"}
        values |= {key: values[key].lower() for key in ("goal", "ties") if isinstance(values.get(key), str)}
        line = msgspec.convert(values, BatchLine, strict=False)
        line.id = id
        return line


def _normal(key: str) -> str:
    return key.strip().lower().replace("colors", "colours")


def _nearest(key: str) -> str:
    alike = (nearest for part, nearest in _SYNONYMS.items() if part in key)
    return next(alike, None) or get_close_matches(key[:100], _KEYS, n=1, cutoff=0)[0]


def id_of_bad_line(text: str) -> object:
    """The id of a bad line, if the line is JSON or at least starts with its id."""
    leading = _LEADING_ID.match(text)
    for attempt in (text, f'{{"id": {leading[1]}}}' if leading else "{}"):
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            members = msgspec.json.decode(attempt, type=dict[str, Raw])
            return members.get("id") or next((members[key] for key in members if key.lower() == "id"), None)
    return None
