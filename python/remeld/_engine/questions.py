"""A position as JSON, and its answer: the objects of `remeld solve --batch` and of the engine's `solve`."""

from typing import Any, ClassVar

from msgspec import Raw, Struct
from msgspec.json import encode

from remeld._core import Hint, Play, Position, answer_json, hinted_json
from remeld._variants.rules import Rules
from remeld.errors import IllegalMove


class Question(Struct):
    """Null stands for an optional key that is left out, as data frames write it."""

    by_name: ClassVar = ("heap", "colours", "ties", "tiles")

    variant: str
    hand: str | list[str]
    table: str | list[str | list[str]] | None = None
    loose: str | list[str] | None = None
    opened: bool | None = None
    players: int | None = None
    options: dict[str, Any] | None = None
    id: Any = None
    heap: str | list[str] | None = None
    colours: str | list[str] | None = None

    def position(self, rules: Rules) -> Position:
        try:
            return Position(rules, self.table, self.hand, self.loose, self.opened, self.heap, colours=self.colours)
        except IllegalMove as refusal:
            raise pointing_to_heap(refusal, '"heap" (--heap)') from None


def pointing_to_heap(refusal: IllegalMove, name: str) -> IllegalMove:
    """The refusal of a table's meld, with the way round it. `name` is what the reader calls the heap."""
    refusal.args = (f"{refusal}. If the table is not in melds, give it as {name}",)
    return refusal


def answer(id: object, position: Position, play: Play | None, exact: bool = True) -> Raw:
    return Raw(answer_json(encode(id), position, play, exact))


def hinted(id: object, position: Position, hint: Hint | None) -> Raw:
    return Raw(hinted_json(encode(id), position, hint, []))
