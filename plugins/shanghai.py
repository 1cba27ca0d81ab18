"""Shanghai: a player who can play must, and one who cannot draws until able."""

from remeld.plugin import CAN_PLAY, Deck, Melds, Option, Phase, Turn, Variant, draw, hookimpl, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant("shanghai", "Draw until you can play, and then you must.", players=range(3, 9))


@hookimpl
def remeld_options() -> list[Option]:
    about = "A player who can lay two or more cards must lay at least two."
    return [
        Option(
            "two_card_rule", False, about, field="limits.fewest_if_able", field_values=[1, 2], label="Lay two if able"
        )
    ]


@hookimpl
def remeld_deck(players: int) -> Deck:
    return Deck(packs=3 if players > 5 else 2, hand_size=10, batch=3)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(ace="low")


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw(when=~CAN_PLAY, to="turn")])])
