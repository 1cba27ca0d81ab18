"""Playing moves out on the same sampled deals, and what can be said of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from remeld._core import Action, View, sensible_moves
from remeld._play.game import MOST_SEED
from remeld._play.laying import tidied
from remeld._play.vetoes import veto
from remeld._simulation.statistics.intervals import Estimate, Mean
from remeld._simulation.statistics.tally import summed
from remeld._support.messages import shown, whole
from remeld.errors import InputError, SearchLimit
from remeld.plugin._results import Result

Goal = Literal["wins", "score"]
MOST_SAMPLES = 5000
_MOST_MOVES = 10
_GOALS: tuple[Literal["cards", "points"], ...] = ("cards", "points")
_VETO_BUDGET = 2_000_000


@dataclass(frozen=True)
class Appraisal:
    """A move, with the chance to `win` the deal after it and the `score` to expect.

    `behind` is how much worse it does for the goal than the best move, on the same samples.
    """

    action: Action
    win: Estimate
    score: Estimate
    behind: Estimate


class Appraiser:
    """Appraises the moves of one view, whose seat must be the one to move."""

    def __init__(self, view: View, goal: Goal, seed: int) -> None:
        if goal not in ("wins", "score"):
            raise InputError(f'the goal must be "wins" or "score", not {shown(goal)}')
        if view.is_over or view.seat != view.to_move:
            why = "the deal is over" if view.is_over else f"it is not the turn of seat {view.seat}"
            raise InputError(f"there is no move to advise on: {why}")
        self._view, self._goal, self._seed = view, goal, whole(seed, "the seed", 0, MOST_SEED)

    def sensible(self, *given: Action) -> list[Action]:
        """The `given` moves and then the others that are worth a look. No two lay the same cards."""
        view = self._view
        listed, moves = view.actions, []
        if any(not action.is_custom for action in listed):
            moves = sensible_moves(view, self._goal == "score")
        if view._notes is not None:
            best = self._best_allowed([*given, *(action for action in listed if action.play)])
            moves = [*(move for move in moves if veto(view, move) is None), *best, *listed]
        distinct: dict[object, Action] = {}
        for move in (*given, *moves):
            distinct.setdefault(move.play.cards if move.play else move, move)
        return list(distinct.values())[:_MOST_MOVES]

    def _best_allowed(self, known: Sequence[Action]) -> list[Action]:
        """The best plays that a veto allows, which the playouts' moves may lack since they know nothing of it."""
        view = self._view
        if not view.rules.has_veto or "play" not in view._kinds():
            return []
        try:
            return [Action(play) for goal in _GOALS if (play := view.position.best_play(goal, budget=_VETO_BUDGET))]
        except SearchLimit:
            # To list no play would say that there is none.
            if not known:
                raise
            return []

    def appraise(self, moves: Sequence[Action], samples: range) -> list[Appraisal]:
        """Best first. Moves that do equally well stay in their order."""
        seat = self._view.seat
        by_move = list(zip(*(self._results(moves, sample) for sample in samples), strict=True))
        order = sorted(range(len(moves)), key=lambda place: -sum(map(self._worth, by_move[place])))

        def appraisal(place: int) -> Appraisal:
            totals: dict[str, Sequence[int]] = {
                "win": [int(seat in result.winners) for result in by_move[place]],
                "score": [result.scores[seat] for result in by_move[place]],
                "own": list(map(self._worth, by_move[place])),
                "best": list(map(self._worth, by_move[order[0]])),
            }
            tally = summed(totals, [("own", "best")])
            win, score, own, best = (Mean(tally, name, games=1) for name in totals)
            gap = best.share_minus if self._goal == "wins" else best.minus
            behind = Estimate(0.0, 0.0, 0.0) if place == order[0] else gap(own)
            return Appraisal(moves[place], win.share(), score.estimate(), behind)

        return list(map(appraisal, order))

    def tidy(self, moves: Sequence[Action]) -> list[Action]:
        return [tidied(self._view, move) for move in moves]

    def _worth(self, result: Result) -> int:
        if self._goal == "wins":
            return self._view.seat in result.winners
        return result.scores[self._view.seat] * (1 if self._view.rules.match.high_wins else -1)

    def _results(self, moves: Sequence[Action], sample: int) -> list[Result]:
        view = self._view
        bots = ["greedy"] * view.rules.players
        bots[view.seat] = f"expert:effort=1:goal={self._goal}"
        start = view.sample((self._seed * MOST_SAMPLES * 2 + sample) & MOST_SEED)
        games = [start.copy() for _ in moves]
        for game, move in zip(games, moves, strict=True):
            game.apply(move)
        return [game.play_out(bots) for game in games]


def checked_samples(samples: object) -> int:
    return whole(samples, "samples", 2, MOST_SAMPLES)
