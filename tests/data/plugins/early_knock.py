"""A player with a low hand may knock at the start of a turn, in place of drawing."""

from remeld.plugin import Phase, Turn, Variant, draw, hand_at_most, hookimpl, knock, pass_, play


@hookimpl
def remeld_variant():
    return Variant("early-knock", "Knock in place of drawing.", base="carousel")


@hookimpl
def remeld_turn():
    start = Phase("start", [knock(when=hand_at_most(15)), draw(to="drawn")])
    phases = [start, Phase("drawn", [play(), pass_()]), Phase("last", [play(), pass_()])]
    return Turn(phases, last_round="last")
