"""Robbers' Rummy: play before the draw, after it or both, with runs round the corner. The first out wins."""

from remeld.plugin import NO_OPENING, Deck, Melds, Opening, Phase, Turn, Variant, draw, hookimpl, pass_, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant(
        "robbers", "Play before and after the draw; the first out wins.", players=range(2, 7), base="vatikan"
    )


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=4, hand_size=11)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(ace="wrap", joker_rule="free")


@hookimpl
def remeld_opening() -> Opening:
    return NO_OPENING


@hookimpl
def remeld_turn() -> Turn:
    phases = [
        Phase("start", [play(to="played"), draw(to="drawn")]),
        Phase("played", [draw(to="drawn"), pass_()]),
        Phase("drawn", [play(), pass_()]),
    ]
    return Turn(phases)
