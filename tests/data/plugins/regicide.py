"""Events, state, announcements and an ending of its own."""

from remeld.plugin import KING, Score, Variant, hookimpl


@hookimpl
def remeld_variant():
    return Variant("regicide", players=[2, 3], base="machiavelli")


@hookimpl
def remeld_start(changes):
    changes.state["coups"] = []


@hookimpl
def remeld_on_event(event, changes):
    """Laying a king makes the next player miss a turn, and the second such play ends the deal."""
    if event.kind == "played" and any(card.rank == KING for card in event.cards):
        changes.state["coups"].append(event.seat)
        changes.announce("topples a king", event.seat)
        changes.skip_turn((event.seat + 1) % changes.players)
        if len(changes.state["coups"]) == 2:
            changes.end("revolution", event.seat)


@hookimpl(wrapper=True)
def remeld_score_deal(ending):
    """Each such play takes 5 off the penalty, and a revolution's leader wins."""
    score = yield
    scores = [points - 5 * ending.state["coups"].count(seat) for seat, points in enumerate(score.scores)]
    return Score(scores, [ending.seat] if ending.end == "revolution" else score.winners)
