"""A goal that is reached by an action of the plugin's own, which does nothing for the hand."""

from remeld import Action
from remeld.plugin import Phase, Score, Turn, Variant, custom, draw, hookimpl, lowest, only, play


@hookimpl
def remeld_variant():
    return Variant("claim", "Machiavelli in which a small hand may stake claims.", base="machiavelli")


@hookimpl
def remeld_turn():
    return Turn([Phase("turn", [play(), draw(), custom("claim")])])


@hookimpl
def remeld_start(changes):
    changes.state["claims"] = [0] * changes.players


@hookimpl
def remeld_actions(view):
    """A player with at most eight cards may spend a turn on a claim."""
    return [Action("claim")] if len(view.hand) <= 8 else []


@hookimpl
@only("claim")
def remeld_perform(changes):
    """A player's second claim wins."""
    changes.state["claims"][changes.seat] += 1
    if changes.state["claims"][changes.seat] == 2:
        changes.end("claimed", changes.seat)


@hookimpl
def remeld_score_deal(ending):
    return Score(ending.points, lowest(ending.points) if ending.seat is None else [ending.seat])
