"""Which cards to lay when something must be laid: a linear evaluation, fitted by benches/fitting.py."""

from operator import mul
from typing import NamedTuple

from remeld._bots.lookahead import Lookahead
from remeld._core import Action, View


class Features(NamedTuple):
    """The features of a play that the evaluation weighs."""

    opens: float
    """Of the unseen cards that had no place on the table, the share that now has one."""
    lets_out: float
    """How many opponents that lets out, if they hold only such cards."""
    laid: float
    laid_near_the_end: float
    draws: float
    """1 if it leaves nothing to lay in the next turn. Each of the rest is 0 unless this is 1."""
    draws_to_outs: float
    draws_to_an_open_table: float
    draws_when_nearly_out: float
    draws_near_the_end: float


# What a unit of each feature adds to the chance of winning.
WEIGHTS = Features(
    opens=-0.1256,
    lets_out=-0.038,
    laid=-0.011,
    laid_near_the_end=-0.0009,
    draws=-0.0085,
    draws_to_outs=-0.0745,
    draws_to_an_open_table=0.0792,
    draws_when_nearly_out=-0.0251,
    draws_near_the_end=0.0045,
)


def is_forced(view: View, usual: Action) -> bool:
    """Whether the seat has to play, and its `usual` move does not go out."""
    return usual.play is not None and usual.play.cards != view.hand and view._kinds() == ["play"]


def candidates(ahead: Lookahead) -> dict[Action, Features]:
    """The plays to evaluate, with their features."""
    view, playouts = ahead.view, ahead.playouts
    plays = {move.play.cards: move for move in (*playouts.moves(), *playouts.small_plays()) if move.play}
    (was_open, layable), outs = playouts.leaves(None), playouts.outs()
    stuck = max(len(view.hand) - layable, 1)
    sizes = [max(view.hand_sizes[seat], 1) for seat in view.rules.playing if seat != view.seat]
    found = {}
    for cards, move in plays.items():
        is_open, spare = playouts.leaves(move)
        opens = (is_open - was_open) / (1 - was_open) if is_open > was_open else 0
        draws = [(spare == 0) * factor for factor in (1, outs, is_open, 1 / stuck, 1 / min(sizes))]
        found[move] = Features(opens, sum(opens**size for size in sizes), len(cards), len(cards) / min(sizes), *draws)
    return found


def ranked(ahead: Lookahead) -> dict[Action, float]:
    """The candidates, best first, with what each adds to the chance of winning."""
    values = {move: sum(map(mul, WEIGHTS, features)) for move, features in candidates(ahead).items()}
    return dict(sorted(values.items(), key=lambda pair: -pair[1]))
