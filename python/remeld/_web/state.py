"""A table at one moment. A state never changes, so any thread may read it."""

from copy import copy
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct, structs

import remeld
import remeld.json
from remeld._web.errors import RequestError
from remeld._web.messages import Act, Arrange, Commit, Declare, Edit, History, MakeDefault, MoveCards, Resign, Seat
from remeld._web.stored import Move, Setup, StoredTable, people

_STAND_IN = "club"


class TableState(Struct, frozen=True):
    setup: Setup
    match: remeld.Match
    moves: tuple[Move, ...]
    drafts: dict[int, remeld.Draft]
    """What each person who has touched a card is arranging. Out of turn it is a plan, which nobody else sees."""

    @classmethod
    def restored(cls, stored: StoredTable) -> Self:
        match = remeld.Match.from_json(stored.start)
        for move in stored.moves:
            _apply(move, match)
        drafts = {match.seat: remeld.json.read_draft(msgspec.json.decode(stored.draft), match)} if stored.draft else {}
        return cls(stored.setup, match, tuple(stored.moves), drafts)

    @property
    def draft(self) -> remeld.Draft | None:
        """That of the person to move."""
        return self.drafts.get(self.match.seat)

    @property
    def awaited(self) -> list[int]:
        """The people whom the next deal waits for. It does not wait for those who are out of the match."""
        if not self.setup.paused or self.match.is_over:
            return []
        return [seat for seat in self.setup.unseen if seat in self.match.standing.playing and not self.bot_at(seat)]

    @property
    def to_move(self) -> int | None:
        """The seat that may move now, if any."""
        return self.match.seat if self.setup.started and not self.awaited and not self.match.is_over else None

    def can_arrange(self, seat: int | None) -> bool:
        return self.to_move is not None and seat in self.match.standing.playing

    def bot_at(self, seat: int) -> str | None:
        return _STAND_IN if seat in self.setup.stand_ins else self.setup.seats[seat].bot

    def with_setup(self, **changes: Any) -> Self:
        return structs.replace(self, setup=structs.replace(self.setup, **changes))

    def with_player(self, seat: int, name: str) -> Self:
        setup, name = self.setup, " ".join(name.split())
        if seat not in setup.free:
            raise RequestError("seat_taken", "that seat is not free", 409)
        names = [one.name.casefold() for number, one in enumerate(setup.seats) if number not in setup.free]
        # The log calls each reader "You".
        if name.casefold() in (*names, "you"):
            raise RequestError("name_taken", f"the name {name} is in use at this table; choose another", 409)
        seats = [Seat(name) if number == seat else one for number, one in enumerate(setup.seats)]
        return self.with_setup(seats=seats, free=[number for number in setup.free if number != seat])

    def with_bot(self, seat: int) -> Self:
        """A bot keeps a free seat. It only stands in for a person."""
        setup = self.setup
        if seat not in people(setup.seats) or self.match.is_over:
            raise RequestError("bad_input", "that seat needs no bot")
        if seat not in setup.free:
            return self.with_setup(stand_ins=sorted({*setup.stand_ins, seat}))
        seats = [Seat(f"Bot {seat + 1}", _STAND_IN) if at == seat else one for at, one in enumerate(setup.seats)]
        return self.with_setup(seats=seats, free=[other for other in setup.free if other != seat])

    def on_return_of(self, seat: int | None) -> Self:
        others = [other for other in self.setup.stand_ins if other != seat]
        return self if others == self.setup.stand_ins else self.with_setup(stand_ins=others)

    def with_hint(self, seat: int) -> Self:
        """Counts a hint. Asking again before the next move is the same hint."""
        if not self.setup.hints:
            raise RequestError("no_hints", "hints are off at this table")
        self.require_turn(seat)
        hint = seat, len(self.moves)
        return self if hint in self.setup.hinted else self.with_setup(hinted=[*self.setup.hinted, hint])

    def seen_by(self, seat: int, deals: int) -> Self:
        """The state once a person has closed the scores that followed so many `deals`."""
        if seat not in self.setup.unseen or deals != len(self.match.results):
            return self
        return self.with_setup(unseen=[other for other in self.setup.unseen if other != seat])

    def after(self, move: Move) -> Self:
        _apply(move, match := self.match.copy())
        state = type(self)(self.setup, match, (*self.moves, move), {})
        if len(match.results) > len(self.match.results):
            return state.with_setup(unseen=people(self.setup.seats), paused=True, is_planned=False)
        for seat, draft in self.drafts.items():
            if seat != move.seat or seat == match.seat:
                (kept := copy(draft)).catch_up(match)
                if kept.can_undo:
                    state.drafts[seat] = kept
        is_planned = self.setup.is_planned if move.seat == match.seat else state.draft is not None
        # Once a deal has begun, it does not pause for someone who comes back.
        is_unchanged = (self.setup.paused, self.setup.is_planned) == (False, is_planned)
        return state if is_unchanged else state.with_setup(paused=False, is_planned=is_planned)

    def after_request(self, seat: int, request: Act | Commit | MakeDefault | Resign | Edit) -> Self:
        if isinstance(request, Resign) and self.setup.started:
            return self.after(Move(seat, "resign"))
        if not (isinstance(request, MoveCards | Declare | History) and self.can_arrange(seat)):
            self.require_turn(seat)
        if isinstance(request, Act):
            return self.after(move_of(seat, remeld.json.read_action(request.move, self.match, seat=seat)))
        if isinstance(request, MakeDefault):
            return self.after(move_of(seat, self.match.default_action))
        draft = copy(self.drafts[seat]) if seat in self.drafts else remeld.Draft(self.match, seat)
        match request:
            case Commit():
                return self.after(move_of(seat, draft.play()))
            case MoveCards():
                draft.move(
                    request.cards, request.source, request.target, request.place, picked=request.picked, split=True
                )
            case Declare():
                draft.declare(request.pile, request.cards)
            case Arrange():
                draft.arrange(request.table, request.loose)
            case History():
                {"undo": draft.undo, "redo": draft.redo, "reset": draft.reset}[request.how]()
        return structs.replace(self, drafts=self.drafts | {seat: draft})

    def require_turn(self, seat: int) -> None:
        if seat != self.to_move:
            raise RequestError("out_of_turn", "it is not your turn")

    def saved_match(self) -> remeld.Match:
        """The match with its players' names. It shows every card."""
        match = self.match.copy()
        match.data = match.data | {"seats": msgspec.to_builtins(self.setup.seats)}
        return match


def finished_deals(match: remeld.Match, seed: int) -> bytes:
    """The save of those deals alone, under another `seed`, since the match's own gives the cards of the rest."""
    save = msgspec.json.decode(match.to_json())
    deals = [deal | {"seed": seed} for deal in save["deals"][: len(match.results)]]
    return msgspec.json.encode(save | {"seed": seed, "deals": deals})


def move_of(seat: int, action: remeld.Action | remeld.Play, why: Literal["time", "fault"] | None = None) -> Move:
    return Move(seat, remeld.json.to_data(action), why)


def _apply(move: Move, match: remeld.Match) -> None:
    if move.action == "resign":
        match.resign(move.seat)
    else:
        match.apply(remeld.json.read_action(move.action, match, seat=move.seat), seat=move.seat)
