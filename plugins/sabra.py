"""Sabra: Rummikub by its older rules, with jokers that freeze their melds and a first play that may use the table."""

from remeld.plugin import MatchRule, Melds, Opening, Scoring, Turn, Variant, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    summary = "Rummikub by its older rules: a meld with a joker cannot be broken up."
    return Variant("sabra", summary, players=range(2, 5), base="rummikub")


@hookimpl
def remeld_melds() -> Melds:
    return Melds(joker_rule="frozen", jokers_per_meld=None, group_joker="either")


@hookimpl
def remeld_turn() -> Turn:
    return Turn(must_play="never")


@hookimpl
def remeld_opening() -> Opening:
    return Opening(opening_then_table=True)


@hookimpl
def remeld_scoring() -> Scoring:
    return Scoring(tied_winners="each")


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule(winner="points")
