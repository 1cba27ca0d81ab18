"""Every turn starts with a draw, and an opening is worth 36, with aces at 11."""

from remeld.plugin import ACE, Deck, Opening, Phase, Turn, Variant, draw, hookimpl, pass_, play


@hookimpl
def remeld_variant():
    return Variant("high-opening", "A compulsory draw and an opening of 36.", players=[2, 3, 4])


@hookimpl
def remeld_deck():
    return Deck(jokers=2)


@hookimpl
def remeld_opening():
    return Opening(points=36, values=lambda card: 11 if card.rank == ACE else min(card.rank, 10))


@hookimpl
def remeld_turn():
    return Turn([Phase("start", [draw(to="drawn")], empty_stock="skip"), Phase("drawn", [play(), pass_()])])
