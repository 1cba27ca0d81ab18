"""Scoring deals and matches: by the core, or through a variant's scoring hooks if it has any."""

from collections.abc import Sequence
from operator import index
from typing import TYPE_CHECKING, Any

from msgspec import structs

from remeld._core import match_score, resigned_points, resigned_winners, score_seats, score_teams
from remeld._play.notes import Notes
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld.plugin import Ending, LastPlay, MatchStanding
from remeld.plugin._results import MatchResult, Result

if TYPE_CHECKING:
    from remeld._core import _Outcome

# Sums of many scores must still fit the 64 bits of a results file.
MOST_SCORE = 10**12
Seats = tuple[int, ...]


def ending_of(rules: Rules, outcome: "_Outcome", notes: Notes | None = None) -> Ending:
    end, seat, hands, points, opened, turns, table, last_play = outcome
    state, secrets = notes.copied() if notes else ({}, {})
    return Ending(
        end, seat, hands, points, opened, turns, state, secrets, rules, table, last_play and LastPlay(*last_play)
    )


def score_deal(ending: Ending) -> Result:
    rules = ending.rules
    if rules._hooks.overrides("remeld_score_deal"):
        score = rules._hooks.call("remeld_score_deal", ending=ending, options=rules.options)
        scores, winners = _of_those_playing(rules, *_checked(rules, "remeld_score_deal", score))
    else:
        scores, winners = score_seats(rules, ending.end, ending.seat, ending.points, ending.hands)
    if rules.match.teams:
        scores, winners = score_teams(rules, scores, winners)
    return Result(scores, winners, ending.end, ending.turns, ending.hands)


def score_resignation(ending: Ending, seat: int) -> Result:
    """Scores the deal as a blocked one in which `seat` has the worst hand. If no opponent wins that, they all do."""
    rules, points = ending.rules, list(ending.points)
    points[seat] = resigned_points(rules, points, seat)
    blocked = score_deal(structs.replace(ending, end="blocked", seat=None, points=tuple(points)))
    return structs.replace(blocked, winners=tuple(resigned_winners(rules, blocked.winners, seat)), end=ending.end)


def _of_those_playing(rules: Rules, scores: tuple[int, ...], winners: Seats) -> tuple[tuple[int, ...], Seats]:
    if len(rules.playing) == rules.players:
        return scores, winners
    present = tuple(seat for seat in winners if seat in rules.playing)
    if winners and not present:
        advice = "their hands are empty, so use lowest(ending.points, among=ending.playing)"
        raise rules._hooks.fault("remeld_score_deal", f"names only winners who have dropped out: {advice}")
    return tuple(score if seat in rules.playing else 0 for seat, score in enumerate(scores)), present


def _with_partners(rules: Rules, seats: Sequence[int]) -> Seats:
    return score_teams(rules, (), seats)[1]


def score_match(rules: Rules, standing: MatchStanding, results: tuple[Result, ...]) -> MatchResult:
    """The result of a match that has ended so."""
    hooks, (scores, leaders) = rules._hooks.at(standing), match_score(rules, standing)
    if not hooks.overrides("remeld_score_match"):
        return MatchResult(scores, leaders, results)
    asked = {"totals": standing.totals, "results": results, "winners": leaders, "rules": rules}
    score = hooks.call("remeld_score_match", options=rules.options, **asked)
    scores, winners = _checked(rules, "remeld_score_match", score)
    if rules.match.winner == "deals":
        winners = leaders
    elif winners and len(standing.playing) < rules.players and not hooks.takes("standing", ["remeld_score_match"]):
        # The hook cannot know who has dropped out.
        winners = tuple(seat for seat in winners if seat in standing.playing) or leaders
    return MatchResult(scores, _with_partners(rules, winners), results)


def _checked(rules: Rules, hook: str, score: Any) -> tuple[tuple[int, ...], tuple[int, ...]]:
    try:
        scores, winners = tuple(map(index, score.scores)), tuple(sorted(set(map(index, score.winners))))
        has_seats = not winners or 0 <= winners[0] <= winners[-1] < rules.players
        if has_seats and len(scores) == rules.players and -MOST_SCORE <= min(scores) <= max(scores) <= MOST_SCORE:
            return scores, winners
    except (AttributeError, TypeError):
        pass
    wanted = f"a Score with a whole number for each of {rules.players} seats, and a list of winning seats"
    raise rules._hooks.fault(hook, f"must give {wanted}, not {shown(score)}")
