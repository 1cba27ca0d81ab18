"""The file that keeps the game that `remeld assist` follows."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from remeld._core import CardSet, Position, __version__
from remeld._migrations import FORMAT
from remeld._play import saves
from remeld._play.readings import is_bound
from remeld._play.records import Scalar, located
from remeld._variants.lookup import stored_rules
from remeld._variants.rules import Rules
from remeld.cli._autosave import Autosave, needing_plugins, plugin_paths
from remeld.errors import InputError

MOST_UNDOS = 1000


class Moment(Struct, frozen=True):
    """A position, and the line that was typed to reach it."""

    typed: str
    position: Position
    unplaced: CardSet = CardSet()
    """Bound jokers whose melds are not known. Only a save in format 2 brings any, in its heap."""


class _Stored(Struct):
    typed: str
    table: list[str]
    heap: str
    loose: str
    hand: str
    opened: bool


class _Followed(Struct):
    format: int
    version: str
    kind: Literal["assist"]
    variant: str
    players: int
    options: dict[str, Scalar]
    colours: str | None
    plugins: list[str]
    moments: Annotated[list[_Stored], Meta(min_length=1, max_length=MOST_UNDOS + 1)]


def text_of(moments: Sequence[Moment], colours: str | None, plugins: Sequence[Path]) -> str:
    def stored(moment: Moment) -> _Stored:
        at, melds = moment.position, [str(meld) for meld in moment.position.table]
        heap = at.heap + moment.unplaced
        return _Stored(moment.typed, melds, str(heap), str(at.loose), str(at.hand), at.opened)

    rules, kept = moments[-1].position.rules, list(map(stored, moments))
    named = rules.variant, rules.players, dict(rules.options), colours
    return msgspec.json.encode(_Followed(FORMAT, __version__, "assist", *named, plugin_paths(plugins), kept)).decode()


def resume(path: Path, plugins: Sequence[Path]) -> tuple[list[Moment], str | None, Autosave]:
    """Every moment of a saved game, oldest first, the player's colours, and the file to go on saving in."""

    def parse(text: str) -> tuple[list[Moment], str | None, Autosave]:
        with located("as a save of remeld assist"):
            saved = saves.decode_versioned(text, _Followed)
        with needing_plugins(saved.plugins, plugins):
            rules = stored_rules(saved.format, saved.variant, saved.players, saved.options)
        return [_moment(one, rules, saved.colours) for one in saved.moments], saved.colours, Autosave(path, text)

    return saves.read(path, parse)


def _moment(stored: _Stored, rules: Rules, colours: str | None) -> Moment:
    def position(heap: str | CardSet) -> Position:
        return Position(rules, stored.table, stored.hand, stored.loose, stored.opened, heap, colours=colours)

    with suppress(InputError):
        return Moment(stored.typed, position(stored.heap))
    heap = Position(rules, hand=stored.heap, colours=colours).hand
    unplaced = heap & [card for card in heap if is_bound(rules, card)]
    return Moment(stored.typed, position(heap - unplaced), unplaced)
