"""A turn in the making."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, cast

from msgspec import Struct

from remeld._core import CardSet, CoreDraft, Play, View, in_order, split_table
from remeld._migrations import FORMAT, drafts, require_readable
from remeld._play.card_lists import listed
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.piles import Pile
from remeld._play.refusal import Refusal, Refused, refusal_of
from remeld._support.messages import shown
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld._core import _Cards, _Melds


Place = int | Literal["hand", "loose"]
# Pickles of drafts from before format 3 name this class.
_Spread = drafts.Fields


class PublicDraft(Struct, frozen=True):
    """What the others see of a draft: each pile with its number, the loose cards, and how many cards are still held."""

    seat: int
    piles: tuple[tuple[int, Pile], ...]
    loose: CardSet
    hand_size: int


class OpeningTotal(NamedTuple):
    worth: int
    needed: int


class Draft:
    """A copy of the table and one seat's hand, in which cards can be moved about. The game changes only on `commit`.

    By default it is for the seat to move. Another seat can plan in one, but not commit it.

    >>> game = Game.from_cards("machiavelli", ["5C 5S KD", "6C 6S"], table="2H 3H 4H 5H", opened=True)
    >>> draft = Draft(game)
    >>> fives = draft.move("5C 5S", "hand")
    >>> draft.problems[0].code
    'invalid_meld'
    >>> draft.move("5H", 0, fives)
    1
    >>> draft.commit().table
    Table('2H 3H 4H / 5C 5S 5H')
    """

    def __init__(self, game: Game | Match, seat: int | None = None) -> None:
        self._game = _checked(game)
        self._view = game.view(game.seat if seat is None else seat)
        self._core = CoreDraft(self._view)

    @property
    def seat(self) -> int:
        """Whose draft it is."""
        return self._view.seat

    @property
    def hand(self) -> CardSet:
        """The cards still in the hand."""
        return self._core.hand

    @property
    def laid(self) -> CardSet:
        """The cards that have left the hand."""
        return self._core.laid

    @property
    def loose(self) -> CardSet:
        """The cards still loose."""
        return self._core.loose

    @property
    def piles(self) -> Mapping[int, Pile]:
        """Each pile by its number, which starts as its place in the table and lasts until the pile is empty."""
        return MappingProxyType(
            {
                number: Pile(tuple(cards), meld, refusal_of(problem) if problem else None, split_from)
                for number, split_from, cards, meld, problem in self._core.piles
            }
        )

    @property
    def problems(self) -> tuple[Refusal, ...]:
        """What stops a commit: the problem of every pile that has one, or else the rule that the play breaks."""
        if faults := self._core.faults(self._now()):
            return tuple(map(refusal_of, faults))
        try:
            self._game.check(self._core.unjudged_play())
        except Refused as error:
            return (refusal_of(error),)
        return ()

    @property
    def opening(self) -> OpeningTotal | None:
        """What the cards laid so far are `worth` to the opening, and what is `needed`. None if no points are."""
        total = self._core.opening
        return None if total is None else OpeningTotal(*total)

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back. The last 200 are kept."""
        return self._core.can_undo

    @property
    def can_redo(self) -> bool:
        """Whether `undo` has taken back a change, with no other made since."""
        return self._core.can_redo

    def public(self) -> PublicDraft:
        """The table as it now lies, cards from the hand included, and nothing of the rest of the hand."""
        return PublicDraft(self.seat, tuple(self.piles.items()), self.loose, len(self.hand))

    def move(
        self,
        cards: "_Cards",
        source: Place,
        target: Place | None = None,
        at: int | None = None,
        *,
        picked: Sequence[int] | None = None,
        split: bool = False,
    ) -> Place:
        """Moves cards from "hand", "loose" or a pile's number to another, by default a new pile, which it returns.

        They go in at place `at` of the pile, by default at its end. "JK=7H" picks out one of a pile's
        jokers, or declares one. Only cards that came from the hand can go to it, and likewise for loose cards.
        Where a pile holds a card twice, `picked` gives the place there of each of `cards`.

        With `split`, piles come apart and together again as real ones do: a 5 dropped on 3 to 7 makes two runs.
        """
        places = None if picked is None else listed(picked, "places")
        return self._core.move_cards(in_order(cards, self._view.rules), source, target, at, places, bool(split))

    def declare(self, pile: int, cards: "_Cards") -> None:
        """Says what a pile's jokers stand for: "JK=7H", or one of the `choices` of its problem."""
        self._core.declare(pile, in_order(cards, self._view.rules))

    def arrange(self, table: "_Melds | Play", loose: "_Cards | None" = None) -> None:
        """Lays out the whole table at once, valid or not, and numbers its piles from 0. A hint's play will do."""
        if isinstance(table, Play):
            return self.arrange(table.table, table.loose if loose is None else loose)
        rules, piles = self._view.rules, []
        for given in [table] if isinstance(table, str) else listed(table, "piles"):
            piles += split_table(given, rules) if isinstance(given, str) else [in_order(cast("_Cards", given), rules)]
        self._core.arrange(piles, None if loose is None else CardSet(loose))

    def undo(self) -> None:
        """Takes back the last change to the draft."""
        self._core.undo()

    def redo(self) -> None:
        """Makes again the change that `undo` last took back."""
        self._core.redo()

    def play(self) -> Play:
        """The play that `commit` would make, or the first of the `problems`. The game is unchanged."""
        return self._submit(self._game.check)

    def commit(self) -> Play:
        """Makes the play and returns it, or raises the first of the `problems`."""
        return self._submit(self._game.apply)

    def reset(self) -> None:
        """Starts again from the game as it is now, for the same seat. If that has not moved on, it can be undone."""
        self._view = self._now()
        self._core.reset(self._view)

    def catch_up(self, game: Game | Match | None = None) -> None:
        """Goes on from the game as it is now, with as much of the draft as still fits.

        An app that makes each move in a copy of the game gives that `game`.
        """
        self._game = self._game if game is None else _checked(game)
        self._view = self._now()
        self._core.catch_up(self._view)

    def forfeit(self) -> None:
        """Gives up the turn for the variant's penalty, where it has one, and puts the cards back."""
        self._core.require_turn(self._now())
        self._game.apply("forfeit")
        self._core = CoreDraft(self._view)

    @classmethod
    def _loaded(cls, json: bytes, game: Game | Match) -> Self:
        draft = cls(game)
        draft._core = CoreDraft.load(json, game.view)
        draft._view = game.view(draft._core.seat)
        return draft

    def _now(self) -> View:
        return self._game.view(self.seat)

    def _submit(self, to: Callable[[Play], None]) -> Play:
        self._core.require_turn(self._now())
        to(play := self._core.unjudged_play())
        return play

    def _repr_html_(self) -> str:
        from remeld._display.html import draw_draft

        return draw_draft(self, self._view.rules.tiles)

    def __repr__(self) -> str:
        table = " / ".join(f"{pile}{' (?)' if pile.problem else ''}" for pile in self.piles.values())
        loose = f", loose '{self.loose}'" if self.loose else ""
        return f"<Draft of seat {self.seat}: table '{table}', hand '{self.hand}'{loose}>"

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _core=self._core.copy())
        return twin

    def __getstate__(self) -> dict[str, Any]:
        spreads, current = self._core.pickled()
        return {"format": FORMAT, "game": self._game, "view": self._view, "spreads": spreads, "current": current}

    def __setstate__(self, state: dict[str, Any]) -> None:
        require_readable(state.get("format", 2))
        state = state if "format" in state else drafts.upgraded(state)
        self._game, self._view = state["game"], state["view"]
        self._core = CoreDraft.unpickled(self._view, state["spreads"], state["current"])


def _checked(game: Game | Match) -> Game | Match:
    if not isinstance(game, Game | Match):
        raise InputError(f"expected a Game or a Match, not {shown(game)}")
    return game
