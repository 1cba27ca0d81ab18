"""What a deal tells its users: events and results."""

from typing import Literal

from msgspec import Struct, structs

from remeld._core import CardSet, Table, shows_cards
from remeld._migrations.pickles import set_old_details

EventKind = Literal[
    "drew",
    "played",
    "passed",
    "knocked",
    "forfeited",
    "one_card",
    "missed",
    "gave",
    "retired",
    "acted",
    "announced",
    "last_round",
    "ended",
    "recovered",
]


class Event(Struct, frozen=True, repr_omit_defaults=True):
    """Something that happened during move number `move`, counted from 1.

    `cards` is None where there are none or they are hidden; `count` says how many there were.
    `to` is the seat that was given a card. `detail` is the name of a plugin's action for `acted`,
    its words for `announced`, and the way that the deal ended for `ended`. For `played`, `table` and `loose`
    are what the play left. From `Match.events`, `deal` is the deal's place in the match.
    """

    kind: EventKind
    move: int
    seat: int | None = None
    cards: CardSet | None = None
    count: int = 0
    to: int | None = None
    detail: str | None = None
    table: Table | None = None
    loose: CardSet | None = None
    deal: int | None = None

    __setstate__ = set_old_details

    def seen_by(self, seat: int | None) -> "Event":
        """The event without the cards that `seat` may not see. None is an onlooker."""
        return self if shows_cards(self.kind, self.seat, self.to, seat) else structs.replace(self, cards=None)


class Result(Struct, frozen=True):
    """A finished deal: each seat's score, the winning seats, how it ended, its number of turns, and the hands left."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    end: str
    turns: int
    hands: tuple[CardSet, ...] = ()

    __setstate__ = set_old_details


class MatchResult(Struct, frozen=True):
    """A finished match: each seat's total with its bonuses, the winning seats, and each deal's result."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    deals: tuple[Result, ...]
