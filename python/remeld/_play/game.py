"""The turn engine: one deal.

What few games need is imported where it is used, so that a process's first game starts quickly.
"""

from collections.abc import Callable, Sequence
from functools import cache
from os import urandom
from typing import TYPE_CHECKING, Any, Self, overload

from msgspec import Struct

from remeld._core import Action, Card, CardSet, Deal, Hint, Play, View
from remeld._play.hooked_move import HookedMove, events_of, guessed_notes
from remeld._play.notes import Notes, Outcomes
from remeld._play.public_view import PublicView, public_view
from remeld._play.refusal import require_turn
from remeld._play.scoring import ending_of, score_deal, score_resignation
from remeld._support.messages import counted, shown, whole
from remeld._variants.lookup import VariantLike, maker_for, resolve
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, IllegalMove, InputError
from remeld.plugin import Ending
from remeld.plugin._results import Event, Result

if TYPE_CHECKING:
    from remeld._core import _Cards, _Goal, _Melds

Move = Action | Play | str
MOST_SEED = 2**64 - 1


class Frame(Struct, frozen=True, eq=False):
    """One moment of a deal, with the action that led to it. Frames never change, so copies of a game share them."""

    core: Deal
    notes: Notes | None
    result: Result | None
    action: Action | None = None
    before: "Frame | None" = None
    past: "Callable[[], Frame] | None" = None
    """In a finished deal that has let go of its earlier frames to save memory, what gives this one with them."""
    resigned: int | None = None
    """The seat whose resignation led here, in place of an action."""

    @property
    def number(self) -> int:
        """That of its move. A resignation is numbered as one, although the core does not count it."""
        return self.core.moves + (self.resigned is not None)

    def whole(self) -> "Frame":
        return self.past() if self.past else self

    def view(self, seat: int) -> View:
        return self.core.view(seat) if self.notes is None else self.notes.view(self.core, seat)


def checked_seed(seed: int | None) -> int:
    """The seed, or a random one that is small enough for every JSON reader."""
    return int.from_bytes(urandom(8)) >> 11 if seed is None else whole(seed, "the seed", 0, MOST_SEED)


class BaseGame:
    """The rules of play of one deal. `remeld.Game` adds saving and bots."""

    __slots__ = ("_frame", "_origin", "_rules", "_series", "data")
    _frame: Frame
    _origin: Deal | View
    _rules: Rules
    _series: tuple[int, int]
    data: dict[str, Any]
    """An app's own, kept in a save: anything that JSON can hold."""

    def __init__(
        self,
        variant: VariantLike,
        players: int | None = None,
        seed: int | None = None,
        deal: int = 0,
        **options: object,
    ) -> None:
        rules = resolve(variant, players, options)
        series = checked_seed(seed), whole(deal, "the deal", 0, MOST_SEED)
        self._begin(rules, Deal(rules, *series), series)

    @classmethod
    def from_cards(
        cls,
        variant: VariantLike,
        hands: "Sequence[_Cards]",
        stock: "_Cards" = "",
        loose: "_Cards" = "",
        first: int = 0,
        seed: int = 0,
        *,
        table: "_Melds | None" = None,
        opened: bool | Sequence[int] | None = None,
        whole_stock: bool | None = None,
        **options: object,
    ) -> Self:
        """A deal of chosen `hands`, one for each seat, with any melds on the `table` and `loose` cards beside them.

        `opened` lists the seats that have made a first play, or is true for all. The rest of the deck lies in
        order below `stock`, or with `whole_stock` is out of the game.
        """
        from remeld._play.chosen_deal import chosen_deal

        if not isinstance(hands, list | tuple):
            raise InputError(f"expected a list of hands, not {shown(hands)}")
        keywords: dict[str, Any] = {"table": table, "opened": opened, "whole_stock": whole_stock}
        midgame = {name: value for name, value in keywords.items() if value is not None}
        # A variant's own option of the same name wins.
        options |= {name: midgame.pop(name) for name in list(midgame) if name in maker_for(variant).own}
        rules = resolve(variant, len(hands), options)
        return cls._of(rules, chosen_deal(rules, hands, stock, loose, first, **midgame), (checked_seed(seed), 0))

    @classmethod
    def _of(cls, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> Self:
        game = cls.__new__(cls)
        game._begin(rules, deal, series, chance)
        return game

    @classmethod
    def _sampled(cls, view: View, deal: Deal, seed: int) -> Self:
        """The game of `View.sample`. It has no past, and other seats have the secrets that a deal starts with."""
        game, known = cls.__new__(cls), view._guide
        game._rules, game._series, game._origin, game.data = view.rules, (seed, 0), view, {}
        notes = None
        if known is not None:
            deal, notes = HookedMove(view.rules, deal, guessed_notes(view, known, seed), (seed, 0)).resume()
        game._frame = Frame(deal, notes, game._score(deal, notes))
        return game

    @classmethod
    def _played(
        cls, rules: Rules, start: Deal, series: tuple[int, int], end: Deal, moves: Sequence[Action], result: Result
    ) -> Self:
        """A deal that the core has played. Its moves are made again only if its past is asked for."""

        @cache
        def past() -> Frame:
            again = cls._of(rules, start, series)
            for move in moves:
                again.apply(move)
            return again._frame

        game = cls.__new__(cls)
        game._rules, game._series, game._origin, game.data = rules, series, start, {}
        game._frame = Frame(end, None, result, past=past)
        return game

    def _begin(self, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> None:
        self._rules, self._series, self._origin, self.data = rules, series, deal, {}
        notes = None
        if rules._has_move_hooks:
            deal, notes = HookedMove(rules, deal, Notes({}, {}), series, chance).start()
        self._frame = Frame(deal, notes, self._score(deal, notes))

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seed(self) -> int:
        return self._series[0]

    @property
    def deal(self) -> int:
        """The deal's number in its seed's series."""
        return self._series[1]

    @property
    def seat(self) -> int:
        """Whose turn it is."""
        return self._frame.core.seat

    @property
    def is_over(self) -> bool:
        return self._frame.result is not None

    @property
    def result(self) -> Result | None:
        """The scores and winners, once the deal is over."""
        return self._frame.result

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Every seat's hand. Give players their `view` instead."""
        return self._frame.core.hands

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, top card first."""
        return self._frame.core.stock

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions of the seat to move, with one play standing for all of them."""
        frame = self._frame
        return frame.view(frame.core.seat).actions

    @property
    def moves(self) -> list[tuple[int, Action]]:
        """Each move so far, with the seat that made it."""
        return [(one.before.core.seat, one.action) for one in self._frames() if one.action and one.before]

    @property
    def move_count(self) -> int:
        """The number of the latest move, as `events` counts them."""
        return self._frame.number

    @property
    def resigned(self) -> int | None:
        """The seat that ended the deal by resigning, if one did."""
        return self._frame.resigned

    @property
    def default_action(self) -> Action:
        """The move for a player whose time is up: to pass, or else to draw, or else whatever the turn demands."""
        from remeld._play.laying import default_action

        return default_action(self.view(self.seat))

    def hint(self, goal: "_Goal" = "cards") -> Hint | None:
        """The best play that the turn and any veto allow the seat to move, written as the variant is shown."""
        from remeld._play.laying import allowed_hint

        view = self.view(self.seat)
        return allowed_hint(view, view.position, goal)

    @overload
    def view(self, seat: int) -> View: ...
    @overload
    def view(self, seat: None) -> PublicView: ...
    def view(self, seat: int | None) -> View | PublicView:
        """What `seat` may know. None is an onlooker."""
        frame = self._frame
        if seat is None:
            return public_view(frame.core.view(frame.core.seat), frame.notes.state if frame.notes else {})
        return frame.view(seat)

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """What `seat` has seen happen from move number `since` on. None is an onlooker."""
        seat = None if seat is None else whole(seat, "the seat", 0, self._rules.players - 1)
        return [
            event.seen_by(seat)
            for frame in self._frames(whole(since, "since", 0, MOST_SEED))
            for event in (frame.notes.events if frame.notes else events_of(frame.core, frame.number))
        ]

    def apply(self, action: Move, seat: int | None = None) -> None:
        """Makes a move for the seat whose turn it is: an `Action`, a `Play`, or a word such as "draw".

        Given the `seat` that asks, it refuses a move out of turn.
        """
        if seat is not None:
            self._require_turn(seat)
        self._frame = self._after(action)

    def check(self, action: Move, seat: int | None = None) -> None:
        """Raises what `apply` would raise, and changes nothing."""
        self._require_turn(seat)
        self._after(action)

    def resign(self, seat: int) -> None:
        """Ends the deal, in anyone's turn. It is scored as a blocked one, in which `seat` has the worst hand."""
        seat, before = whole(seat, "the seat", 0, self._rules.players - 1), self._frame
        if seat not in self._rules.playing:
            raise IllegalMove(f"seat {seat} has dropped out of the match already")
        deal = before.core.edit(lambda editor: editor.end("resigned", seat))
        notes = before.notes and Notes(before.notes.state, before.notes.secrets, events_of(deal, deal.moves + 1))
        result = deal.outcome and score_resignation(ending_of(self._rules, deal.outcome, notes), seat)
        self._frame = Frame(deal, notes, result, before=before, resigned=seat)

    def undo(self) -> None:
        """Takes back the last move."""
        if (before := self._frame.whole().before) is None:
            raise InputError("there is no move to undo")
        self._frame = before

    def copy(self) -> Self:
        """A game that goes on from here by itself."""
        twin = object.__new__(type(self))
        twin._frame, twin._origin, twin._rules, twin._series = (self._frame, self._origin, self._rules, self._series)
        twin.data = {}
        if self.data:
            from copy import deepcopy

            twin.data = deepcopy(self.data)
        return twin

    @property
    def _core(self) -> Deal:
        """The deal as the core has it now, without the plugin's notes."""
        return self._frame.core

    def _ending(self) -> Ending:
        """The deal, which is over, as scoring saw it."""
        frame = self._frame
        assert frame.core.outcome is not None
        return ending_of(self._rules, frame.core.outcome, frame.notes)

    def _skip_to(self, deal: Deal, notes: Notes) -> None:
        """Goes on from a later moment. The past is let go."""
        self._frame = Frame(deal, notes, self._score(deal, notes))

    def _require_turn(self, seat: int | None) -> None:
        if seat is not None and not self.is_over:
            require_turn(whole(seat, "the seat", 0, self._rules.players - 1), self.seat)

    def _after(self, move: Move, chance: Outcomes | None = None) -> Frame:
        action, frame = (move if type(move) is Action else Action(move))._in_notation_of(self._rules), self._frame
        try:
            if frame.notes is None:
                deal = frame.core.apply(action)
                return Frame(deal, None, self._score(deal, None) if deal.is_over else None, action, frame)
            deal, notes = HookedMove(self._rules, frame.core, frame.notes, self._series, chance).apply(action)
        except EndlessDeal as error:
            raise EndlessDeal(f"{self._rules.variant}, seed {self.seed}, deal {self.deal}: {error}") from None
        return Frame(deal, notes, self._score(deal, notes), action, frame)

    def _score(self, deal: Deal, notes: Notes | None) -> Result | None:
        outcome = deal.outcome
        return outcome and score_deal(ending_of(self._rules, outcome, notes))

    def _frames(self, since: int = 0) -> list[Frame]:
        """The frames from move number `since` on, oldest first."""
        frames: list[Frame] = []
        frame = self._frame.whole() if self._frame.number >= since else None
        while frame is not None and frame.number >= since:
            frames.append(frame)
            frame = frame.before
        return frames[::-1]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __repr__(self) -> str:
        moves = counted(self._frame.core.moves, "move")
        now = "over" if self.is_over else f"seat {self.seat} to move"
        return f"<Game of {self._rules.variant} for {self._rules.players}: {moves}, {now}>"
