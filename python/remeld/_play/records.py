"""The record of one deal. It holds the cards as dealt and the moves, so reading one replays it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from remeld._core import Record, View
from remeld._play.game import Frame, Game
from remeld._play.recorded_standing import RecordedStanding, recorded_standing
from remeld._support.files import json_errors, whole_numbers
from remeld._support.messages import shown
from remeld._variants.lookup import stored_rules
from remeld._variants.registry import registry_with
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, InputError, RecordError, SearchLimit
from remeld.plugin._results import Result

MOST_BYTES = 32 * 2**20
MOST_DATA_BYTES = 2**20
TOO_LARGE = f"it is too large: the limit is {MOST_BYTES:,} bytes, for each deal and for what is not a deal"
WHAT = "a record or a save"
Scalar = bool | int | float | str | None
T = TypeVar("T")
_encode = msgspec.json.encode


def options_json(rules: Rules) -> bytes:
    """In order of name, as the core writes them, so that a save is the same text in every language."""
    return _encode(dict(rules.options), order="sorted")


class RecordWriter:
    """Writes the records of one seed's deals under one set of rules."""

    def __init__(self, rules: Rules, seed: int) -> None:
        standing = _encode(recorded_standing(rules._standing)) if rules._standing else None
        self._shared = options_json(rules), standing, seed

    def text(self, number: int, record: Record, result: Result | None, **members: Any) -> bytes:
        """`members` are those that only a saved game or a plugin's deal has."""
        outcome = (result.end, result.winners, result.scores) if result else None
        return record.write(*self._shared, number, outcome, **members)


def text_of(game: Game) -> bytes:
    """The record of one moment of `game`, even if another thread is moving."""
    game = game.copy()
    if isinstance(game._origin, View):
        raise RecordError("a sampled game has no past, so it has no record; pickle it instead")
    if isinstance(past := game._frame.past, _Packed):
        record = Record.read(past.text.decode())
        first_chance = record.chance
    else:
        frames = (frame for frame in game._frames() if frame.resigned is None)
        first_chance, *chance = (
            _encode(one.notes.chance) if one.notes and one.notes.chance else None for one in frames
        )
        record = Record(game._origin, [(*move, picks) for move, picks in zip(game.moves, chance, strict=True)])
    return RecordWriter(game.rules, game.seed).text(
        game.deal,
        record,
        game.result,
        chance=first_chance,
        resigned=game.resigned,
        rules=game.rules.to_json().encode() if game._holds_rules or _needs_rules(game) else None,
        data=_encode(game.data) if checked_data(game.data) else None,
    )


def _needs_rules(game: Game) -> bool:
    """A plugin may change before its game goes on. Once the game is over, its scores show any change that matters."""
    with suppress(InputError):
        if registry_with(name := game.rules.variant).is_built_in(name):
            return False
    return not game.is_over


def checked_data(data: dict[str, Any]) -> dict[str, Any]:
    """An app's data, which must come back from a save unchanged."""
    try:
        written = _encode(data)
        is_sound = isinstance(data, dict) and msgspec.json.decode(written) == data
    except (TypeError, ValueError, RecursionError, OverflowError):
        is_sound = False
    if not is_sound:
        raise RecordError(f"data must be a dict of text, numbers, booleans, None, lists and dicts, not {shown(data)}")
    if len(written) > MOST_DATA_BYTES:
        raise RecordError(f"data has {len(written):,} bytes as JSON; the limit is {MOST_DATA_BYTES:,}")
    return data


def data_of(json: bytes | None) -> dict[str, Any]:
    """Other programs may add keys to a save, so a `data` that is no object is not ours."""
    with json_errors(WHAT, RecordError):
        return stored if isinstance(stored := msgspec.json.decode(json or b"null"), dict) else {}


def record_of(game: Game) -> Record:
    return Record.read(game.to_json())


def read_record(text: str) -> Record:
    """A record with its size, format and shape checked."""
    if len(text) > MOST_BYTES:
        raise RecordError(TOO_LARGE)
    try:
        return Record.read(text)
    except InputError as error:
        raise RecordError(str(error)) from None


class _Packed(Struct, frozen=True, eq=False):
    """The past of a finished deal as its record, which takes a tenth of the memory of its frames."""

    text: bytes
    rules: Rules

    def __call__(self) -> Frame:
        return _unpacked(self)


@lru_cache(maxsize=8)
def _unpacked(past: _Packed) -> Frame:
    return game_of(Record.read(past.text.decode()), past.rules)._frame


def packed(game: Game) -> Game:
    """A copy of a finished deal that replays its record whenever its past is asked for."""
    twin, frame = game.copy(), game._frame
    twin.data = {}
    past = _Packed(text_of(twin), game.rules)
    twin._frame, twin.data = Frame(frame.core, frame.notes, frame.result, past=past, resigned=frame.resigned), game.data
    return twin


@contextmanager
def located(place: str) -> Iterator[None]:
    """Says where in a record a fault is."""
    try:
        yield
    except (InputError, EndlessDeal, SearchLimit) as error:
        raise RecordError(f"{place}: {error}") from error


def decode(json: str | bytes, shape: type[T]) -> T:
    """A part of a save that the core leaves to Python."""
    with json_errors(WHAT, RecordError):
        return msgspec.json.decode(whole_numbers(json), type=shape)


def rules_of(record: Record) -> Rules:
    """The rules that a record names, for the first deal of a match."""
    with located("the rules"):
        options = decode(record.options, dict[str, Scalar])
        return stored_rules(record.rules_format, record.variant, record.players, options)


def _deal_rules(record: Record) -> Rules:
    rules = rules_of(record)
    with located("the standing"):
        return rules._at(decode(record.standing, RecordedStanding).checked(rules.players) if record.standing else None)


def replay(record: Record, rules: Rules | None = None) -> Iterator[Game]:
    """One game, as dealt and again after each move. The recorded result is checked after the last."""
    rules = rules or _deal_rules(record)
    with located("the rules"):
        record.require_rules(rules)
    with located("the deal"):
        game = Game._of(rules, record.start(rules), (record.seed, record.deal), _chance(record.chance, rules))
    yield game
    for place in range(record.move_count):
        with located(f"move {place + 1}"):
            action, chance = record.move_at(place, game._core)
            game._frame = game._after(action, _chance(chance, rules))
        yield game
    if record.resigned is not None:
        with located("the resignation"):
            game.resign(record.resigned)
    game.data, game._holds_rules = data_of(record.data), record.has_rules and not _needs_rules(game)
    with located(f"after move {record.move_count}"):
        result = game.result
        record.require_outcome(result.end if result else None, (result.scores, result.winners) if result else None)


def _chance(json: bytes | None, rules: Rules) -> list[int | str]:
    outcomes = decode(json, list[int | str]) if json else []
    if outcomes and not rules._has_move_hooks:
        raise RecordError(f"{rules.variant} has no chance in its moves")
    return outcomes


def game_of(record: Record, rules: Rules | None = None) -> Game:
    *_, game = replay(record, rules)
    return game
