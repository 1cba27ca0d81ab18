"""A variant with a veto, state, and an action that has two arguments."""

from remeld import Action
from remeld.plugin import Phase, Turn, Variant, custom, draw, hookimpl, play


@hookimpl
def remeld_variant():
    return Variant("swap", "No run is longer than four, and a card can be handed on.", base="machiavelli")


@hookimpl
def remeld_turn():
    return Turn([Phase("turn", [play(), custom("save"), draw()])])


@hookimpl
def remeld_veto(action):
    if action.play and any(len(meld) > 4 for meld in action.play.table):
        return "no run is longer than four"
    if action.arguments.get("card") == "AS":
        return "the ace of spades stays"
    return None


@hookimpl
def remeld_actions(view):
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    return [Action("save", card=card, to=seat) for card in view.hand.distinct() for seat in others]


@hookimpl
def remeld_perform(action, changes):
    changes.give(changes.seat, action.arguments["to"], action.arguments["card"])
    changes.state["gifts"] = changes.state.get("gifts", 0) + 1
    changes.announce("a gift {for you}", changes.seat)
