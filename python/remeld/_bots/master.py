"""The strongest bot: it compares the sensible moves by playouts on the same sampled deals."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from remeld._bots import forced_play
from remeld._bots.last_turn import steering_play
from remeld._bots.lookahead import Lookahead
from remeld._core import Action, CardSet, View
from remeld.errors import RemeldError, SearchLimit

# For one decision, each unit of effort allows this much work, and one more sample.
WORK_AN_EFFORT = 20
FEWEST_SAMPLES = 8
# A move is dropped once it can hardly gain this much.
NEGLIGIBLE = 0.04
# Forced plays differ by little, so the fitted evaluation is given the weight of this many samples.
SAMPLES_A_FIT = 150
FORCED_PLAYS_TRIED = 3
# Forced plays come up in every turn, so each gets less work.
FORCED_WORK_AN_EFFORT = 10


class Evidence(NamedTuple):
    """The lead, in standard `errors`, that overrules the heuristic move.

    No playouts are run unless the effort pays for this many `playouts` of the greatest length.
    """

    errors: float
    playouts: int


# One needless play undoes a whole deal of holding back.
TO_STOP_HOLDING = Evidence(errors=2.5, playouts=16)
TO_PLAY_OTHERWISE = Evidence(errors=1.5, playouts=0)
# The heuristic is weakest here, and playouts are short.
WITH_NO_STOCK = Evidence(errors=0.5, playouts=0)


class Master:
    def __init__(self, seed: int, effort: int, for_score: bool) -> None:
        self._seed, self._effort, self._for_score = seed, effort, for_score

    def choose(self, view: View, hands: Sequence[CardSet] | None = None) -> Action:
        """With every seat's `hands` it cheats, which shows how much of a game is luck."""
        ahead = Lookahead(view, self._seed, self._for_score, hands)
        usual = ahead.playouts.heuristic_move()
        if usual.play is not None and usual.play.cards == view.hand:
            return usual
        try:
            return self._think(ahead, usual)
        except SearchLimit:
            raise
        except RemeldError:
            # A playout cannot get through a phase or a score that needs a plugin's own actions.
            return usual

    def _think(self, ahead: Lookahead, usual: Action) -> Action:
        view = ahead.view
        if forced_play.is_forced(view, usual) and not self._for_score:
            return self._refine(ahead, forced_play.ranked(ahead))
        if view.stock_size == 0:
            return self._race(ahead, usual, WITH_NO_STOCK)
        if usual.kind != "draw":
            return self._race(ahead, usual, TO_PLAY_OTHERWISE)
        return steering_play(ahead) or self._race(ahead, usual, TO_STOP_HOLDING)

    def _samples(self, ahead: Lookahead, work_an_effort: int) -> Iterator[int]:
        """The numbers of the samples, for as long as the effort lasts."""
        return takewhile(lambda _: ahead.work < self._effort * work_an_effort, range(self._effort))

    def _refine(self, ahead: Lookahead, ranked: dict[Action, float]) -> Action:
        """The best of the top-ranked plays, by their fitted values and their playouts together."""
        best, likely = max(ranked.values()), islice(ranked.items(), FORCED_PLAYS_TRIED)
        wins = {move: value * SAMPLES_A_FIT for move, value in likely if value > best - NEGLIGIBLE}
        for sample in self._samples(ahead, FORCED_WORK_AN_EFFORT) if len(wins) > 1 else ():
            for move, result in zip(wins, ahead.results([*wins], sample), strict=True):
                wins[move] += ahead.worth(result)
        return max(wins, key=wins.__getitem__)

    def _race(self, ahead: Lookahead, usual: Action, evidence: Evidence) -> Action:
        """Of the other moves whose lead is proven, the one that leads by most, or else `usual`."""
        if (
            self._effort < FEWEST_SAMPLES
            or evidence.playouts * ahead.playouts.longest() > self._effort * WORK_AN_EFFORT
        ):
            return usual
        leads = {move: _Differences() for move in ahead.playouts.moves()[1:]}
        for sample in self._samples(ahead, WORK_AN_EFFORT):
            is_too_slow = ahead.work * FEWEST_SAMPLES > 2 * sample * self._effort * WORK_AN_EFFORT
            if not leads or is_too_slow:
                break
            standard, *worths = map(ahead.worth, ahead.results([usual, *leads], sample))
            for lead, worth in zip(leads.values(), worths, strict=True):
                lead.add(worth - standard)
            if sample + 1 >= FEWEST_SAMPLES:
                bar = max(NEGLIGIBLE, *(lead.plus(-1) for lead in leads.values()))
                leads = {move: lead for move, lead in leads.items() if lead.plus(1) > bar}
                if len(leads) == 1 and next(iter(leads.values())).plus(-2 * evidence.errors - 1) > 0:
                    break
        proven = {move: lead.plus(-evidence.errors) for move, lead in leads.items() if lead.count >= FEWEST_SAMPLES}
        return max(({usual: 0.0} | proven).items(), key=lambda pair: pair[1])[0]


class _Differences:
    """The differences between one move's results and the usual move's."""

    def __init__(self) -> None:
        self.count = self._sum = self._squares = 0

    def add(self, difference: int) -> None:
        self.count += 1
        self._sum += difference
        self._squares += difference**2

    def plus(self, errors: float) -> float:
        """The mean plus some standard errors. The half keeps a run of ties from looking certain."""
        return (self._sum + errors * math.sqrt(self._squares - self._sum**2 / self.count + 0.5)) / self.count
