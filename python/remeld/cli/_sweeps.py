"""Reading `--sweep KEY=VALUE,...`."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from remeld._simulation.api import MOST_SETTINGS
from remeld._simulation.file_objects import REFERENCE
from remeld._support.messages import shown
from remeld._variants.lookup import read_options
from remeld.errors import InputError

_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")


def read_sweeps(variant: str, typed: Iterable[str]) -> dict[str, list[object]]:
    over: dict[str, list[object]] = {}
    for text in typed:
        key, equals, values = text.partition("=")
        key = key.strip().replace("-", "_")
        if not equals or not values.strip():
            raise InputError(f"a sweep is written KEY=VALUE,VALUE,..., not {shown(text)}")
        if key in over:
            raise InputError(f"{key} is swept twice")
        words = _lineups(values) if key == "bots" else islice(_words(values), MOST_SETTINGS + 1)
        over[key] = [_value(variant, key, word) for word in words]
    return over


def _lineups(values: str) -> list[str]:
    """They have / between them, as the path of a bot's file may have within it."""
    lineups: list[list[str]] = [[]]
    for word in values.split(","):
        bots: list[str] = []
        for piece in word.split("/"):
            bots.append(piece)
            if REFERENCE.fullmatch(piece.strip()):
                start = next((at for at in range(len(bots)) if _names_a_file("/".join(bots[at:]))), len(bots) - 1)
                bots[start:] = ["/".join(bots[start:])]
        lineups[-1].append(bots[0])
        lineups += [[bot] for bot in bots[1:]]
    return [",".join(lineup) for lineup in lineups]


def _names_a_file(reference: str) -> bool:
    return os.path.isfile(os.path.expanduser(reference.strip().rpartition(":")[0]))


def _words(values: str) -> Iterator[str]:
    for word in map(str.strip, values.split(",")):
        if not (ends := _RANGE.fullmatch(word)):
            yield word
        elif numbers := range(int(ends[1]), int(ends[2]) + 1):
            yield from map(str, numbers)
        else:
            raise InputError(f"the range {word} must go upwards")


def _value(variant: str, key: str, word: str) -> object:
    if key == "players":
        return int(word) if word.isdecimal() and len(word) < 10 else word
    if key in ("variant", "bots"):
        return word
    [value] = read_options(variant, [f"{key}={word}"]).values()
    return value
