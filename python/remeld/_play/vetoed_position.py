"""The questions of a `Position` whose variant has a veto. The core passes them here, with their arguments checked.

The search offers sets of cards, best first, and the veto is asked about each way to lay them until it accepts one.
A refusal that reads only the cards, or only one meld, rules out all the ways that share them.
So an answer is exact, and where there are too many ways to try, `SearchLimit` is raised.
"""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from remeld._core import Card, CardSet, Hint, Play, Position, View
from remeld._play.stand_ins import Unknown, view_of
from remeld._play.tables import tables_like
from remeld._play.veto_trials import Trials
from remeld._play.vetoes import allowed_play
from remeld.errors import IllegalMove, SearchLimit

if TYPE_CHECKING:
    from remeld._core import _Cards, _Ties

# Once the answer is known but for its tidiness, this many more trials go to tidying it.
_TIDYING_TRIALS = 1000


class VetoedPosition:
    """One question. `position` asks no veto, `view` is None for a typed one, and `limits` are as `plays` takes them."""

    def __init__(self, position: Position, view: View | None, limits: dict[str, Any], budget: int) -> None:
        self._position, self._limits, self._budget = position, limits, budget
        self._view = view_of(position) if view is None else view
        self._trials = Trials(self._view, budget)
        self._ways: dict[CardSet, Play | None] = {}

    def check(self, play: Play) -> Play:
        if (reason := self._trials.refusal(play)) is not None:
            raise IllegalMove(reason, "vetoed", play.cards)
        return play

    def solve(self, weights: dict[Card, int], ties: "_Ties") -> Hint | None:
        with self._within_budget():
            best = self._position.solve(weights=weights, ties=ties, budget=self._budget, **self._limits)
            if best is None or self._trials.refusal(best.play) is None:
                return best
            if self._finder_finds_none:
                return None
            ranked = self._best_first(weights, "none" if ties == "none" else "points")
            for rank, play in ranked:
                if (way := self._any_way(play)) is not None:
                    if ties in ("none", "points"):
                        return self._position._explain(way, best.exact)
                    return self._tidiest_of_ties(way, rank, ranked, best.exact)
        return None

    def can_play(self) -> bool:
        if self._found and self._fits(self._found[0]):
            return True
        with self._within_budget():
            return self._any_play(self._limits["must_lay"]) is not None

    def playable_cards(self) -> CardSet:
        playable = CardSet()
        with self._within_budget():
            for card in self._position.playable_cards(budget=self._budget, **self._limits):
                wanted = CardSet([card] * (playable.count(card) + 1))
                if wanted <= self._position.hand and (play := self._any_play(self._limits["must_lay"] | wanted)):
                    playable |= play.cards
        return playable

    def plays(self) -> Iterator[Play]:
        with self._within_budget():
            for play in () if self._finder_finds_none else self._position.plays(budget=self._budget, **self._limits):
                if (way := self._any_way(play)) is not None:
                    yield way
                    # Each play has a budget of its own.
                    self._trials.made = 0
                    self._ways.clear()

    def lay(self, play: Play, cards: "_Cards") -> Play | None:
        """`play` is one way to lay `cards`, whose jokers may be declared."""
        with self._within_budget():
            ways = filter(None, self._accepted_ways(play))
            return next((way for way in ways if self._position._lays_as_declared(way, cards)), None)

    def hint(self, play: Play) -> Hint:
        return self._tidiest(self.check(self._position.check(play)))

    def play_of_cards(self, tidiest: Play, cards: "_Cards") -> Play:
        """As `lay`, but tidily, and with the veto's reason in place of None."""
        if (way := self.lay(tidiest, cards)) is None or way == tidiest:
            return self.check(tidiest)
        tidy = self._tidiest(way).play
        return tidy if self._position._lays_as_declared(tidy, cards) else way

    @contextmanager
    def _within_budget(self) -> Iterator[None]:
        """Sees that a `SearchLimit` carries no play that the veto refuses."""
        try:
            yield
        except SearchLimit as limit:
            known = filter(None, [limit.play, *self._found])
            limit.play = next((play for play in known if self._fits(play) and not self._trials.refusal(play)), None)
            raise

    @cached_property
    def _found(self) -> tuple[Play | None] | tuple[()]:
        """What `remeld_find_play` answers, if there is one and it can be asked."""
        with suppress(Unknown):
            if self._position.rules._hooks.finds_plays:
                return (allowed_play(self._view),)
        return ()

    @property
    def _finder_finds_none(self) -> bool:
        return self._found == (None,)

    def _fits(self, play: Play | None) -> bool:
        limits = self._limits
        return (
            play is not None
            and limits["must_lay"] <= play.cards <= self._position.hand - limits["must_keep"]
            and limits["fewest"] <= len(play.cards) <= limits["most"]
        )

    def _any_play(self, must_lay: CardSet) -> Play | None:
        if self._finder_finds_none:
            return None
        limits: dict[str, Any] = self._limits | {"must_lay": must_lay}
        plays = self._position.plays(budget=self._budget, **limits)
        return next(filter(None, map(self._any_way, plays)), None)

    def _any_way(self, play: Play) -> Play | None:
        """A way to lay the cards of `play` that the veto accepts. None is proof that there is none."""
        self._trials.count_one()
        if play.cards not in self._ways:
            self._ways[play.cards] = next(filter(None, self._accepted_ways(play)), None)
        return self._ways[play.cards]

    def _accepted_ways(self, play: Play) -> Iterator[Play | None]:
        """None stands for a trial that failed."""
        if (reason := self._trials.refusal(play)) is None:
            yield play
        elif self._trials.refuses_cards(play.cards, reason):
            return
        tidy = self._tidy(play).play
        found = (one for one in self._found if one is not None and one.cards == play.cards)
        excluded = self._trials.always_at_fault()
        for way in chain([tidy], found, tables_like(self._position, tidy, self._budget, excluded)):
            self._trials.count_one()
            if way is not None and self._trials.refusal(way) is not None:
                excluded += self._trials.melds_at_fault(way, self._position.table)
                yield None
            else:
                yield way

    def _best_first(self, weights: dict[Card, int], ties: "_Ties") -> Iterator[tuple[tuple[int, int], Play]]:
        """A play of each set of cards, with its rank: the least rank is the best.

        Each play splits the sets that are left by the first card in which they differ from it. A part is searched only
        when its turn comes, and until then has the rank of the play that it was split from.
        """
        position, order = self._position, count()
        start = self._limits["must_lay"], position.hand - self._limits["must_keep"]
        parts: list[tuple[tuple[int, int], int, Play | None, tuple[CardSet, CardSet]]] = [((0, 0), 0, None, start)]
        while parts:
            rank, _, play, (required, allowed) = heapq.heappop(parts)
            if play is not None:
                yield rank, play
                for part in _parts_without(play.cards, required, allowed):
                    heapq.heappush(parts, (rank, next(order), None, part))
                continue
            self._trials.count_one()
            limits: dict[str, Any] = self._limits | {"must_lay": required, "must_keep": position.hand - allowed}
            if best := position.solve(weights=weights, ties=ties, budget=self._budget, **limits):
                cards = best.play.cards
                rank = -sum(weights[card] for card in cards), 0 if ties == "none" else -position.rules.points(cards)
                heapq.heappush(parts, (rank, next(order), best.play, (required, allowed)))

    def _tidiest_of_ties(
        self, way: Play, rank: tuple[int, int], ranked: Iterator[tuple[tuple[int, int], Play]], is_exact: bool
    ) -> Hint:
        hints = [self._tidiest(way)]
        try:
            while hints[-1].broken and (tie := next(ranked, None)) and tie[0] == rank:
                hints += [self._tidiest(other)] if (other := self._any_way(tie[1])) else []
        except SearchLimit:
            is_exact = False
        best = min(hints, key=lambda hint: hint.broken)
        return self._position._explain(best.play, is_exact and (not best.broken or all(one.exact for one in hints)))

    def _tidiest(self, way: Play) -> Hint:
        """The accepted way to lay the cards of `way`, which is one, that breaks the fewest melds."""
        bound = self._tidy(way)
        if self._trials.refusal(bound.play) is None:
            return bound
        best, is_exact = self._position._explain(way, False), False
        with suppress(SearchLimit):
            for trial, other in enumerate(self._accepted_ways(way)):
                if other and (hint := self._position._explain(other, False)).broken < best.broken:
                    best = hint
                if best.broken <= bound.broken or trial == _TIDYING_TRIALS:
                    is_exact = bound.exact and best.broken <= bound.broken
                    break
            else:
                is_exact = True
        return self._position._explain(best.play, is_exact)

    def _tidy(self, play: Play) -> Hint:
        hint = self._position.hint(play, budget=self._budget)
        assert hint is not None
        return hint


def _parts_without(laid: CardSet, required: CardSet, allowed: CardSet) -> Iterator[tuple[CardSet, CardSet]]:
    """Splits the sets from `required` to `allowed`, less `laid`, into ranges of the same kind that do not overlap."""
    for card in (allowed - required).distinct():
        copies, others = CardSet([card] * laid.count(card)), allowed - [card] * allowed.count(card)
        if not copies <= required:
            yield required, others + copies - card
        if copies + card <= allowed:
            yield required | copies + card, allowed
        required, allowed = required | copies, others + copies
