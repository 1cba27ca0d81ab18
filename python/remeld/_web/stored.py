"""What the database holds about a table."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from remeld._web.messages import Seat


class Setup(Struct, frozen=True):
    """All that a table has besides its match."""

    seats: list[Seat]
    turn_seconds: int | None
    hints: bool
    cards_known: bool
    """Whether the person who set the table up could have seen other people's cards."""
    free: list[int] = []
    """The seats for people that nobody has taken."""
    started: bool = False
    unseen: list[int] = []
    """The people who have not yet closed the scores of the last deal."""
    paused: bool = False
    """Whether the next deal waits for them."""
    hinted: list[tuple[int, int]] = []
    """Each hint that was asked for, as a seat and the number of moves made by then."""
    is_planned: bool = False
    """Whether this turn began with a plan. The others then see no draft, which would show them the plan's cards."""
    stand_ins: list[int] = []
    """The people for whom a bot plays until they come back."""
    rematch: str | None = None
    """The invitation to the table at which these people play again."""


class Move(Struct):
    """An action as JSON, or a resignation. `why` is set if the server made the move for the player."""

    seat: int
    action: dict[str, Any] | Literal["resign"]
    why: Literal["time", "fault"] | None = None


class StoredTable(NamedTuple):
    setup: Setup
    start: str
    """The saved match from which the moves go on."""
    moves: list[Move]
    draft: str | None


class Link(NamedTuple):
    """A secret `token` and what it opens. With no seat it is the invitation: to watch, or to take a free seat."""

    token: str
    table: str
    seat: int | None


def people(seats: list[Seat]) -> list[int]:
    return [number for number, seat in enumerate(seats) if seat.bot is None]
