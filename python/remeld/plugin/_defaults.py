"""The plugin under every variant: what holds where a variant says nothing."""

from remeld._core import match_score, score_seats
from remeld.plugin import (
    Deck,
    Ending,
    Limits,
    MatchRule,
    MatchStanding,
    Melds,
    Phase,
    Score,
    Scoring,
    Turn,
    draw,
    hookimpl,
    play,
)
from remeld.plugin._scores import _Rules

_last = hookimpl(trylast=True)


@_last
def remeld_deck() -> Deck:
    return Deck()


@_last
def remeld_melds() -> Melds:
    return Melds()


@_last
def remeld_card_points() -> int:
    return 1


@_last
def remeld_limits() -> Limits:
    return Limits()


@_last
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw()])])


@_last
def remeld_match() -> MatchRule:
    return MatchRule()


@_last
def remeld_scoring() -> Scoring:
    return Scoring()


@_last
def remeld_score_deal(ending: Ending) -> Score:
    return Score(*score_seats(ending.rules, ending.end, ending.seat, ending.points, ending.hands))


@_last
def remeld_score_match(rules: _Rules, standing: MatchStanding) -> Score:
    return Score(*match_score(rules, standing))
