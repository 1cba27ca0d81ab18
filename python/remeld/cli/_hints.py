"""Showing a position, and a play with the steps that make it."""

from contextlib import suppress

from remeld._core import Hint, Position, leftovers
from remeld._display.rows import NOTHING
from remeld._play.vetoes import ignoring_veto
from remeld._support.messages import counted
from remeld.cli._screen import Screen, additions
from remeld.errors import SearchLimit


def show_position(screen: Screen, heading: str, position: Position, hint: Hint | None = None) -> None:
    screen.heading(heading)
    if position.table or not position.heap:
        screen.table(position.table, position.loose)
    elif position.loose:
        screen.hand("Loose", position.loose)
    if position.heap:
        screen.hand("Heap", position.heap)
    screen.hand("Hand", position.hand, hint.play.cards if hint else NOTHING)


def show_hint(screen: Screen, position: Position, hint: Hint, doubt: str | None = None) -> None:
    """`doubt` is why the hint is not exact, if not for want of steps."""
    play = hint.play
    worth = f"{counted(position.rules.points(play.cards), 'point')} off the hand"
    screen.say(f"Lay {counted(len(play.cards), screen.noun)} ({worth}): ", screen.cards(play.cards), style="bold")
    for number, step in enumerate(hint.steps, 1):
        screen.say(f"  {number}. ", screen.prose(step))
    if not hint.exact:
        screen.say(f"  {(doubt or 'there may be a way to lay them that breaks fewer melds').capitalize()}.")
    screen.say()
    screen.heading("After")
    screen.table(play.table, play.loose, additions(position.table, play.table, play.cards))
    screen.hand("Hand", position.hand - play.cards)


def show_unmelded(screen: Screen, position: Position) -> None:
    """Says if the table's own cards make no melds, which in a real game means that it was copied wrongly."""
    with suppress(SearchLimit):
        if position.heap and (odd := ignoring_veto(leftovers, position.rules, position.heap + position.table.cards)):
            screen.say("The table does not meld as it is. It would without ", screen.cards(odd), ".")
