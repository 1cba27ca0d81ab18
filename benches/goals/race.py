"""A goal that punishes holding back."""

from remeld.plugin import Score, Variant, highest, hookimpl, only


@hookimpl
def remeld_variant():
    return Variant("race", "Machiavelli as a race to ten cards.", base="machiavelli")


@hookimpl
def remeld_start(changes):
    changes.state["laid"] = [0] * changes.players


@hookimpl
@only("played")
def remeld_on_event(event, changes):
    """The first player to have laid ten cards wins."""
    laid = changes.state["laid"]
    laid[event.seat] += len(event.cards)
    if laid[event.seat] >= 10:
        changes.end("race", event.seat)


@hookimpl
def remeld_score_deal(ending):
    return Score([0] * len(ending.hands), highest(ending.state["laid"]))
