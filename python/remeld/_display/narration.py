"""What happened in a deal, in words."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from remeld._core import CardSet
from remeld._play.card_lists import in_tiles, is_in_tiles
from remeld._support.messages import counted, shown
from remeld.errors import InputError
from remeld.plugin._results import Event

Sentence = tuple[str | CardSet, ...]

# Each is in the past tense, which reads the same for "You" as for a name.
_SENTENCES = {
    "drew": "{who} drew {cards}",
    "played": "{who} laid {cards}",
    "passed": "{who} passed",
    "knocked": "{who} knocked",
    "forfeited": "{who} forfeited the turn",
    "one_card": "{who} called: one {noun} left",
    "missed": "{who} missed a turn",
    "gave": "{who} gave {cards} to {other}",
    "retired": "{who} put {cards} out of the game",
    "recovered": "{who} took up {cards}",
    "acted": "{who} chose {detail}",
    "last_round": "The stock is gone: everyone has one more turn",
}
_CLOSINGS = {"out": "{who} finished: the others have one more turn", "knock": "The others have one more turn"}
_ENDINGS = {
    "out": "{who} went out",
    "knock": "The knock ended the deal",
    "stock": "The last round is over",
    "blocked": "Nobody played, so the deal is blocked",
    "resigned": "{who} resigned",
}


def narrate(events: Sequence[Event], names: Sequence[str], *, tiles: bool = False) -> list[Sentence]:
    """A sentence for each event, in pieces: text, and the cards to show between. Draws in a row are told as one.

    `names` has one for each seat, and may call the reader "You".
    It speaks of tiles if the events show any, or with `tiles`.
    """
    if not isinstance(events, list | tuple) or not all(isinstance(event, Event) for event in events):
        raise InputError(f"expected a list of events, not {shown(events)}")
    seats = max((seat + 1 for event in events for seat in (event.seat, event.to) if seat is not None), default=0)
    if not isinstance(names, list | tuple) or len(names) < seats:
        raise InputError(f"expected a list with a name for each seat, not {shown(names)}")
    tiles = tiles or any(is_in_tiles(event.cards) for event in events if event.cards)
    return [_sentence(event, names, "tile" if tiles else "card") for event in _with_draws_joined(events)]


def _sentence(event: Event, names: Sequence[str], noun: str) -> Sentence:
    who = "" if event.seat is None else names[event.seat]
    other = "" if event.to is None else "you" if names[event.to] == "You" else names[event.to]
    detail, sentence = event.detail or event.kind, _SENTENCES.get(event.kind, "{detail}")
    if event.kind == "announced":
        sentence = ("{who}: " if who else "") + "{detail}" + (" {cards}" if event.cards else "")
    elif event.kind == "last_round":
        sentence = _CLOSINGS.get(detail, sentence)
    elif event.kind == "ended":
        sentence = _ENDINGS.get(detail, "{who} ended the deal: {detail}" if who else "The deal ended: {detail}")
    words = {"who": who, "other": other, "detail": detail, "noun": noun, "cards": counted(event.count, noun)}
    if not event.cards or "{cards}" not in sentence:
        return (sentence.format(**words),)
    before, after = (piece.format(**words) for piece in sentence.split("{cards}"))
    cards = in_tiles(event.cards) if noun == "tile" else event.cards
    return (before, cards, after) if after else (before, cards)


def _with_draws_joined(events: Iterable[Event]) -> list[Event]:
    merged: list[Event] = []
    for event in events:
        if merged and (last := merged[-1]).kind == event.kind == "drew" and last.seat == event.seat:
            cards = last.cards + event.cards if last.cards and event.cards else None
            merged[-1] = structs.replace(last, cards=cards, count=last.count + event.count)
        else:
            merged.append(event)
    return merged
