"""Vatikan: open with a run from the hand, and be the first out. Nothing is scored."""

from collections.abc import Sequence

from remeld import Result
from remeld.plugin import Deck, Ending, MatchRule, Melds, Opening, Score, Variant, highest, hookimpl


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
def remeld_match() -> MatchRule:
    return MatchRule(deals=1, scored=False)


@hookimpl
def remeld_score_deal(ending: Ending) -> Score:
    """Going out wins, and every score is 0. A blocked deal has no winner."""
    return Score([0] * len(ending.hands), [] if ending.seat is None else [ending.seat])


@hookimpl
def remeld_score_match(totals: Sequence[int], results: Sequence[Result]) -> Score:
    """Whoever won the most deals wins."""
    wins = [sum(seat in result.winners for result in results) for seat in range(len(totals))]
    return Score(totals, highest(wins) if any(wins) else [])
