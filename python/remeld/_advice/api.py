"""`advise` and `review`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from remeld._advice.appraisal import Appraisal, Appraiser, Goal, checked_samples
from remeld._core import Action, View
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._support.messages import shown, whole
from remeld.errors import InputError

ADVICE_SAMPLES, REVIEW_SAMPLES, WORST = 200, 100, 5
# A first look at a move takes one in this many of the samples.
_FIRST_LOOK = 5


def advise(view: View, goal: Goal = "wins", *, samples: int = ADVICE_SAMPLES, seed: int = 0) -> list[Appraisal]:
    """The sensible moves of the seat to move, best first, each played out on the same `samples` deals.

    >>> position = remeld.Position(remeld.rules("rummikub", players=2), "r3 r4 r5", "r6 r7")
    >>> best = remeld.advise(remeld.typed_view(position, others=[5]), samples=20)[0]
    >>> print(best.action.play.cards, best.win.mean)
    r6 r7 1.0
    """
    if type(view) is not View:
        raise InputError(f"expected a view, not {shown(view)}; remeld.typed_view makes one of a Position")
    appraiser, count = Appraiser(view, goal, seed), checked_samples(samples)
    return appraiser.appraise(appraiser.tidy(appraiser.sensible()), range(count))


@dataclass(frozen=True)
class Lapse:
    """A move that lost ground: what was `made` from `view`, and what was `best`.

    `move` is its number, and `deal` the deal's place in the match. The loss is `made.behind`.
    """

    deal: int
    move: int
    view: View
    made: Appraisal
    best: Appraisal


def review(
    played: Game | Match,
    seats: Sequence[int] | None = None,
    goal: Goal = "wins",
    *,
    worst: int = WORST,
    samples: int = REVIEW_SAMPLES,
    seed: int = 0,
) -> list[Lapse]:
    """The `worst` moves of `seats`, by default of all, with the costliest first. Each is judged from its own view.

    Every move gets a first look. The worst are then measured on fresh samples, so that bad luck in the first look
    does not count against them.
    """
    if not isinstance(played, Game | Match):
        raise InputError(f"expected a Game or a Match, not {shown(played)}")
    if not isinstance(seats, list | tuple | None):
        raise InputError(f"expected a list of seats, not {shown(seats)}")
    players, count, worst = played.rules.players, checked_samples(samples), whole(worst, "worst", 1, 100)
    chosen = range(players) if seats is None else [whole(seat, "the seat", 0, players - 1) for seat in seats]

    def lapses_of(deal: int, move: int, view: View, made: Action, samples: range) -> list[Lapse]:
        appraiser = Appraiser(view, goal, seed)
        if len(moves := appraiser.sensible(made)) < 2:
            return []
        if samples.start:
            moves[1:] = appraiser.tidy(moves[1:])
        best, *others = appraiser.appraise(moves, samples)
        return [Lapse(deal, move, view, one, best) for one in others if one.action == made]

    first = range(max(2, count // _FIRST_LOOK))
    candidates = [one for turn in _moves(played) if turn[2].seat in chosen for one in lapses_of(*turn, first)]
    fresh = range(first.stop, first.stop + count)
    turns = [(one.deal, one.move, one.view, one.made.action) for one in _costliest(candidates, 2 * worst)]
    return _costliest([one for turn in turns for one in lapses_of(*turn, fresh)], worst)


def _moves(played: Game | Match) -> Iterator[tuple[int, int, View, Action]]:
    for deal, game in enumerate(played.games if isinstance(played, Match) else [played]):
        for frame in game._frames():
            if frame.action and frame.before:
                yield deal, frame.number, frame.before.view(frame.before.core.seat), frame.action


def _costliest(lapses: list[Lapse], count: int) -> list[Lapse]:
    return sorted(lapses, key=lambda lapse: -lapse.made.behind.mean)[:count]
