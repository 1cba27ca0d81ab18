"""A plugin's memory of a match, kept as JSON text: no hook can change it by accident, and a record can hold it."""

import math
from collections.abc import Callable
from typing import Any

import msgspec

from remeld._colours import Colour
from remeld._core import Card, CardSet
from remeld._support.files import whole_if_exact
from remeld._support.messages import shown

MOST_BYTES = 65_536
# What JSON lacks is an object with one of these keys.
_TAGGED: dict[str, Callable[[Any], object]] = {
    "$tuple": tuple,
    "$set": set,
    "$items": dict,
    "$card": Card,
    "$cards": CardSet,
}


def state_text(state: object) -> str:
    """Raises `ValueError` for what would not come back as it is."""
    text = msgspec.json.encode(_as_json(state))
    if len(text) > MOST_BYTES:
        raise ValueError(f"it has {len(text):,} bytes as JSON, and the limit is {MOST_BYTES:,}")
    return text.decode()


def state_of(text: str) -> dict[Any, Any]:
    return dict(_from_json(msgspec.json.decode(text)))


def _as_json(value: Any) -> object:
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
        return whole_if_exact(value)
    if kind is Colour:
        return str(value)
    if kind is list:
        return [_as_json(item) for item in value]
    if kind is dict and all(type(key) in (str, Colour) and key not in _TAGGED for key in value):
        return {key: _as_json(item) for key, item in value.items()}
    if kind is dict:
        return {"$items": [_as_json(list(pair)) for pair in value.items()]}
    if kind is tuple:
        return {"$tuple": _as_json(list(value))}
    if kind is set:
        return {"$set": _as_json(sorted(value, key=repr))}
    if kind in (Card, CardSet):
        return {"$card" if kind is Card else "$cards": str(value)}
    raise ValueError(f"{shown(value)} is not a number, text, a card, or a plain list, tuple, set or dict of them")


def _from_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    members = {key: _from_json(item) for key, item in value.items()}
    return next((_TAGGED[key](item) for key, item in members.items() if key in _TAGGED), members)
