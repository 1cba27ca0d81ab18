"""What follows from a variant's `Scoring` and its scoring hooks: which way scores count, and what the core is told."""

from collections.abc import Callable, Iterable
from typing import Any

from remeld._core import Card
from remeld._variants.hook_caller import Caller
from remeld.errors import PluginError
from remeld.plugin import MatchRule, Scoring
from remeld.plugin._hooks import SCORING_HOOKS

_BONUSES = ("match_bonus", "deal_bonus", "winner_deal_bonus")


def implied_match(scoring: Scoring) -> MatchRule:
    """The match rule under every plugin's."""
    return MatchRule(high_wins=scoring.high_wins, scored=scoring.method != "none")


def require_agreement(hooks: Caller, scoring: Scoring, match: MatchRule) -> None:
    """Only a plugin that has a scoring hook can count its scores otherwise than its `Scoring` does."""
    implied = implied_match(scoring)
    for field in () if any(map(hooks.overrides, SCORING_HOOKS)) else ("high_wins", "scored"):
        if (stated := getattr(match, field)) != getattr(implied, field):
            advice = "Leave it out, and choose a method in remeld_scoring or write remeld_score_deal"
            raise hooks.fault(
                "remeld_match", f"gives {field}={stated}, but the scoring method is {scoring.method!r}. {advice}"
            )


def with_bonuses(match: MatchRule, inherited: MatchRule) -> MatchRule:
    """Up to format 2 a hook gave the bonuses, so a plugin kept them even where its part replaced its base's."""
    return match.replace(**{field: getattr(inherited, field) for field in _BONUSES})


def usual_joker_points(jokers: Iterable[Card], points: Callable[[Card], int]) -> int | None:
    """What the plugin says that every joker counts, if it is a value that the option `joker_points` could have."""
    try:
        first, *others = map(points, jokers)
    except PluginError:
        # A game with no jokers need not know what one counts.
        return None
    return first if all(other == first for other in others) and 0 <= first <= 1000 else None


def note_hooks(hooks: Caller, data: dict[str, Any]) -> None:
    """Tells the core's description where a hook has the last word."""
    data["scoring"]["by_hook"] = hooks.overrides("remeld_score_deal")
    data["match"]["scored_by_hook"] = hooks.overrides("remeld_score_match")
    data["match"]["ends_by_hook"] = hooks.has("remeld_match_over") or hooks.has("remeld_drop_outs")
