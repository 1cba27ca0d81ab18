"""A goal that rewards holding back, but not until the whole hand can be laid."""

from remeld.plugin import Score, Variant, hookimpl, lowest, only


@hookimpl
def remeld_variant():
    return Variant("slam", "Machiavelli in which one large play wins.", base="machiavelli")


@hookimpl
@only("played")
def remeld_on_event(event, changes):
    """A play of twelve cards or more wins."""
    if len(event.cards) >= 12:
        changes.end("slam", event.seat)


@hookimpl
def remeld_score_deal(ending):
    return Score(ending.points, lowest(ending.points) if ending.seat is None else [ending.seat])
