"""`advise` and `review`."""

from collections.abc import Sequence
from dataclasses import dataclass

from remeld._advice.adviser import Adviser
from remeld._advice.appraisal import Appraisal, Goal
from remeld._core import MOST_LAPSES, View, require_mover
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._support.messages import shown, whole
from remeld.errors import InputError


def advise(
    view: View, goal: Goal = "wins", *, samples: int = 200, seed: int = 0, assume: object = "club"
) -> list[Appraisal]:
    """The sensible moves of the seat to move, best first, if every seat then plays on as the bot `assume`.

    The best move is chosen on `samples` deals that fit the view, and the figures come from as many fresh ones.

    >>> position = remeld.Position(remeld.rules("rummikub", players=2), "r3 r4 r5", "r6 r7")
    >>> best = remeld.advise(remeld.typed_view(position, others=[5]), samples=20)[0]
    >>> print(best.action.play.cards, best.win.mean, best.assume)
    r6 r7 1.0 club
    """
    if type(view) is not View:
        raise InputError(f"expected a view, not {shown(view)}; remeld.typed_view makes one of a Position")
    adviser = Adviser(goal, samples, seed, assume)
    require_mover(view)
    [(_, appraisals)] = adviser.appraise([(view, None)])
    return appraisals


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
    worst: int = 5,
    samples: int = 100,
    seed: int = 0,
    assume: object = "club",
    deal: int | None = None,
) -> list[Lapse]:
    """The `worst` moves of `seats`, by default of all, with the costliest first. Each is judged from its own view.

    Every move gets a first look, and the worst are then appraised as `advise` does it.
    `deal` picks one deal of a match.
    """
    if not isinstance(played, Game | Match):
        raise InputError(f"expected a Game or a Match, not {shown(played)}")
    if not isinstance(seats, list | tuple | None):
        raise InputError(f"expected a list of seats, not {shown(seats)}")
    adviser, worst = Adviser(goal, samples, seed, assume), whole(worst, "worst", 1, MOST_LAPSES)
    players, games = played.rules.players, played.games if isinstance(played, Match) else [played]
    chosen = range(players) if seats is None else [whole(seat, "the seat", 0, players - 1) for seat in seats]
    deals = range(len(games)) if deal is None else [whole(deal, "the deal", 0, len(games) - 1)]
    places, turns = [], []
    for number in deals:
        for frame in games[number]._frames():
            if frame.action and frame.before and (seat := frame.before.core.seat) in chosen:
                places.append((number, frame.number))
                turns.append((frame.before.view(seat), frame.action))
    found = adviser.appraise(turns, worst) if turns else []
    return [Lapse(*places[turn], turns[turn][0], made, best) for turn, (best, made) in found]
