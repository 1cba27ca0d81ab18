"""Vatikan: open with a run from the hand, and be the first out. Nothing is scored."""

from remeld.plugin import Deck, MatchRule, Melds, Opening, Scoring, Variant, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    return Variant("vatikan", "Open with a run; the first player out wins.")


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=2)


@hookimpl
def remeld_melds() -> Melds:
    return Melds(joker_rule="anchored")


@hookimpl
def remeld_opening() -> Opening:
    return Opening(run=True, uses_table=True)


@hookimpl
def remeld_scoring() -> Scoring:
    return Scoring("none")


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule(deals=1)
