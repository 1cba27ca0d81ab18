"""Steering for a late turn in the last round, by drawing less.

Players who hold back lay everything in that round, so a late turn has their cards to build on. The last turn is best.
It cannot be had without laying cards that let the player before go out, so the aim is the turn before it, with only one
card of the stock left for the last player.
"""

from remeld._bots.lookahead import Lookahead
from remeld._core import Action, View
from remeld.plugin import Turn


def steering_play(ahead: Lookahead) -> Action | None:
    """A small play that cuts this turn's draws short, if that cannot wait."""
    view = ahead.view
    if view.rules.turn.last_round is None or not _must_draw_less(view):
        return None
    plays = ahead.playouts.small_plays()
    return min(plays, key=lambda play: ahead.playouts.leaves(play)[0], default=None)


def _must_draw_less(view: View) -> bool:
    turn, seats = view.rules.turn, view.rules.playing
    whole_turn, due = _draws(turn, turn.phases[0].name), _draws(turn, view.phase)
    are_holding = view.turns > len(seats) and not any(view.opened[seat] for seat in seats if seat != view.seat)
    if not (are_holding and whole_turn[1:] and 0 < sum(due) < view.stock_size):
        return False
    a_round = sum(whole_turn) * len(seats)
    # If everyone only draws, this many whole rounds go by, and then `odd` cards are drawn before the last.
    rounds, odd = divmod(view.stock_size - sum(due) - 1, a_round)
    is_last_or_last_but_one = not sum(whole_turn) <= odd < a_round - sum(whole_turn)
    if is_last_or_last_but_one and not view.opened[view.seat]:
        return False
    to_spare, a_turn = a_round - odd, sum(whole_turn[1:])
    # One turn is kept spare, since a turn may have no play.
    can_wait = max(rounds - 1, 0) * a_turn + sum(due[1:])
    return max(can_wait + 1, sum(due)) <= to_spare <= rounds * a_turn + sum(due)


def _draws(turn: Turn, start: str) -> list[int]:
    """The cards of each draw that a player takes who only draws, from the phase `start` on."""
    phases, draws = {phase.name: phase for phase in turn.phases}, []
    name: str | None = start
    while name in phases and (step := next((one for one in phases.pop(name).steps if one.action == "draw"), None)):
        draws.append(step.draws)
        name = step.to
    return draws
