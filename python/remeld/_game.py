"""The turn engine: one deal."""

import secrets
from collections.abc import Sequence
from functools import reduce
from operator import sub
from typing import TYPE_CHECKING, Any, Self

from remeld._card_lists import in_order
from remeld._core import Action, Card, CardSet, Deal, Play, View
from remeld._files import StrPath
from remeld._messages import counted, shown, whole
from remeld._referee import Notes, Outcomes, Referee, events_of, guessed_notes
from remeld._rules import Rules
from remeld._scoring import score_deal
from remeld._values import Event, Result
from remeld._variants import VariantLike, resolve
from remeld.errors import EndlessDeal, InputError

if TYPE_CHECKING:
    from remeld._core import _Cards

Move = Action | Play | str
MOST_SEED = 2**64 - 1
# The deal, the plugin's notes, the result if it is over, the action that led here, and the frame before.
# Frames never change, so copies of a game share them. They are plain tuples because one is made every move.
Frame = tuple[Deal, Notes | None, Result | None, Action | None, "Frame | None"]


def checked_seed(seed: int | None) -> int:
    """The seed, or a random one that is small enough for every JSON reader."""
    return secrets.randbits(53) if seed is None else whole(seed, "the seed", 0, MOST_SEED)


class Game:
    """One deal of a variant: deal number `deal` of the series that `seed` gives.

    Without a seed, it takes a random one. Further keywords are the variant's options.
    """

    __slots__ = ("_frame", "_origin", "_rules", "_series")
    _frame: Frame
    _origin: Deal | View
    _rules: Rules
    _series: tuple[int, int]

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
        **options: object,
    ) -> Self:
        """A deal of chosen `hands`, one for each seat. The rest of the deck lies in order below `stock`."""
        if not isinstance(hands, list | tuple):
            raise InputError(f"expected a list of hands, not {shown(hands)}")
        rules = resolve(variant, len(hands), options)
        held, face_up, top = [CardSet(hand) for hand in hands], CardSet(loose), in_order("" if stock is None else stock)
        rest = reduce(sub, held, rules.cards - face_up - top)
        return cls._of(rules, Deal.from_layout(rules, first, held, face_up, [*top, *rest]), (checked_seed(seed), 0))

    @classmethod
    def _of(cls, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> Self:
        game = cls.__new__(cls)
        game._begin(rules, deal, series, chance)
        return game

    def _begin(self, rules: Rules, deal: Deal, series: tuple[int, int], chance: Outcomes | None = None) -> None:
        self._rules, self._series, self._origin = rules, series, deal
        notes = None
        if rules._has_move_hooks:
            deal, notes = Referee(rules, deal, Notes({}, {}), series, chance).start()
        self._frame = deal, notes, self._score(deal, notes), None, None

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
        return self._frame[0].seat

    @property
    def is_over(self) -> bool:
        return self._frame[2] is not None

    @property
    def result(self) -> Result | None:
        """The scores and winners, once the deal is over."""
        return self._frame[2]

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Every seat's hand. Give players their `view` instead."""
        return self._frame[0].hands

    @property
    def stock(self) -> tuple[Card, ...]:
        """The stock, top card first."""
        return self._frame[0].stock

    @property
    def actions(self) -> tuple[Action, ...]:
        """The legal actions of the seat to move, with one play standing for all of them."""
        return self.view(self.seat).actions

    @property
    def moves(self) -> list[tuple[int, Action]]:
        """Each move so far, with the seat that made it."""
        return [(before[0].seat, action) for *_, action, before in self._frames() if action and before]

    def view(self, seat: int) -> View:
        """What `seat` may know."""
        frame = self._frame
        return frame[0].view(seat) if frame[1] is None else frame[1].view(frame[0], seat)

    def events(self, seat: int | None, since: int = 0) -> list[Event]:
        """What `seat` has seen happen from move number `since` on. None is an onlooker."""
        seat = None if seat is None else whole(seat, "the seat", 0, self._rules.players - 1)
        return [
            event.seen_by(seat)
            for deal, notes, *_ in self._frames(whole(since, "since", 0, MOST_SEED))
            for event in (notes.events if notes else events_of(deal, deal.moves))
        ]

    def apply(self, action: Move) -> None:
        """Makes a move for the seat whose turn it is: an `Action`, a `Play`, or a word such as "draw"."""
        self._frame = self._after(action)

    def check(self, action: Move) -> None:
        """Raises what `apply` would raise, and changes nothing."""
        self._after(action)

    def undo(self) -> None:
        """Takes back the last move."""
        if (before := self._frame[4]) is None:
            raise InputError("there is no move to undo")
        self._frame = before

    def copy(self) -> Self:
        """A game that goes on from here by itself."""
        twin = object.__new__(type(self))
        twin._frame, twin._origin, twin._rules, twin._series = (self._frame, self._origin, self._rules, self._series)
        return twin

    def play_out(self, bots: object = "greedy") -> Result:
        """The result if `bots`, one for each seat or one for all, played on from here. The game is unchanged."""
        from remeld._bots import Lineup

        return Lineup(bots, self._rules).play_out(self)

    def record(self) -> dict[str, Any]:
        """The deal so far, as a line of `remeld simulate --records` holds it."""
        from remeld import _records

        return _records.as_dict(_records.record_of(self))

    def to_json(self) -> str:
        """The text of a saved game."""
        from remeld import _records

        return _records.as_text(_records.record_of(self))

    @staticmethod
    def from_json(text: str | bytes) -> "Game":
        """The game that a save or a record holds, with every move checked."""
        from remeld import _records

        return _records.game_of(_records.decode(text, _records.Record))

    def save(self, path: StrPath) -> None:
        """Writes `to_json()` to a file, atomically."""
        from remeld import _records

        _records.write(path, self.to_json())

    @staticmethod
    def load(path: StrPath) -> "Game":
        """Reads what `save` wrote."""
        from remeld import _records

        return _records.read(path, Game.from_json)

    def _after(self, move: Move, chance: Outcomes | None = None) -> Frame:
        action, frame = move if type(move) is Action else Action(move), self._frame
        try:
            if frame[1] is None:
                deal = frame[0].apply(action)
                return deal, None, self._score(deal, None) if deal.is_over else None, action, frame
            deal, notes = Referee(self._rules, frame[0], frame[1], self._series, chance).apply(action)
        except EndlessDeal as error:
            raise EndlessDeal(f"{self._rules.variant}, seed {self.seed}, deal {self.deal}: {error}") from None
        return deal, notes, self._score(deal, notes), action, frame

    def _score(self, deal: Deal, notes: Notes | None) -> Result | None:
        outcome = deal.outcome
        return outcome and score_deal(self._rules, outcome, *(notes.copied() if notes else ()))

    def _frames(self, since: int = 0) -> list[Frame]:
        """The frames from move number `since` on, oldest first."""
        frames: list[Frame] = []
        frame: Frame | None = self._frame
        while frame is not None and frame[0].moves >= since:
            frames.append(frame)
            frame = frame[4]
        return frames[::-1]

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._origin, View):
            return _unpickled_sample, (self._origin, self.seed, [action for _, action in self.moves])
        return _unpickled, (self._rules, self.to_json())

    def __repr__(self) -> str:
        moves = counted(self._frame[0].moves, "move")
        now = "over" if self.is_over else f"seat {self.seat} to move"
        return f"<Game of {self._rules.variant} for {self._rules.players}: {moves}, {now}>"


def sampled_game(view: View, deal: Deal, seed: int) -> Game:
    """The game of `View.sample`. It has no past, and other seats have the secrets that a deal starts with."""
    game, guide = Game.__new__(Game), view._guide
    game._rules, game._series, game._origin = view.rules, (seed, 0), view
    notes = None
    if guide is not None:
        deal, notes = Referee(view.rules, deal, guessed_notes(view, guide, seed), (seed, 0)).resume()
    game._frame = deal, notes, game._score(deal, notes), None, None
    return game


def _unpickled(rules: Rules, text: str) -> Game:
    # Unpickling the rules has registered any plugin that the text needs.
    return Game.from_json(text)


def _unpickled_sample(view: View, seed: int, actions: list[Action]) -> Game:
    game = view.sample(seed)
    for action in actions:
        game.apply(action)
    return game
