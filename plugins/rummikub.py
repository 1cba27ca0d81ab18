"""Rummikub: tiles in four colours, an opening worth 30, and a winner who collects from the losers."""

from remeld import Card
from remeld.plugin import Deck, MatchRule, Melds, Opening, Options, Scoring, Turn, Variant, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    summary = "The tile game: open with 30 points, then rearrange the table as you like."
    return Variant("rummikub", summary, players=range(2, 7), base="machiavelli", tiles=True)


@hookimpl
def remeld_opening(options: Options) -> Opening:
    # A variant over this one may declare the option as its own, with another default.
    return Opening(points=options.get("opening_points", 30))


@hookimpl
def remeld_turn() -> Turn:
    return Turn(must_play="empty_stock")


@hookimpl
def remeld_deck(players: int) -> Deck:
    is_xp_set = players > 4
    return Deck(packs=3, jokers=4, hand_size=14) if is_xp_set else Deck(jokers=2, hand_size=14)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(ace="low")


@hookimpl
def remeld_card_points(card: Card) -> int:
    return 30 if card.is_joker else card.rank


@hookimpl
def remeld_scoring() -> Scoring:
    return Scoring("collect", tied_winners="share")


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule(winner="auto")
