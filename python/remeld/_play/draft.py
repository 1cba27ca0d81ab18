"""A turn in the making."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from msgspec import Struct

from remeld._core import Card, CardSet, Play, View, in_order, split_table
from remeld._play import piles as _piles
from remeld._play.card_lists import listed
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.piles import Pile, Placed
from remeld._play.refusal import Refusal, Refused, error_of, refusal_of, refused, require_turn
from remeld._support.messages import as_whole, shown, whole
from remeld.errors import IllegalMove, InputError

if TYPE_CHECKING:
    from remeld._core import _Cards, _Melds


Place = int | Literal["hand", "loose"]
MOST_UNDOS = 200


class PublicDraft(Struct, frozen=True):
    """What the others see of a draft: each pile with its number, the loose cards, and how many cards are still held."""

    seat: int
    piles: tuple[tuple[int, Pile], ...]
    loose: CardSet
    hand_size: int


class OpeningTotal(NamedTuple):
    worth: int
    needed: int


class _Spread(NamedTuple):
    """Where every card lies."""

    piles: dict[int, tuple[Pile, tuple[Placed, ...]]]
    hand: CardSet
    loose: CardSet
    next_number: int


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

    _hand: CardSet
    _loose: CardSet
    _next_number: int
    _undos: tuple[_Spread, ...] = ()
    _redos: tuple[_Spread, ...] = ()

    def __init__(self, game: Game | Match, seat: int | None = None) -> None:
        if not isinstance(game, Game | Match):
            raise InputError(f"expected a Game or a Match, not {shown(game)}")
        self._game = game
        self._start(game.view(game.seat if seat is None else seat))

    @property
    def seat(self) -> int:
        """Whose draft it is."""
        return self._view.seat

    @property
    def hand(self) -> CardSet:
        """The cards still in the hand."""
        return self._hand

    @property
    def laid(self) -> CardSet:
        """The cards that have left the hand."""
        return self._view.hand - self._hand

    @property
    def loose(self) -> CardSet:
        """The cards still loose."""
        return self._loose

    @property
    def piles(self) -> Mapping[int, Pile]:
        """Each pile by its number, which starts as its place in the table and lasts until the pile is empty."""
        return MappingProxyType({number: pile for number, (pile, _) in self._piles.items()})

    @property
    def problems(self) -> tuple[Refusal, ...]:
        """What stops a commit: the problem of every pile that has one, or else the rule that the play breaks."""
        try:
            self._require_current()
            if faults := self._pile_problems():
                return faults
            self._game.check(self._play())
        except Refused as error:
            return (refusal_of(error),)
        return ()

    @property
    def opening(self) -> OpeningTotal | None:
        """What the cards laid so far are `worth` to the opening, and what is `needed`. None if no points are."""
        view, opening = self._view, self._view.rules.opening
        if view.opened[view.seat] or opening is None or not opening.points:
            return None
        laid, own_melds = self.laid, []
        new_melds = Counter(pile.meld for pile in self.piles.values() if pile.meld) - Counter(view.table)
        for meld in new_melds.elements():
            if meld.cards <= laid:
                laid -= meld.cards
                own_melds.append(meld)
        return OpeningTotal(view.position._opening_worth(self.laid, own_melds), opening.points)

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to take back. The last 200 are kept."""
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        """Whether `undo` has taken back a change, with no other made since."""
        return bool(self._redos)

    def public(self) -> PublicDraft:
        """The table as it now lies, cards from the hand included, and nothing of the rest of the hand."""
        return PublicDraft(self.seat, tuple(self.piles.items()), self._loose, len(self._hand))

    def move(
        self,
        cards: "_Cards",
        source: Place,
        target: Place | None = None,
        at: int | None = None,
        *,
        picked: Sequence[int] | None = None,
    ) -> Place:
        """Moves cards from "hand", "loose" or a pile's number to another, by default a new pile, which it returns.

        They go in at place `at` of the pile, by default at its end. "JK=7H" picks out one of a pile's
        jokers, or declares one. Only cards that came from the hand can go to it, and likewise for loose cards.
        Where a pile holds a card twice, `picked` gives the place there of each of `cards`.
        """
        moving, source = in_order(cards, self._view.rules), self._place(source)
        target = self._next_number if target is None else self._place(target)
        self._require_within(moving, source)
        spare = {"hand": self._hand, "loose": self._loose}
        changed = {place: self._placed(place) for place in (source, target) if isinstance(place, int)}
        placed = [_piles.declared(card) for card in moving]
        if isinstance(source, int):
            taken = (
                _piles.take(changed[source], moving) if picked is None else _piles.pick(changed[source], moving, picked)
            )
            placed = [
                old if new.card.stands_for in (None, old.card.stands_for) else new
                for old, new in zip(taken, placed, strict=True)
            ]
        else:
            spare[source] -= moving
        if isinstance(target, int):
            size = len(changed[target])
            slot = size if at is None else min(size, whole(at, "at", 0, len(self._placed(target))))
            changed[target][slot:slot] = placed
        else:
            spare[target] += moving
            if misplaced := (spare["hand"] - self._view.hand) | (spare["loose"] - self._view.loose):
                where = "the hand" if target == "hand" else "the loose {noun}s"
                raise self._refusal(
                    f"{{cards}} did not come from {where}, so it cannot go there", "cards_missing", misplaced
                )
        self._remember()
        self._hand, self._loose = spare["hand"], spare["loose"]
        for number, pile in changed.items():
            self._put(number, pile)
        return target

    def declare(self, pile: int, cards: "_Cards") -> None:
        """Says what a pile's jokers stand for: "JK=7H", or one of the `choices` of its problem."""
        given = in_order(cards, self._view.rules)
        if not isinstance(number := self._place(pile), int):
            raise InputError(f"jokers are declared in a pile, not in {shown(pile)}")
        self._require_within(given, number)
        placed, jokers = self._placed(number), [card for card in given if card.is_joker or card.stands_for]
        if not jokers:
            example = format(Card("JK=7H"), self._notation)
            raise InputError(f"expected a joker and what it stands for, such as {example}, not {shown(cards)}")
        for old, joker in zip(_piles.take(list(placed), jokers), jokers, strict=True):
            placed[next(at for at, one in enumerate(placed) if one is old)] = _piles.declared(joker)
        self._remember()
        self._put(number, placed)

    def arrange(self, table: "_Melds | Play", loose: "_Cards | None" = None) -> None:
        """Lays out the whole table at once, valid or not, and numbers its piles from 0. A hint's play will do."""
        if isinstance(table, Play):
            return self.arrange(table.table, table.loose if loose is None else loose)
        given = [table] if isinstance(table, str) else listed(table, "piles")
        piles = [cards for one in given for cards in self._piles_of(one) if cards]
        view, spread = self._view, CardSet([card for pile in piles for card in pile])
        added = spread - view.table.cards
        left = self._loose_after(piles, added) if loose is None else CardSet(loose)
        if missing := (view.table.cards - spread) | (left - view.loose) | (view.loose - left - added):
            raise self._refusal("{cards} must stay on the table", "cards_missing", missing)
        laid = added - (view.loose - left)
        if absent := laid - view.hand:
            raise self._refusal("the hand does not hold {cards}", "not_in_hand", absent)
        self._remember()
        self._lay_out([[_piles.declared(card) for card in pile] for pile in piles], view.hand - laid, left)

    def undo(self) -> None:
        """Takes back the last change to the draft."""
        if not self._undos:
            raise InputError("there is nothing to undo")
        self._redos += (self._spread(),)
        (self._piles, self._hand, self._loose, self._next_number), self._undos = self._undos[-1], self._undos[:-1]

    def redo(self) -> None:
        """Makes again the change that `undo` last took back."""
        if not self._redos:
            raise InputError("there is nothing to redo")
        self._undos += (self._spread(),)
        (self._piles, self._hand, self._loose, self._next_number), self._redos = self._redos[-1], self._redos[:-1]

    def play(self) -> Play:
        """The play that `commit` would make, or the first of the `problems`. The game is unchanged."""
        return self._submit(self._game.check)

    def commit(self) -> Play:
        """Makes the play and returns it, or raises the first of the `problems`."""
        return self._submit(self._game.apply)

    def reset(self) -> None:
        """Starts again from the game as it is now, for the same seat. If that has not moved on, it can be undone."""
        if (view := self._game.view(self.seat)) == self._view:
            self._remember()
        else:
            self._undos = self._redos = ()
        self._start(view)

    def forfeit(self) -> None:
        """Gives up the turn for the variant's penalty, where it has one, and puts the cards back."""
        self._require_current()
        self._game.apply("forfeit")
        self._undos = self._redos = ()
        self._start(self._view)

    def _restore(self, piles: Mapping[int, Sequence[str]], hand: CardSet, loose: CardSet) -> None:
        """Lays out numbered piles, which with `hand` and `loose` must hold just the cards of this draft."""
        self.arrange(list(piles.values()), loose)
        if self._hand != hand or len(self._piles) != len(piles):
            raise IllegalMove("the draft is not one of this hand and table", "stale_draft")
        self._piles = dict(zip(piles, self._piles.values(), strict=True))
        self._next_number, self._undos = max(len(self._view.table) - 1, *piles, -1) + 1, ()

    def _piles_of(self, given: Any) -> list[list[Card]]:
        rules = self._view.rules
        return split_table(given, rules) if isinstance(given, str) else [in_order(given, rules)]

    def _spread(self) -> _Spread:
        return _Spread(self._piles, self._hand, self._loose, self._next_number)

    def _remember(self) -> None:
        self._undos, self._redos = (*self._undos, self._spread())[-MOST_UNDOS:], ()

    def _submit(self, to: Callable[[Play], None]) -> Play:
        self._require_current()
        if faults := self._pile_problems():
            raise error_of(faults[0])
        to(play := self._play())
        return play

    def _start(self, view: View) -> None:
        self._view, self._notation = view, _piles.notation_of(view.rules)
        self._lay_out([[Placed(card, card) for card in meld] for meld in view.table], view.hand, view.loose)

    def _lay_out(self, piles: Sequence[Sequence[Placed]], hand: CardSet, loose: CardSet) -> None:
        self._piles = {number: _piles.read(pile, self._view.rules) for number, pile in enumerate(piles)}
        self._hand, self._loose, self._next_number = hand, loose, len(piles)

    def _loose_after(self, piles: Sequence[Sequence[Card]], added: CardSet) -> CardSet:
        """Where a card is both in the hand and loose, it came from the hand, unless only the other way is legal."""
        with suppress(*Refused):
            return self._view.position._without_veto().check(piles).loose
        return self._view.loose - (added - self._view.hand)

    def _place(self, place: Place) -> Place:
        if isinstance(place, str) and place in ("hand", "loose"):
            return place
        if (number := as_whole(place)) is not None and number in self._piles:
            return number
        raise InputError(f'expected "hand", "loose" or one of the piles {list(self._piles)}, not {shown(place)}')

    def _placed(self, number: int) -> list[Placed]:
        return list(self._piles[number][1]) if number in self._piles else []

    def _put(self, number: int, placed: Sequence[Placed]) -> None:
        """The piles are replaced, never changed, since earlier spreads and copies of the draft share them."""
        if placed:
            self._piles = self._piles | {number: _piles.read(placed, self._view.rules)}
            self._next_number = max(self._next_number, number + 1)
        else:
            self._piles = {other: pile for other, pile in self._piles.items() if other != number}

    def _require_within(self, cards: Sequence[Card], place: Place) -> None:
        if not cards:
            raise InputError(f"expected at least one {self._notation[:-1]}")
        if place == "hand" and (absent := CardSet(cards) - self._hand):
            raise self._refusal("the hand does not hold {cards}", "not_in_hand", absent)
        if place == "loose" and (absent := CardSet(cards) - self._loose):
            raise InputError(f"the loose {self._notation} do not include {absent:{self._notation}}")
        if isinstance(place, int) and (absent := CardSet(cards) - self._piles[place][0].cards):
            raise InputError(f"pile {place} does not hold {absent:{self._notation}}")

    def _require_current(self) -> None:
        if self._game.view(self.seat) != self._view:
            raise IllegalMove("the game has moved on since this draft was started; reset it", "stale_draft")
        if not self._view.is_over:
            require_turn(self.seat, self._view.to_move)

    def _refusal(self, template: str, code: str, cards: CardSet) -> IllegalMove:
        return refused(template, code, cards, self._view.rules.tiles)

    def _pile_problems(self) -> tuple[Refusal, ...]:
        return tuple(pile.problem for pile, _ in self._piles.values() if pile.problem)

    def _play(self) -> Play:
        return Play(self.laid, [pile.meld for pile, _ in self._piles.values() if pile.meld], self._loose)

    def _repr_html_(self) -> str:
        from remeld._display.html import draw_draft

        return draw_draft(self, self._view.rules.tiles)

    def __repr__(self) -> str:
        table = " / ".join(f"{pile}{' (?)' if pile.problem else ''}" for pile in self.piles.values())
        loose = f", loose '{self._loose}'" if self._loose else ""
        return f"<Draft of seat {self.seat}: table '{table}', hand '{self._hand}'{loose}>"

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin
