"""What happens at a real table, as changes to one player's position. Each gives a new position, which is checked."""

from contextlib import suppress
from typing import Any

from remeld._core import CardSet, Meld, Play, Position, Table
from remeld._play.refusal import refused
from remeld.errors import IllegalMove, InputError, SearchLimit


def changed(position: Position, **parts: Any) -> Position:
    kept = {name: getattr(position, name) for name in ("table", "hand", "loose", "opened", "heap")}
    return Position(position.rules, **kept | parts)


def after_losing(position: Position, cards: CardSet) -> Position:
    if strangers := cards - position.hand:
        raise refused("the hand does not hold {cards}", "not_in_hand", strangers, position.tiles)
    return changed(position, hand=position.hand - cards)


def after_play(position: Position, play: Play) -> Position:
    return changed(position, table=play.table, loose=play.loose, hand=position.hand - play.cards, opened=True, heap="")


def after_anothers_cards(position: Position, cards: CardSet) -> Position:
    """The tidiest table that takes in `cards`. Where no one play could lay them, they join the heap."""
    heaped = changed(position, heap=position.heap + cards)
    for loose in dict.fromkeys([CardSet(), position.loose]):
        with suppress(IllegalMove, SearchLimit):
            play = changed(position, hand=cards, loose=loose, opened=True)._play_of_cards(cards)
            return changed(position, table=play.table, loose=position.loose - loose + play.loose, heap="")
    return heaped


def after_moving(position: Position, melds: Table) -> Position:
    """The same cards with `melds` among them. What is left of a meld that gave to them stays one, or joins the heap."""
    old, wanted = list(position.table), melds.cards - position.heap
    kept, heap = list(melds), position.heap - melds.cards
    while old and (source := max(old, key=lambda meld: (len(meld.cards & wanted), -len(meld)))).cards & wanted:
        old.remove(source)
        if (rest := _remainder(position, source, wanted)) is None:
            heap += source.cards - wanted
        else:
            kept.append(rest)
        wanted -= source.cards
    if strangers := wanted - position.loose:
        raise InputError(f"the table has no {strangers} to move; say first that someone laid it")
    return changed(position, table=[*old, *kept], heap=heap, loose=position.loose - wanted)


def _remainder(position: Position, meld: Meld, taken: CardSet) -> Meld | None:
    left = []
    for card in meld:
        left += [] if card in taken else [card]
        taken -= card
    with suppress(InputError):
        return Position(position.rules, [left]).table[0] if left else None
    return None
