"""What happened in a deal, in words."""

from collections.abc import Sequence

from remeld._core import CardSet, sentences
from remeld._support.messages import shown
from remeld.errors import InputError
from remeld.plugin._results import Event

Sentence = tuple[str | CardSet, ...]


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
    return [tuple(filter(None, pieces)) for pieces in sentences(events, names, bool(tiles))]
