"""Saved games and matches, as text and as files."""

import os
import re
from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from remeld._core import MatchRecord, Record
from remeld._migrations import require_readable
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.records import (
    MOST_BYTES,
    TOO_LARGE,
    WHAT,
    Scalar,
    checked_data,
    data_of,
    decode,
    game_of,
    located,
    options_json,
    read_record,
    rules_of,
    text_of,
)
from remeld._support.files import StrPath, decoded, file_errors, json_errors, read_bytes
from remeld._support.messages import shown
from remeld._support.writing import FileKind, atomic_file
from remeld._variants.lookup import stored_rules
from remeld.errors import InputError, RecordError

LONGEST_NAME = 30
_DEALS = re.compile(r'"deals"\s*:\s*\[')
T = TypeVar("T")


class Seat(Struct, frozen=True):
    """Who sits in a seat of `remeld play`: a person, or the bot named `bot`."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    bot: str | None = None


class _Versioned(Struct):
    format: int


class SavedMatch:
    """A saved match whose shape has been checked. A deal stays text until it is replayed."""

    def __init__(self, text: str) -> None:
        try:
            self.core = MatchRecord.read(text)
        except InputError as error:
            raise RecordError(str(error)) from None
        (seats, plugins, self.data), (_, _, players, _) = self.core.extras, self.core.rules
        self.seats = decode(seats, tuple[Seat, ...]) if seats else ()
        self.plugins = decode(plugins, tuple[str, ...]) if plugins else ()
        if seats and len(self.seats) != players:
            raise RecordError(f"it has {len(self.seats)} seats for {players} players")

    def __len__(self) -> int:
        return self.core.deal_count

    def record(self, place: int) -> Record:
        return read_record(self.core.deal(place) or "")


_decode_members = msgspec.json.Decoder(dict[str, Raw]).decode


def match_text(match: Match, seats: Sequence[Seat] = (), plugins: Sequence[str] = ()) -> str:
    """The text of one moment of `match`, even if another thread is moving."""
    match = match.copy()
    rules, series, deals = match.rules, (match.seed, match._number), [text_of(game) for game in match.games]
    extras = [msgspec.json.encode(one) if one else None for one in (seats, plugins, checked_data(match.data))]
    return MatchRecord.write(rules, options_json(rules), series, deals, _outcome(match), extras)


def _outcome(match: Match) -> tuple[Sequence[int], Sequence[int]] | None:
    return (result.scores, result.winners) if (result := match.result) else None


def decode_versioned(text: str | bytes, shape: type[T]) -> T:
    """A file with its format checked first, since one in a newer format may have any shape."""
    require_readable(decode(text, _Versioned).format)
    return decode(text, shape)


def decode_either(text: str | bytes) -> Record | SavedMatch:
    """A deal or a match, with its size, format and shape checked. A match's deals are checked as they are read."""
    if not isinstance(text, str | bytes):
        raise RecordError(f"expected JSON text, not {shown(text)}")
    if len(text) > MOST_BYTES and not _starts_a_match(text[:MOST_BYTES]):
        raise RecordError(TOO_LARGE)
    with located("it is not valid JSON"):
        text = decoded(text) if isinstance(text, bytes) else text.removeprefix("\ufeff")
    with json_errors(WHAT, RecordError):
        members = _decode_members(text)
    if (deals := members.pop("deals", None)) is None:
        return read_record(text)
    if len(text) - len(deals) > MOST_BYTES:
        raise RecordError(TOO_LARGE)
    return SavedMatch(text)


def _starts_a_match(head: str | bytes) -> bool:
    return _DEALS.search(head.replace(b"\0", b"").decode("latin-1") if isinstance(head, bytes) else head) is not None


def decode_match(text: str | bytes) -> SavedMatch:
    if isinstance(stored := decode_either(text), Record):
        raise RecordError("it holds one deal; open it with Game")
    return stored


def game_from(text: str | bytes) -> Game:
    if isinstance(stored := decode_either(text), SavedMatch):
        raise RecordError("it holds a match; open it with Match")
    return game_of(stored)


def match_of(saved: SavedMatch) -> Match:
    with located("the rules"):
        format, variant, players, options = saved.core.rules
        rules = stored_rules(format, variant, players, decode(options, dict[str, Scalar]))
        match = Match(rules, None, *saved.core.series)
    for place in range(len(saved)):
        with located(f"deal {place}"):
            if place > 0 and (match.is_over or match.standing.deal != place):
                raise RecordError("the match is already over" if match.is_over else "the deal before is not over")
            record, due = saved.record(place), match._progress
            if (rules_of(record), record.seed, record.deal) != (rules, match.seed, due.number):
                raise RecordError("its rules, seed or number are not those of the match")
            if place > 0 and record.first != due.starter and rules._hooks.has("remeld_next_starter"):
                raise RecordError(f"seat {due.starter} starts it, not seat {shown(record.first)}")
            match._take_up(game_of(record, due.rules), record.first)
    if match.standing.deal >= len(saved):
        with located("the result"):
            saved.core.require_outcome(_outcome(match))
    match.data, match._seats, match._plugins = data_of(saved.data), saved.seats, saved.plugins
    return match


def write(path: StrPath, kind: FileKind, text: str) -> None:
    with atomic_file(path, kind) as file:
        file.writelines((text.encode(), b"\n"))


def size_limit(path: StrPath) -> int:
    """The most bytes to read from a file as one save. Only a match may have more than a deal can."""
    with file_errors("read", path):
        if not os.path.isfile(path) or (size := os.path.getsize(path)) <= MOST_BYTES:
            return MOST_BYTES
        with open(path, "rb") as file:
            return size if _starts_a_match(file.read(MOST_BYTES)) else MOST_BYTES


def read(path: StrPath, parse: Callable[[str], T]) -> T:
    try:
        data = read_bytes(path, size_limit(path))
    except InputError as error:
        raise RecordError(str(error)) from error
    with located(str(path)):
        return parse(decoded(data))
