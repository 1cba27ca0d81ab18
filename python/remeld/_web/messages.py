"""The shapes of what clients send."""

import unicodedata
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from remeld._support.files import whole_numbers
from remeld._web.errors import RequestError

Word = Annotated[str, Meta(max_length=100)]
Words = Annotated[list[Word], Meta(max_length=1000)]
Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{24,64}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=30, pattern=r"\S")]
Place = int | Literal["hand", "loose"]
Shape = TypeVar("Shape")


class Strict(Struct, forbid_unknown_fields=True):
    pass


class Choice(Strict):
    """A variant, by name, with its number of players and its options."""

    variant: Word
    players: int | None = None
    options: dict[Word, bool | int | float | Annotated[str, Meta(max_length=1000)] | None] = {}


class Seat(Strict):
    """A person, or the bot named `bot`."""

    name: Name
    bot: Word | None = None

    def __post_init__(self) -> None:
        _check_name(self.name)


class NewTable(Strict):
    """A table for a new match of `rules`, or for the match in a `save`. A person's name only labels a free seat."""

    seats: Annotated[list[Seat], Meta(min_length=2, max_length=8)]
    rules: Choice | None = None
    save: Raw = Raw()
    turn_seconds: Annotated[int, Meta(ge=1, le=3600)] | None = None
    hints: bool | None = None
    """By default, they are on unless two people play."""
    keep_cards: bool = False
    """Whether people go on with the cards in the save, which its owner may have seen."""
    restart: bool = False
    """Whether only the save's rules are used, for a new match."""


class ClaimSeat(Strict, tag="claim"):
    """Takes a free seat. The browser makes the `token` and keeps it first, so a lost answer cannot lose the seat."""

    seat: int
    token: Secret
    name: Name

    def __post_init__(self) -> None:
        _check_name(self.name)


class TransferSeat(Strict, tag="transfer"):
    """Takes a seat from the device that made the `code`."""

    seat: int
    token: Secret
    code: Secret


class ReplayRequest(Strict):
    """One deal's record, and its players' names."""

    record: Raw
    names: Annotated[list[Name], Meta(max_length=8)]


class ReviewRequest(Strict):
    record: Raw
    seat: int


class Request(Strict, tag_field="type", kw_only=True):
    """A message from a table's page. A move is refused unless the table has had exactly `at` moves."""

    id: int
    at: int


class Act(Request, tag="act"):
    move: str | dict[str, Any]


class Commit(Request, tag="commit"):
    pass


class MakeDefault(Request, tag="default"):
    """Asks for the move that is made when time is up."""


class Resign(Request, tag="resign"):
    pass


class AskHint(Request, tag="hint"):
    pass


class AskTransfer(Request, tag="transfer"):
    """Asks for a code that moves the seat to another device."""


class SeenScores(Request, tag="seen"):
    """The person has closed the scores that followed so many `deals`."""

    deals: int


class StopWaiting(Request, tag="stop_waiting"):
    """Starts the next deal without those who are away."""


class SeatBot(Request, tag="seat_bot"):
    """Gives a bot a free seat, or that of a person who has left until they come back."""

    seat: int


class Rematch(Request, tag="rematch"):
    """Asks for the invitation to the rematch. If there is none yet, it is the one given."""

    invitation: Secret | None = None


class MoveCards(Request, tag="move_cards"):
    cards: Words
    source: Place
    picked: list[int] | None = None
    target: Place | None = None
    place: int | None = None


class Declare(Request, tag="declare"):
    pile: int
    cards: Words


class Arrange(Request, tag="arrange"):
    table: list[str]
    loose: Words


class History(Request, tag="history"):
    how: Literal["undo", "redo", "reset"]


Edit = MoveCards | Declare | Arrange | History
Seating = AskTransfer | SeenScores | StopWaiting | SeatBot | Rematch
AnyRequest = Act | Commit | MakeDefault | Resign | AskHint | Seating | Edit


def _check_name(name: str) -> None:
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError("a name holds no control characters")


def read(text: str | bytes, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(whole_numbers(text), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RequestError("bad_input", f"that is not what the server expects: {error}") from None
