"""Tahiti: Machiavelli with small hands, four loose cards on the table, and jokers that freeze their melds."""

from remeld import Card
from remeld.plugin import ACE, Deck, Melds, Variant, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    return Variant("tahiti", "Five cards each, and four face up for anyone to use.", range(2, 6), base="machiavelli")


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=4, hand_size=5, loose=4)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(joker_rule="frozen")


@hookimpl
def remeld_card_points(card: Card) -> int:
    if card.is_joker:
        return 30
    return 11 if card.rank == ACE else min(card.rank, 10)
