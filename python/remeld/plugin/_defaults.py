"""The plugin under every variant: what holds where a variant says nothing."""

from remeld.plugin import Deck, Ending, Limits, MatchRule, Melds, Phase, Score, Turn, draw, hookimpl, lowest, play


@hookimpl
def remeld_deck() -> Deck:
    return Deck()


@hookimpl
def remeld_melds() -> Melds:
    return Melds()


@hookimpl
def remeld_card_points() -> int:
    return 1


@hookimpl
def remeld_limits() -> Limits:
    return Limits()


@hookimpl
def remeld_turn() -> Turn:
    return Turn([Phase("turn", [play(), draw()])])


@hookimpl
def remeld_match() -> MatchRule:
    return MatchRule()


@hookimpl
def remeld_score_deal(ending: Ending) -> Score:
    """Each hand's card points are its penalty. Whoever went out wins, or else the lowest hands do."""
    if ending.end == "out" and ending.seat is not None:
        return Score(ending.points, [ending.seat])
    return Score(ending.points, lowest(ending.points))
