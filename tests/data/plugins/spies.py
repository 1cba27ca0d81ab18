"""Secrets, chance, actions that show cards on purpose, options and bots."""

from remeld import Action
from remeld.plugin import Option, Phase, Score, Turn, Variant, custom, draw, hookimpl, lowest, play


@hookimpl
def remeld_variant():
    return Variant("spies", players=[2, 3], base="machiavelli", aliases=["moles"])


@hookimpl
def remeld_options():
    yield Option("looks", 2, "How often a player may peek or expose.", low=0, high=5)
    yield Option("weight", 1.0, "Scales every penalty.", low=0)
    yield Option("cover", "quiet", "What a peek is called.", choices=["quiet", "bold"])
    yield Option("double", True, "Cards of the secret suit count twice.")


@hookimpl(wrapper=True)
def remeld_deck():
    deck = yield
    return deck.replace(hand_size=deck.hand_size - 5)


@hookimpl
def remeld_turn():
    return Turn([Phase("turn", [play(), custom("peek", to="turn"), custom("expose", draws=1), draw()])])


@hookimpl
def remeld_start(changes, options):
    """Each player is given a secret suit."""
    changes.state["looks"] = [options["looks"]] * changes.players
    for seat in range(changes.players):
        changes.secrets(seat).update(suit=changes.pick({"C", "D", "H", "S"}), dealt=changes.hand(seat))


@hookimpl
def remeld_actions(view):
    """A player with looks left may peek at a card of another hand, or expose one to everybody."""
    others = [seat for seat in range(view.rules.players) if seat != view.seat and view.state["looks"][view.seat]]
    return [Action(kind, target=seat) for kind in ("peek", "expose") for seat in others]


@hookimpl
def remeld_perform(action, changes, options):
    target = action.arguments["target"]
    card = changes.pick(changes.hand(target))
    changes.state["looks"][changes.seat] -= 1
    if action.kind == "peek":
        changes.secrets(changes.seat)["seen"] = card
        changes.announce(f"takes a {options['cover']} look at a card of seat {target}", changes.seat)
    else:
        changes.state["exposed"] = card
        changes.announce(f"is seen to hold {card} among {len(changes.hand(target).distinct())} kinds", target, card)


@hookimpl
def remeld_score_deal(ending, options):
    secret = [sum(card.suit == ending.secrets[seat]["suit"] for card in hand) for seat, hand in enumerate(ending.hands)]
    counts = [len(hand) + options["double"] * extra for hand, extra in zip(ending.hands, secret, strict=True)]
    return Score([round(count * options["weight"]) for count in counts], lowest(counts))


def nosy(view, chance):
    return chance.choice([action for action in view.actions if action.is_custom] or view.actions[:1])


class Patient:
    """Does not play on its first two moves."""

    def __init__(self):
        self.moves = 0

    def choose(self, view):
        self.moves += 1
        return view.actions[-1 if self.moves <= 2 else 0]


@hookimpl
def remeld_bots():
    return {"nosy": nosy, "patient": Patient}
