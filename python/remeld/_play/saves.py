"""Saved games and matches. A match may be of any size, so it is written and read a deal at a time."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Raw, Struct, UnsetType

from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.records import (
    MOST_BYTES,
    TOO_LARGE,
    WHAT,
    Header,
    Record,
    data_of,
    decode,
    game_of,
    head_of,
    located,
    rules_of,
    text_of,
    with_data,
)
from remeld._support.files import StrPath, decoded, file_errors, json_errors, read_bytes
from remeld._support.messages import shown
from remeld._support.writing import FileKind, atomic_file
from remeld._variants.options import MOST_DEALS
from remeld.errors import InputError, RecordError

LONGEST_NAME = 30
_DEALS = re.compile(r'"deals"\s*:\s*\[')
Stored = TypeVar("Stored", bound=Header)
Loaded = TypeVar("Loaded")


class Seat(Struct, frozen=True):
    """Who sits in a seat of `remeld play`: a person, or the bot named `bot`."""

    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    bot: str | None = None


class SavedMatch(Header):
    match: int
    deals: Sequence[Raw] = ()
    seats: list[Seat] | UnsetType = UNSET
    data: Any = None
    plugins: Sequence[str] = ()

    def __post_init__(self) -> None:
        if self.seats is not UNSET and len(self.seats) != self.players:
            raise ValueError(f"it has {len(self.seats)} seats for {shown(self.players)} players")

    def record(self, place: int) -> Record:
        return decode(bytes(self.deals[place]), Record)


_decode_members = msgspec.json.Decoder(dict[str, Raw]).decode
_decode_deals = msgspec.json.Decoder(Annotated[list[Raw], Meta(min_length=1, max_length=MOST_DEALS)]).decode


def pieces_of(match: Match, seats: Sequence[Seat] | None = None, plugins: Sequence[str] = ()) -> Iterator[bytes]:
    """The text of one moment of `match`, in pieces."""
    games = match.copy().games
    head = head_of(match.rules, match.seed)
    yield b'%b,"match":%d,"deals":[' % (head, match._number)
    for place, game in enumerate(games):
        yield from (b"," if place else b"", text_of(game))
    members = {name: value for name, value in {"seats": seats, "plugins": plugins}.items() if value}
    yield with_data(b"]," + msgspec.json.encode(members)[1:] if members else b"]}", match.data)


def match_text(match: Match, seats: Sequence[Seat] | None = None, plugins: Sequence[str] = ()) -> str:
    return b"".join(pieces_of(match, seats, plugins)).decode()


def decode_either(text: str | bytes) -> Record | SavedMatch:
    """A deal or a match, with its size, version and shape checked. A match's deals are checked as they are read."""
    if not isinstance(text, str | bytes):
        raise RecordError(f"expected JSON text, not {shown(text)}")
    if len(text) > MOST_BYTES and not _starts_a_match(text[:MOST_BYTES]):
        raise RecordError(TOO_LARGE)
    with located("it is not valid JSON"):
        text = decoded(text) if isinstance(text, bytes) else text.removeprefix("\ufeff")
    with json_errors(WHAT, RecordError):
        members = _decode_members(text)
        if (deals := members.pop("deals", None)) is None:
            return decode(text.encode(), Record)
        if len(text) - len(deals) > MOST_BYTES:
            raise RecordError(TOO_LARGE)
        saved = decode(msgspec.json.encode(members), SavedMatch)
    with json_errors("a match with a list of deals", RecordError):
        saved.deals = _decode_deals(deals)
    return saved


def _starts_a_match(head: str | bytes) -> bool:
    return _DEALS.search(head.replace(b"\0", b"").decode("latin-1") if isinstance(head, bytes) else head) is not None


def decode_as(text: str | bytes, kind: type[Stored]) -> Stored:
    stored = decode_either(text)
    if not isinstance(stored, kind):
        found, reader = ("one deal", "Game") if isinstance(stored, Record) else ("a match", "Match")
        raise RecordError(f"it holds {found}; open it with {reader}")
    return stored


def game_from(text: str | bytes) -> Game:
    return game_of(decode_as(text, Record))


def match_of(saved: SavedMatch) -> Match:
    rules = rules_of(saved)
    with located("the rules"):
        match = Match(rules, seed=saved.seed, match=saved.match)
    for place in range(len(saved.deals)):
        with located(f"deal {place}"):
            if place > 0 and (match.is_over or match.standing.deal != place):
                raise RecordError("the match is already over" if match.is_over else "the deal before is not over")
            record, due = saved.record(place), match._progress
            if (rules_of(record), record.seed, record.deal) != (rules, match.seed, due.number):
                raise RecordError("its rules, seed or number are not those of the match")
            if record.first != due.starter and rules._hooks.has("remeld_next_starter"):
                raise RecordError(f"seat {due.starter} starts it, not seat {shown(record.first)}")
            match._game = game_of(record, due.rules)
    match.data, match._seats, match._plugins = data_of(saved.data), tuple(saved.seats or ()), tuple(saved.plugins)
    return match


def write(path: StrPath, kind: FileKind, text: str) -> None:
    with atomic_file(path, kind) as file:
        file.write(text.encode())
        file.write(b"\n")


def size_limit(path: StrPath) -> int:
    """The most bytes to read from a file as one save. Only a match may have more than a deal can."""
    with file_errors("read", path):
        if not os.path.isfile(path) or (size := os.path.getsize(path)) <= MOST_BYTES:
            return MOST_BYTES
        with open(path, "rb") as file:
            return size if _starts_a_match(file.read(MOST_BYTES)) else MOST_BYTES


def read(path: StrPath, parse: Callable[[str], Loaded]) -> Loaded:
    try:
        data = read_bytes(path, size_limit(path))
    except InputError as error:
        raise RecordError(str(error)) from error
    with located(str(path)):
        return parse(decoded(data))
