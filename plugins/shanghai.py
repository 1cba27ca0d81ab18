"""Shanghai: a player who can play must, and one who cannot draws until able."""

from remeld.plugin import CAN_PLAY, Deck, Limits, Melds, Option, Options, Phase, Turn, Variant, draw, hookimpl, play


@hookimpl
def remeld_variant() -> Variant:
    return Variant("shanghai", "Draw until you can play, and then you must.", players=range(3, 9))


@hookimpl
def remeld_options() -> list[Option]:
    return [Option("two_card_rule", False, "A player who can lay two or more cards must lay at least two.")]


@hookimpl
def remeld_deck(players: int) -> Deck:
    return Deck(packs=3 if players > 5 else 2, hand_size=10, batch=3)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(ace="low")


@hookimpl
def remeld_limits(options: Options) -> Limits:
    return Limits(fewest_if_able=2 if options["two_card_rule"] else 1)


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw(when=~CAN_PLAY, to="turn")])])
