"""Which plays a veto leaves to be chosen."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from remeld._core import Card, CardSet, Play, View
from remeld._play.laying import accepted_arrangement
from remeld._play.vetoes import allowed_play

SETS_TRIED = 200


class VetoedPlays:
    """A card is offered only once an accepted play with it is in hand, so there is never a dead end."""

    def __init__(self, view: View) -> None:
        self._view, self._position = view, view.position._without_veto()
        self._refused: set[CardSet] = set()

    @cached_property
    def _accepted(self) -> dict[CardSet, Play]:
        return {} if (play := allowed_play(self._view)) is None else {play.cards: play}

    def following(self, chosen: CardSet, offered: Iterable[Card]) -> CardSet:
        """Those of the cards `offered` by the search that can follow `chosen` in an accepted play."""
        reached = chosen
        for cards in self._accepted:
            if chosen <= cards:
                reached |= cards
        for card in sorted(offered):
            if card not in reached - chosen:
                found = next(filter(self._accepts, self._candidates(chosen + card)), None)
                reached |= found.cards if found else chosen
        return reached - chosen

    def lay(self, cards: CardSet) -> Play | None:
        if (play := self._position.lay(cards)) is not None:
            self._accepts(play)
        return self._accepted.get(cards)

    def _candidates(self, cards: CardSet) -> Iterator[Play]:
        yield from filter(None, (self._position.lay(cards), self._position.best_play(must_lay=cards)))
        yield from islice(self._position.plays(must_lay=cards), SETS_TRIED)

    def _accepts(self, play: Play) -> bool:
        """Whether these cards may be laid, as the search arranged them or in another way."""
        if play.cards not in self._accepted and play.cards not in self._refused:
            if (found := accepted_arrangement(self._view, play)) is None:
                self._refused.add(play.cards)
            else:
                self._accepted[play.cards] = found
        return play.cards in self._accepted
