"""Scarlet: every play must lay a red card, and red cards left in the hand cost extra."""

from remeld import Action, CardSet, Play, View
from remeld.plugin import Deck, Ending, Option, Options, Score, Variant, hookimpl, lowest


@hookimpl
def remeld_variant() -> Variant:
    return Variant("scarlet", "Every play must lay a red card.", base="machiavelli")


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=2, hand_size=9)


def reds(cards: CardSet) -> CardSet:
    return CardSet(card for card in cards if card.suit in ("D", "H"))


@hookimpl
def remeld_veto(action: Action) -> str | None:
    """Every play must lay a red card from the hand. A joker is not red."""
    if action.play is not None and not reds(action.play.cards):
        return "a play must lay a red card from your hand"
    return None


@hookimpl
def remeld_find_play(view: View) -> Play | None:
    plays = (view.position.best_play(must_lay=card) for card in reds(view.hand).distinct())
    return max(filter(None, plays), key=lambda play: len(play.cards), default=None)


@hookimpl
def remeld_options() -> list[Option]:
    return [Option("red_penalty", 3, "What a red card left in the hand costs.", low=1, high=50)]


@hookimpl
def remeld_score_deal(ending: Ending, options: Options) -> Score:
    """A red card left in the hand costs red_penalty, and any other card 1. The lowest penalty wins."""
    extra = options["red_penalty"] - 1
    penalties = [len(hand) + extra * len(reds(hand)) for hand in ending.hands]
    return Score(penalties, lowest(penalties))
