"""Telling records and saves from each other and from other files, so that none is written over another."""

import os
from contextlib import suppress
from itertools import islice

import msgspec

from remeld._support.files import StrPath
from remeld._support.lines import json_objects
from remeld._support.writing import FileKind
from remeld.errors import InputError

_LONGEST_RECORD = 2**25


def _first_objects(path: StrPath, limit: int) -> list[dict[str, msgspec.Raw]]:
    """The members of a file's first two JSON objects, as far as it starts with Remeld's."""
    found: list[dict[str, msgspec.Raw]] = []
    with suppress(InputError, msgspec.DecodeError, UnicodeError, RecursionError):
        for _, text in islice(json_objects(os.path.abspath(path), limit), 2):
            found.append({})
            members = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            found[-1] = members if members.keys() >= {"format", "version", "variant"} else {}
    return found


def _is_one_object_with(key: str, path: StrPath) -> bool:
    # A saved match may be of any size, but a large file of anything else must not be read whole.
    with open(path, "rb") as file:
        is_json = file.read(4096).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")
    return is_json and [key in members for members in _first_objects(path, os.path.getsize(path))] == [True]


def _holds_records(path: StrPath) -> bool:
    """A deal that is unfinished, or that has an app's data, is somebody's saved game."""
    first = next(iter(_first_objects(path, _LONGEST_RECORD)), {})
    return "moves" in first and "data" not in first and bytes(first.get("scores", b"null")) != b"null"


SAVED_GAME = FileKind("a saved game", lambda path: _is_one_object_with("moves", path), is_private=True)
SAVED_MATCH = FileKind("a saved match", lambda path: _is_one_object_with("deals", path), is_private=True)
FOLLOWED_GAME = FileKind("a followed game", lambda path: _is_one_object_with("moments", path), is_private=True)
RECORDS = FileKind("a file of records", _holds_records, is_private=True)
