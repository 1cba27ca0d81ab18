"""A position's answer as JSON, for the commands that print what the engine's `solve` and `hint` give."""

from msgspec import Raw
from msgspec.json import encode

from remeld._core import Hint, Play, Position, answer_json, hinted_json


def answer(id: object, position: Position, play: Play | None, exact: bool = True) -> Raw:
    return Raw(answer_json(encode(id), position, play, exact))


def hinted(id: object, position: Position, hint: Hint | None) -> Raw:
    return Raw(hinted_json(encode(id), position, hint, []))
