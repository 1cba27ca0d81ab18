"""What happens at a real table, as changes to one player's position. Each gives a new position, which is checked."""

from contextlib import suppress
from typing import Any

from remeld._core import CardSet, Meld, Play, Position, Table
from remeld._play.readings import doubt_about
from remeld._play.refusal import refused
from remeld.errors import IllegalMove, InputError, SearchLimit

_NO_CARDS = CardSet()


def changed(position: Position, **parts: Any) -> Position:
    kept = {name: getattr(position, name) for name in ("table", "hand", "loose", "opened", "heap")}
    return Position(position.rules, **kept | parts)


def after_losing(position: Position, cards: CardSet) -> Position:
    if strangers := cards - position.hand:
        raise refused("the hand does not hold {cards}", "not_in_hand", strangers, position.tiles)
    return changed(position, hand=position.hand - cards)


def after_play(position: Position, play: Play) -> Position:
    return changed(position, table=play.table, loose=play.loose, hand=position.hand - play.cards, opened=True, heap="")


def after_own_cards(position: Position, cards: str) -> Position:
    """The tidiest table that takes in `cards` from the hand, unless it matters how they were laid."""
    play = position._play_of_cards(cards)
    _require_one_reading(position, play, "play", cards)
    return after_play(position, play)


def after_anothers_cards(position: Position, cards: CardSet, typed: str) -> Position:
    """As `after_own_cards`, for `cards` as they were `typed`. Where no one play could lay them, they join the heap."""
    # This refuses more copies than the deck has.
    changed(position, hand=position.hand + cards)
    theirs = changed(position, hand=cards, opened=True)._without_veto()
    try:
        play = theirs._play_of_cards(typed)
    except (IllegalMove, SearchLimit):
        return changed(position, heap=position.heap + cards)
    _require_one_reading(theirs, play, "laid", typed)
    return changed(position, table=play.table, loose=play.loose, heap="")


def _require_one_reading(position: Position, play: Play, command: str, typed: str) -> None:
    if doubt := doubt_about(position, play, typed):
        raise InputError(
            f"that leaves {doubt} in doubt. Name the melds that are new or changed: {command} {typed} in MELDS"
        )


def after_moving(position: Position, melds: Table, laid: CardSet = _NO_CARDS) -> Position:
    """The table with `melds` on it, made of its own cards and those `laid`.

    They take up whole melds first, then loose cards, and then parts of melds. What is left of a meld stays one, or
    joins the heap.
    """
    if missing := laid - melds.cards:
        raise InputError(f"those melds have no {missing}")
    old, moved = [], melds.cards - laid
    wanted, heap = moved - position.heap, position.heap - moved
    for meld in sorted(position.table, key=len, reverse=True):
        if meld.cards <= wanted:
            wanted -= meld.cards
        else:
            old.append(meld)
    old.sort(key=list(position.table).index)
    kept, loose, wanted = list(melds), position.loose - wanted, wanted - position.loose
    while old and (source := max(old, key=lambda meld: (len(meld.cards & wanted), -len(meld)))).cards & wanted:
        old.remove(source)
        if (rest := _remainder(position, source, wanted)) is None:
            heap += source.cards - wanted
        else:
            kept.append(rest)
        wanted -= source.cards
    if wanted:
        raise InputError(f"the table has no {wanted} to move; say first that someone laid it")
    return changed(position, table=[*old, *kept], heap=heap, loose=loose)


def _remainder(position: Position, meld: Meld, taken: CardSet) -> Meld | None:
    left = []
    for card in meld:
        left += [] if card in taken else [card]
        taken -= card
    with suppress(InputError):
        return Position(position.rules, [left]).table[0] if left else None
    return None
