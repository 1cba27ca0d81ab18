"""`Game`, `Match` and `Draft` as users get them: the rules of play, joined to saving, bots and display."""

from typing import Any

from remeld._display.html import draw_draft
from remeld._game_facade import Game
from remeld._migrations import FORMAT, require_readable
from remeld._play import records, saves
from remeld._play.draft import BaseDraft
from remeld._play.file_kinds import SAVED_MATCH
from remeld._play.match import BaseMatch
from remeld._support.files import StrPath
from remeld._variants.rules import Rules

__all__ = ["Draft", "Game", "Match"]


class Match(BaseMatch[Game]):
    """A match of a variant: match number `match` of the series that `seed` gives.

    When a deal ends the next is dealt, until the match is over.
    """

    _game_type = Game

    def to_json(self) -> str:
        """The text of a saved match."""
        return saves.match_text(self)

    @staticmethod
    def from_json(text: str | bytes) -> "Match":
        """The match that a save holds, with every move checked."""
        return saves.match_of(saves.decode_as(text, saves.SavedMatch), Match)

    def save(self, path: StrPath) -> None:
        """Writes `to_json()` to a file, atomically."""
        saves.write(path, SAVED_MATCH, saves.pieces_of(self))

    @staticmethod
    def load(path: StrPath) -> "Match":
        """Reads what `save` wrote."""
        return saves.read(path, Match.from_json)

    def _shelved(self, game: Game) -> Game:
        return records.packed(game)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpickled_match, (FORMAT, self._rules, self.to_json())


class Draft(BaseDraft):
    """A copy of the table and one seat's hand, in which cards can be moved about. The game changes only on `commit`.

    By default it is for the seat to move. Another seat can plan in one, but not commit it.
    """

    def _repr_html_(self) -> str:
        return draw_draft(self, self._view.rules.tiles)


# Unpickling the rules, before this is called, registers any plugin that the text needs.
def unpickled_match(format: int, rules: Rules, text: str) -> Match:
    require_readable(format)
    return Match.from_json(text)
