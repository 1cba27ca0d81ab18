"""Pieces of error messages."""

import operator
import os
import reprlib
from collections.abc import Iterable, Sequence
from typing import Any

from remeld.errors import InputError

# Python calls these unprintable, but ordinary French, Chinese, Persian and emoji need them.
_SPACES_AND_JOINERS = "\xa0\u202f\u3000\u200c\u200d"
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 70


def shown(value: object) -> str:
    """A user's value, quoted and cut short."""
    try:
        return _brief.repr(value)
    except ValueError:
        return "a huge number"


def printable(text: str, keep: str = "") -> str:
    """A user's text, with whatever could drive a terminal or spoil a plot's XML spelled out, except `keep`."""
    if text.isprintable():
        return text
    keep += _SPACES_AND_JOINERS
    return "".join(letter if letter.isprintable() or letter in keep else ascii(letter)[1:-1] for letter in text)


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun, as in "1 move" and "2 moves"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def joined(items: Sequence[str], word: str = "and") -> str:
    """The items as a list in prose: "a, b and c"."""
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Says that `name` is unknown, and suggests the nearest of `known`."""
    from difflib import get_close_matches

    names = sorted(known)
    nearest = get_close_matches(str(name)[:100].lower(), names, n=1)
    guess = f"; did you mean {nearest[0]!r}?" if nearest else "."
    return f"unknown {what} {shown(name)}{guess} Choose from: {', '.join(names)}"


def failure(error: BaseException) -> str:
    """An error from a user's code in one line, with where it was raised."""
    import traceback
    from pathlib import Path

    import pluggy

    ours = (f"{Path(__file__).parents[1]}{os.sep}", f"{Path(pluggy.__file__).parent}{os.sep}", "<frozen")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError) else where}"


def as_whole(value: Any) -> int | None:
    """`value` as an int, if it is a whole number of any library. True and False are not."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole(value: object, name: str, low: int, high: int) -> int:
    """`value`, if it is a whole number from `low` to `high`."""
    if (number := as_whole(value)) is None or not low <= number <= high:
        raise InputError(f"{name} must be a whole number from {low} to {high}, not {shown(value)}")
    return number
