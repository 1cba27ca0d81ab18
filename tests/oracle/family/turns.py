"""What a turn allows at each of its points, with limits by step, a cap on the turn and a duty to play.

`phases` gives, by name, each phase's steps as (action, next phase or None, a `PlayStep` for a play, whether it is
only for a player who has opened or has not, or None).
"""

from dataclasses import replace

from .brute_force import BruteForce
from .legality import leaves_alone


def open_steps(steps, case):
    return [(action, to, limits) for action, to, limits, opened in steps if opened in (None, case.opened)]


def choices(steps, case, stock, must_play):
    """The sets of tiles that can be laid, and the other actions that are allowed."""
    steps = open_steps(steps, case)
    ways = tuple(limits for action, _, limits in steps if action == "play")
    plays = BruteForce(replace(case, sheet=replace(case.sheet, steps=ways)), 10**7).plays() if ways else set()
    others = {"pass" if action == "draw" and not stock else action for action, _, _ in steps} - {"play"}
    if plays and (must_play == "always" or (must_play == "empty_stock" and not stock)):
        others -= {"draw", "pass"} if stock else {"pass", "forfeit"}
    return plays, others


def phase_after_play(steps, case, laid, table):
    """Where the first step leads that allows the play."""
    return next(
        to
        for action, to, limits in open_steps(steps, case)
        if action == "play" and limits.allows(laid) and (limits.uses_table or leaves_alone(case, table, ()))
    )
