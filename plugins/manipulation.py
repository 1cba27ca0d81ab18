"""Manipulation, or Finagle: draw until able and then play, with aces high and a match to 200 penalty points."""

from remeld import Card
from remeld.plugin import ACE, CAN_PLAY, Deck, MatchRule, Melds, Phase, Turn, Variant, draw, hookimpl, play


@hookimpl
def remeld_variant() -> Variant:
    summary = "Play whenever you can, with aces high, until someone has 200 against them."
    return Variant("manipulation", summary, players=range(3, 9), aliases=["finagle"])


@hookimpl
def remeld_deck(players: int) -> Deck:
    return Deck(packs=3 if players > 5 else 2, hand_size=7)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(ace="high")


@hookimpl
def remeld_card_points(card: Card) -> int:
    if card.rank == ACE:
        return 15
    return 10 if card.rank >= 10 else 5


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw(when=~CAN_PLAY, to="turn")])])


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule(target=200)
