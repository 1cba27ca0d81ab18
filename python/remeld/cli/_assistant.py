"""Following a real game from what its player types."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from remeld._core import CardSet, Hint, Position, Table
from remeld._play.file_kinds import FOLLOWED_GAME
from remeld._play.following import (
    after_anothers_cards,
    after_losing,
    after_moving,
    after_own_cards,
    after_play,
    changed,
)
from remeld._support.messages import shown, unknown
from remeld.cli._autosave import Autosave
from remeld.cli._followed import MOST_UNDOS, Moment, text_of
from remeld.errors import IllegalMove, InputError

if TYPE_CHECKING:
    from remeld._core import _Goal

_OTHER_WORDS = {"+": "drew", "d": "drew", "draw": "drew", "-": "lost", "l": "laid", "they": "laid", "m": "moved"}
_OTHER_WORDS |= {"move": "moved", "p": "play", "played": "play", "ok": "play", "u": "undo"}
_LONGEST_NOTE = 200


class Assistant:
    """The moments of a game so far. A line that is refused changes nothing, and one that is taken is saved first."""

    def __init__(
        self, moments: Sequence[Moment], autosave: Autosave, plugins: Sequence[Path], goal: "_Goal", colours: str | None
    ) -> None:
        self.colours = colours
        self.autosave, self.plugins, self.goal = autosave, plugins, goal
        self._keep(moments)
        self._changes: dict[str, Callable[[Position, str], Position]] = {
            "drew": lambda now, text: changed(now, hand=now.hand + self._cards(text)),
            "lost": lambda now, text: after_losing(now, self._cards(text)),
            "laid": self._laid,
            "moved": lambda now, text: after_moving(now, self._melds(text)),
            "play": self._play,
            "hand": lambda now, text: changed(now, hand=self._cards(text)),
            "loose": lambda now, text: changed(now, loose=self._read(loose=text).loose),
            "table": self._table,
            "heap": lambda now, text: changed(now, table="", heap=self._read(heap=text).heap),
        }
        self._bare_changes: dict[str, Callable[[Position], Position]] = {
            "opened": lambda now: changed(now, opened=True),
            "unopened": lambda now: changed(now, opened=False),
            "new": lambda now: Position(now.rules),
        }

    @property
    def position(self) -> Position:
        return self._moments[-1].position

    @property
    def unplaced(self) -> CardSet:
        return self._moments[-1].unplaced

    def require_whole_table(self) -> None:
        if self.unplaced:
            raise InputError(f"the table also has {self.unplaced}, whose meld matters. Type: table MELDS")

    def advice(self) -> Hint | None:
        self.require_whole_table()
        return self.position.solve(self.goal)

    def take(self, line: str, other_words: Sequence[str] = ()) -> str:
        """Takes one line, and gives anything that the player should know about what was made of it."""
        spaced = f"{line[0]} {line[1:]}" if line.startswith(("+", "-")) else line
        first, text = (*spaced.split(maxsplit=1), "", "")[:2]
        word, before = _OTHER_WORDS.get(first.lower(), first.lower()), self.position
        if word in self._changes:
            after = self._changes[word](before, text)
        elif word not in (bare := [*self._bare_changes, "undo"]):
            raise InputError(unknown("command", first, [*self._changes, *bare, *other_words]))
        elif text:
            raise InputError(f"type {word} by itself")
        elif word == "undo":
            return self._undo()
        else:
            after = self._bare_changes[word](before)
        unplaced = CardSet() if word in ("table", "heap", "new") else self.unplaced
        self._keep([*self._moments[-MOST_UNDOS:], Moment(line[:_LONGEST_NOTE], after, unplaced)])
        if word == "laid" and len(after.heap) > len(before.heap):
            return "No one play lays those, so they are in the heap. Type the rest of what was laid, or undo."
        return ""

    def _keep(self, moments: Sequence[Moment]) -> None:
        self.autosave.keep(text_of(moments, self.colours, self.plugins), FOLLOWED_GAME)
        self._moments = moments

    def _undo(self) -> str:
        *earlier, last = self._moments
        if not earlier:
            raise InputError("there is nothing to undo")
        self._keep(earlier)
        return f"Took back {shown(last.typed)}."

    def _read(self, **texts: Any) -> Position:
        typed = Position(self.position.rules, **texts, colours=self.colours)
        require_known_colours(typed, self.colours)
        return typed

    def _cards(self, text: str) -> CardSet:
        if not (cards := self._read(hand=text).hand):
            raise InputError("name the cards too")
        return cards

    def _melds(self, text: str) -> Table:
        if not (melds := self._read(table=text).table):
            raise InputError("name the melds too")
        return melds

    def _table(self, now: Position, text: str) -> Position:
        if not text:
            raise InputError("name the melds too; for an empty table, type heap by itself")
        try:
            return changed(now, table=self._melds(text), heap="")
        except IllegalMove as refusal:
            raise InputError(f"{refusal}. If the table is not in melds, type heap in place of table") from None

    def _laid(self, now: Position, text: str) -> Position:
        typed, melds = self._cards_and_melds(text)
        cards = self._cards(typed)
        if melds is None and (melds := self._own_melds(typed)) is not None and len(melds) == 1:
            # One meld's cards may yet have been laid in some other way.
            after_anothers_cards(now, cards, typed)
        return after_anothers_cards(now, cards, typed) if melds is None else after_moving(now, melds, cards)

    def _play(self, now: Position, text: str) -> Position:
        if not text:
            if (advice := self.advice()) is None:
                raise InputError("you have no play")
            return after_play(now, advice.play)
        typed, melds = self._cards_and_melds(text)
        if melds is None:
            return after_own_cards(now, typed)
        cards = self._cards(typed)
        return after_moving(changed(after_losing(now, cards), opened=True), melds, cards)

    def _cards_and_melds(self, text: str) -> tuple[str, Table | None]:
        """Reads CARDS, or CARDS in MELDS."""
        cards, *melds = re.split(r"\s+in\s+", text, maxsplit=1, flags=re.IGNORECASE)
        return cards, self._melds(melds[0]) if melds else None

    def _own_melds(self, text: str) -> Table | None:
        with suppress(InputError):
            return self._melds(text)
        return None


def require_known_colours(position: Position, colours: str | None) -> None:
    """One line cannot show which set the player has, and its letters must mean the same all game."""
    cards = position.hand + position.table.cards + position.heap + position.loose
    if colours is None and str(cards) not in (f"{cards:cards}", f"{cards:tiles}"):
        raise InputError(f"{cards} is not in the usual letters; start a game with your own, as in --colours b,y,r,g")
