"""The play of chosen cards, for a player who leaves the arranging to the engine."""

from contextlib import suppress
from typing import TYPE_CHECKING

from remeld._core import CardSet, Play, Position, arrange
from remeld.errors import IllegalMove, SearchLimit

if TYPE_CHECKING:
    from remeld._core import _Cards


def play_of_cards(position: Position, cards: "_Cards") -> Play:
    """The play of exactly `cards` that disturbs the table least, or `IllegalMove` with the reason."""
    laid = CardSet(cards)
    if strangers := laid - position.hand:
        raise IllegalMove(f"the hand does not hold {strangers}", "not_in_hand", strangers)
    play = position.lay(laid) if laid else None
    if play is not None:
        with suppress(SearchLimit):
            hint = position.hint(play)
            return hint.play if hint else play
        return play
    # If the cards do make melds, some other rule is in the way, and the judge can name it.
    with suppress(SearchLimit):
        if (apart := arrange(position.rules, laid)) is not None:
            return position.check([*position.table, *apart], position.loose)
        if (mixed := arrange(position.rules, laid + position.table.cards)) is not None:
            return position.check(mixed, position.loose)
    raise IllegalMove(f"no arrangement of the table lays exactly {laid}", "no_arrangement", laid)
