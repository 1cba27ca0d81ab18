"""Machiavelli: two packs and no jokers. Play, or draw a card. The losers score a penalty for each card."""

from remeld.plugin import Phase, Turn, Variant, draw, forfeit, hookimpl, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant(
        "machiavelli", "The plain game: rearrange the table to lay your cards, or draw one.", players=range(2, 7)
    )


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw(), forfeit(draws=3)])])
