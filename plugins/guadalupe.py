"""Guadalupe: Machiavelli with small hands, in which every turn ends with a draw."""

from remeld.plugin import Deck, Phase, Turn, Variant, draw, forfeit, hookimpl, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant(
        "guadalupe", "Start with five cards. Play and then draw one, or else draw two.", range(2, 6), base="machiavelli"
    )


@hookimpl
def remeld_deck() -> Deck:
    return Deck(hand_size=5)


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(draws=1), draw(2), forfeit(draws=3)])])
