"""Turning a plugin's wild tiles and kinds of meld into data, by following each kind through all its states."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache
from typing import Any

from remeld._core import Card, name_tile
from remeld._support.messages import shown
from remeld._variants.hook_caller import Caller
from remeld.errors import RemeldError
from remeld.plugin import Deck, MeldKind, Place, Variation, Wild

MOST_PLACES = 100_000
_COLOURS = "borkgpwm"


class _Unsound(Exception):
    """A kind of meld that cannot be used, and why."""


def is_beyond_cards(deck: Deck) -> bool:
    """Whether the deck has tiles that cannot be written as cards."""
    return deck.suits > 4 or deck.ranks > 13


def natural_cards(deck: Deck, tiles: bool) -> tuple[Card, ...]:
    return _natural_cards(deck.suits, deck.ranks, tiles or is_beyond_cards(deck))


@cache
def _natural_cards(suits: int, ranks: int, as_tiles: bool) -> tuple[Card, ...]:
    tiles = (Card(f"{colour}{rank}") for rank in range(1, ranks + 1) for colour in _COLOURS[:suits])
    return tuple(tiles if as_tiles else (Card(f"{tile:cards}") for tile in tiles))


def wild_tiles(hooks: Caller, asked: Mapping[str, object]) -> tuple[Wild, ...]:
    """The variant's wild tiles. `Card` can then read their names."""
    wilds = {}
    for wild in hooks.gather("remeld_wilds", Wild, **asked):
        numbers = (wild.copies, wild.fills, 0 if wild.counts is None else wild.counts)
        if not isinstance(wild.name, str) or not all(type(one) is int and 0 <= one <= 10_000 for one in numbers):
            raise hooks.fault("remeld_wilds", f"must give {shown(wild.name)} a name, and small whole numbers")
        try:
            name_tile(wild.name)
        except (RemeldError, UnicodeError) as error:
            raise hooks.fault("remeld_wilds", f"has a tile that cannot be used: {error}") from None
        wilds[wild.name] = wild
    return tuple(wilds.values())


def wild_data(hooks: Caller, wild: Wild, cards: Iterable[Card]) -> dict[str, Any]:
    try:
        only = None if wild.stands_for is None else " ".join(str(card) for card in cards if wild.stands_for(card))
    except Exception as error:
        raise hooks.blame("remeld_wilds", error) from error
    numbers = {"copies": min(wild.copies, 255), "fills": min(wild.fills, 255), "counts": wild.counts}
    return {"name": wild.name, "only": only, **numbers}


def meld_kinds(hooks: Caller, asked: Mapping[str, object]) -> tuple[MeldKind, ...]:
    return tuple({shown(kind.name): kind for kind in hooks.gather("remeld_meld_kinds", MeldKind, **asked)}.values())


def kind_data(hooks: Caller, kinds: Iterable[MeldKind]) -> list[dict[str, Any]]:
    data, room = [], MOST_PLACES
    for kind in kinds:
        try:
            _check_kind(kind)
            states = [] if isinstance(kind.places, Variation) else _states(kind, kind.places, room)
        except _Unsound as fault:
            raise hooks.fault("remeld_meld_kinds", f"has the kind {shown(kind.name)}, {fault}") from None
        except Exception as error:
            raise hooks.blame("remeld_meld_kinds", error) from error
        room -= sum(len(state["next"]) for state in states)
        variation = kind.places if isinstance(kind.places, Variation) else None
        data.append({"name": kind.name, "fewest": kind.fewest, "states": states, "variation": variation})
    return data


def _check_kind(kind: MeldKind) -> None:
    if not isinstance(kind.name, str) or not kind.name.isprintable() or not 0 < len(kind.name) <= 40:
        raise _Unsound("whose name must be plain text of at most 40 characters")
    if type(kind.fewest) is not int or not 0 <= kind.fewest <= 255:
        raise _Unsound(f"whose fewest tiles cannot be {shown(kind.fewest)}")
    if isinstance(kind.places, Variation):
        _check_tile(kind.places.change)
        _check_tile(kind.places.mirror)


def _states(kind: MeldKind, places: Callable[[Any], Iterable[Place]], room: int) -> list[dict[str, Any]]:
    """Every state that the kind can reach, the first one first, with the places that follow each."""
    # A place on both sides is one on the left, and then a state that has only the one on the right.
    found: list[tuple[Place | None, Hashable]] = [(None, None)]
    numbers, states = {found[0]: 0}, []
    for owed, state in found:
        transitions = []
        for place in places(state) if owed is None else [owed]:
            _check(place)
            then = (place.replace(side="right"), None) if place.side == "both" else (None, place.then)
            if numbers.setdefault(then, len(found)) == len(found):
                found.append(then)
            transitions.append([place.card and str(place.card), place.tile, place.side == "right", numbers[then]])
            if (room := room - 1) < 0:
                raise _Unsound(f"which is too large: the kinds may have {MOST_PLACES:,} places in all their states")
        is_complete = owed is None and state is not None and bool(kind.complete(state))
        states.append({"complete": is_complete, "next": transitions})
    return states


def _check(place: object) -> None:
    if not isinstance(place, Place):
        raise _Unsound(f"which gives {shown(place)}, not a Place")
    if place.then is None:
        raise _Unsound("which has a place that leads to None, the state before the first place")
    if not isinstance(place.card, Card | None) or place.side not in ("left", "right", "both"):
        raise _Unsound("which has a place whose card is no Card, or whose side is not left, right or both")
    _check_tile(place.tile)


def _check_tile(name: str | None) -> None:
    try:
        if name is not None:
            Card(name)
    except RemeldError:
        raise _Unsound(f"which calls for {shown(name)}, a tile that remeld_wilds does not give") from None
