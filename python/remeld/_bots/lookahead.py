"""Moves played out in Rust on sampled deals, and scored by the variant."""

from collections.abc import Sequence

from remeld._core import Action, CardSet, Playouts, View
from remeld._play.hooked_move import guessed_notes
from remeld._play.scoring import ending_of, score_deal
from remeld.plugin._results import Result


class Lookahead:
    """The playouts from one view. Given every seat's `hands`, it has only the stock to guess."""

    def __init__(self, view: View, seed: int, for_score: bool, hands: Sequence[CardSet] | None = None) -> None:
        self.view, self._seed, self._for_score = view, seed, for_score
        self.playouts = Playouts(view, seed, for_score, hands)
        self.work = 0
        """What the playouts have taken so far, in moves of a small hand."""

    def results(self, moves: Sequence[Action], sample: int) -> list[Result]:
        """What sampled deal number `sample` comes to after each move. A plugin's state stays as it is now."""
        view = self.view
        outcomes, work = self.playouts.endings(moves, sample)
        self.work += work
        notes = None if view._notes is None else guessed_notes(view, view._notes, self._seed)
        return [score_deal(ending_of(view.rules, outcome, notes)) for outcome in outcomes]

    def worth(self, result: Result) -> int:
        """The value of a result for this seat's goal. More is better."""
        seat = self.view.seat
        if not self._for_score:
            return seat in result.winners
        return result.scores[seat] if self.view.rules.match.high_wins else -result.scores[seat]
