"""The turn engine: one deal.

Saving, bots and hints are imported where they are used, so that a process's first game starts quickly.
"""

from collections.abc import Callable, Sequence
from functools import cache
from os import urandom
from typing import TYPE_CHECKING, Any, Self, overload

import msgspec
from msgspec import Struct

from remeld._core import Action, Card, CardSet, Deal, Hint, Play, View
from remeld._migrations import FORMAT, require_readable
from remeld._play.hooked_move import HookedMove, events_of, guessed_notes
from remeld._play.notes import Notes, Outcomes
from remeld._play.public_view import PublicView, public_view
from remeld._play.refusal import require_turn
from remeld._play.scoring import ending_of, score_deal, score_resignation
from remeld._support.files import StrPath
from remeld._support.messages import counted, shown, whole
from remeld._variants.lookup import VariantLike, resolve
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, InputError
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
    """Rebuilds the earlier frames, in a finished deal that has dropped them to save memory."""
    resigned: int | None = None
    """The seat whose resignation led here, in place of an action."""

    @property
    def number(self) -> int:
        """The number of its move. A resignation counts as a move here, but not in the core."""
        return self.core.moves + (self.resigned is not None)

    def whole(self) -> "Frame":
        return self.past() if self.past else self

    def view(self, seat: int) -> View:
        return self.core.view(seat) if self.notes is None else self.notes.view(self.core, seat)


def checked_seed(seed: int | None) -> int:
    """The seed, or a random one that is small enough for every JSON reader."""
    return int.from_bytes(urandom(8)) >> 11 if seed is None else whole(seed, "the seed", 0, MOST_SEED)


class Game:
    """One deal of a variant: deal number `deal` of the series that `seed` gives.

    `variant` is a name, a file of house rules or a `Rules`, and further keywords are its options.
    Without a seed, the game takes a random one.

    >>> game = Game("machiavelli", players=2, seed=1)
    >>> game.apply("draw")
    >>> game
    <Game of machiavelli for 2: 1 move, seat 1 to move>
    """

    __slots__ = ("_frame", "_holds_rules", "_origin", "_rules", "_series", "data")
    _frame: Frame
    _holds_rules: bool
    """Whether it came from a save with the JSON of its rules, which the next save keeps."""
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
        table: "_Melds" = "",
        opened: bool | Sequence[int] = False,
        whole_stock: bool = False,
        **options: object,
    ) -> Self:
        """A deal of chosen `hands`, one for each seat, with any melds on the `table` and `loose` cards beside them.

        `opened` lists the seats that have made a first play, or is true for all. The rest of the deck lies in
        order below `stock`, or with `whole_stock` is out of the game.

        >>> game = Game.from_cards("machiavelli", ["5H KD", "6C 6S"], table="2H 3H 4H", opened=True)
        >>> game.hint().play.table
        Table('2H 3H 4H 5H')
        """
        from remeld._play.chosen_deal import chosen_deal

        if not isinstance(hands, list | tuple):
            raise InputError(f"expected a list of hands, not {shown(hands)}")
        rules = resolve(variant, len(hands), options)
        deal = chosen_deal(rules, hands, stock, loose, first, table, opened, whole_stock)
        return cls._of(rules, deal, (checked_seed(seed), 0))

    @classmethod
    def _of(cls, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> Self:
        game = cls.__new__(cls)
        game._begin(rules, deal, series, chance)
        return game

    @classmethod
    def _sampled(cls, view: View, deal: Deal, seed: int) -> Self:
        """The game of `View.sample`. It has no past, and other seats have the secrets that a deal starts with."""
        game, known = cls.__new__(cls), view._notes
        game._set_up(view.rules, (seed, 0), view)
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
        game._set_up(rules, series, start)
        game._frame = Frame(end, None, result, past=past)
        return game

    def _set_up(self, rules: Rules, series: tuple[int, int], origin: Deal | View) -> None:
        self._rules, self._series, self._origin, self._holds_rules, self.data = rules, series, origin, False, {}

    def _begin(self, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> None:
        self._set_up(rules, series, deal)
        notes = None
        if rules._has_move_hooks:
            deal, notes = HookedMove(rules, deal, Notes({}, {}), series, chance).start()
        self._frame = Frame(deal, notes, self._score(deal, notes))

    @property
    def rules(self) -> Rules:
        """The rules of this deal."""
        return self._rules

    @property
    def seed(self) -> int:
        """The seed of the shuffle. It reveals every card, so keep it from the players."""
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
        """Whether the deal has ended, and so has a `result`."""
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
        """What `seat` has seen happen from move number `since` on. None is an onlooker.

        >>> game = Game.from_cards("machiavelli", ["5H KD", "6C 6S"], stock="9S")
        >>> game.apply("draw")
        >>> game.events(0)[0].cards, game.events(1)[0].cards
        (CardSet('9S'), None)
        """
        seat = None if seat is None else whole(seat, "the seat", 0, self._rules.players - 1)
        return [
            event.seen_by(seat)
            for frame in self._frames(whole(since, "since", 0, MOST_SEED))
            for event in (frame.notes.events if frame.notes else events_of(frame.core, frame.number))
        ]

    def apply(self, action: Move, seat: int | None = None) -> None:
        """Makes a move for the seat whose turn it is: an `Action`, a `Play`, or a word such as "draw".

        Given the `seat` that asks, it refuses a move out of turn. A refused move raises `IllegalMove` and
        changes nothing.

        >>> game = Game.from_cards("machiavelli", ["3H 4H 5H", "6C 6S"])
        >>> game.apply(game.view(0).position.lay("3H 4H 5H"), seat=0)
        >>> game.result.winners
        (0,)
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
        before = self._frame
        deal = before.core.resign(seat := whole(seat, "the seat", 0, self._rules.players - 1))
        notes = before.notes and Notes(before.notes.state, before.notes.secrets, events_of(deal, deal.moves + 1))
        result = deal.outcome and score_resignation(ending_of(self._rules, deal.outcome, notes), seat)
        self._frame = Frame(deal, notes, result, before=before, resigned=seat)

    def undo(self) -> None:
        """Takes back the last move."""
        if (before := self._frame.whole().before) is None:
            raise InputError("there is no move to undo")
        self._frame = before

    def rewind(self, moves: int) -> None:
        """Keeps only the first `moves` moves, so that the game goes on from there."""
        moves, frame = whole(moves, "the number of moves", 0, self.move_count), self._frame
        while frame.number > moves:
            if (before := frame.whole().before) is None:
                raise InputError(f"the game has no past before move {frame.number}")
            frame = before
        self._frame = frame

    def copy(self) -> Self:
        """A game that goes on from here by itself."""
        twin = object.__new__(type(self))
        twin._frame, twin._origin, twin._rules, twin._series = (self._frame, self._origin, self._rules, self._series)
        twin._holds_rules, twin.data = self._holds_rules, {}
        if self.data:
            from copy import deepcopy

            twin.data = deepcopy(self.data)
        return twin

    def play_out(self, bots: object = "greedy") -> Result:
        """The result if `bots`, one for each seat or one for all, played on from here. The game is unchanged.

        >>> Game.from_cards("machiavelli", ["3H 4H 5H", "6C 6S"]).play_out("greedy").winners
        (0,)
        """
        from remeld._bots.lineup import Lineup

        return Lineup(bots, self._rules).play_out(self)

    def record(self) -> dict[str, Any]:
        """The deal so far, as a line of `remeld simulate --records` holds it."""
        return msgspec.json.decode(self.to_json(), type=dict[str, Any])

    def to_json(self) -> str:
        """The text of a saved game. It shows every card.

        >>> game = Game("machiavelli", seed=1)
        >>> Game.from_json(game.to_json()).hands == game.hands
        True
        """
        from remeld._play import records

        return records.text_of(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Game":
        """The game that a save or a record holds, with every move checked. A bad one raises `RecordError`."""
        from remeld._play import saves

        return saves.game_from(text)

    def save(self, path: StrPath) -> None:
        """Writes `to_json()` to a file that only its owner can read. It replaces nothing but a saved game."""
        from remeld._play import file_kinds, saves

        saves.write(path, file_kinds.SAVED_GAME, self.to_json())

    @staticmethod
    def load(path: StrPath) -> "Game":
        """Reads what `save` wrote."""
        from remeld._play import saves

        return saves.read(path, Game.from_json)

    @property
    def _core(self) -> Deal:
        """The deal as the core has it now, without the plugin's notes."""
        return self._frame.core

    def _ending(self) -> Ending:
        """The finished deal, as the scoring hook gets it."""
        frame = self._frame
        assert frame.core.outcome is not None
        return ending_of(self._rules, frame.core.outcome, frame.notes)

    def _skip_to(self, deal: Deal, notes: Notes) -> None:
        """Goes on from a later moment, and drops the earlier frames."""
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

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._origin, View):
            actions = [action for _, action in self.moves]
            return unpickled_sample, (FORMAT, self._origin, self.seed, actions, self.resigned, self.data)
        return unpickled_game, (FORMAT, self._rules, self.to_json())

    def __repr__(self) -> str:
        moves = counted(self._frame.core.moves, "move")
        now = "over" if self.is_over else f"seat {self.seat} to move"
        return f"<Game of {self._rules.variant} for {self._rules.players}: {moves}, {now}>"


# Unpickling the rules, before each of these is called, registers any plugin that the game needs.
def unpickled_game(format: int, rules: Rules, text: str) -> Game:
    require_readable(format)
    return Game.from_json(text)


def unpickled_sample(
    format: int,
    view: View,
    seed: int,
    actions: list[Action],
    resigned: int | None = None,
    data: dict[str, Any] | None = None,
) -> Game:
    require_readable(format)
    game = view.sample(seed)
    for action in actions:
        game.apply(action)
    if resigned is not None:
        game.resign(resigned)
    game.data = data or {}
    return game
