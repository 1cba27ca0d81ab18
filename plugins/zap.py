"""Zap: Machiavelli with at most five cards a play, and jokers that can be spent on an opponent."""

from remeld import Action, View
from remeld.plugin import Changes, Deck, Limits, Phase, Turn, Variant, custom, draw, forfeit, hookimpl, only, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant(
        "zap", "Five cards a play at most, and a joker can zap an opponent.", range(2, 6), base="machiavelli"
    )


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=4, hand_size=10)


@hookimpl
def remeld_limits() -> Limits:
    return Limits(most=5)


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), custom("zap"), draw(), forfeit(draws=3)])])


def zaps(view: View) -> list[Action]:
    if "JK" not in view.hand or len(view.hand) < 2:
        return []
    return [Action("zap", target=seat) for seat in view.rules.playing if seat != view.seat]


@hookimpl
@only(holding="JK")
def remeld_actions(view: View) -> list[Action]:
    """A player with a joker and another card may zap any opponent."""
    return zaps(view)


@hookimpl
@only("zap")
def remeld_perform(action: Action, changes: Changes) -> None:
    """In a zap the joker leaves the game, and the target takes a random card from the zapper and misses a turn.

    The count of passes starts again.
    """
    zapper, target = changes.seat, action.arguments["target"]
    changes.retire(zapper, "JK")
    changes.give(zapper, target, changes.pick(changes.hand(zapper)))
    changes.skip_turn(target)
    changes.reset_passes()


@hookimpl
@only(holding="JK")
def remeld_advise(view: View, choice: Action) -> Action | None:
    """A zap sheds two cards, so zap the smallest hand when the bot would shed fewer."""
    laid = len(choice.play.cards) if choice.play else 0
    if laid >= 2 or not (offered := zaps(view)):
        return None
    if laid == 0 and len(view.hand) > 2 and any(action.play for action in view.actions):
        return None  # The bot is holding back on purpose.
    return min(offered, key=lambda zap: view.hand_sizes[zap.arguments["target"]])
