"""Scoring deals and matches through a variant's hooks, for `Game` and batch play alike."""

from collections.abc import Iterable, Sequence
from operator import index
from typing import TYPE_CHECKING, Any

from msgspec import structs

from remeld._play.notes import Notes
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld.plugin import Ending, LastPlay, MatchStanding, highest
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
    score = rules._hooks.call("remeld_score_deal", ending=ending, options=rules.options)
    scores, winners = _checked(rules, "remeld_score_deal", score)
    if len(rules.playing) < rules.players:
        scores, winners = _of_those_playing(rules, scores, winners)
    if rules.match.teams:
        scores, winners = rules.match.pooled(scores), _with_partners(rules, winners)
    return Result(scores, winners, ending.end, ending.turns, ending.hands)


def score_resignation(ending: Ending, seat: int) -> Result:
    """Scores the deal as a blocked one in which `seat` has the worst hand. If no opponent wins that, they all do."""
    rules, points = ending.rules, list(ending.points)
    opponents = tuple(other for other in rules.playing if other not in rules.match.team_of(seat))
    points[seat] = max(points[seat], *(points[other] + 1 for other in opponents))
    blocked = score_deal(structs.replace(ending, end="blocked", seat=None, points=tuple(points)))
    winners = tuple(winner for winner in blocked.winners if winner in opponents)
    return structs.replace(blocked, winners=winners or _with_partners(rules, opponents), end=ending.end)


def _of_those_playing(rules: Rules, scores: Sequence[int], winners: Seats) -> tuple[tuple[int, ...], Seats]:
    present = tuple(seat for seat in winners if seat in rules.playing)
    if winners and not present:
        advice = "their hands are empty, so use lowest(ending.points, among=ending.playing)"
        raise rules._hooks.fault("remeld_score_deal", f"names only winners who have dropped out: {advice}")
    return tuple(score if seat in rules.playing else 0 for seat, score in enumerate(scores)), present


def _with_partners(rules: Rules, seats: Iterable[int]) -> Seats:
    if not rules.match.teams:
        return tuple(seats)
    return tuple(sorted({mate for seat in seats for mate in rules.match.team_of(seat)}))


def score_match(rules: Rules, standing: MatchStanding, results: tuple[Result, ...]) -> MatchResult:
    """The result of a match that has ended so."""
    hooks, leaders = rules._hooks.at(standing), _leaders(rules, standing)
    score = hooks.call(
        "remeld_score_match", totals=standing.totals, results=results, options=rules.options, winners=leaders
    )
    if score is None:
        return MatchResult(standing.totals, leaders, results)
    scores, winners = _checked(rules, "remeld_score_match", score)
    if rules.match.winner == "deals":
        winners = leaders
    elif winners and len(standing.playing) < rules.players and not hooks.takes("standing", ["remeld_score_match"]):
        # The hook cannot know who has dropped out.
        winners = tuple(seat for seat in winners if seat in standing.playing) or leaders
    return MatchResult(scores, _with_partners(rules, winners), results)


def _leaders(rules: Rules, standing: MatchStanding) -> Seats:
    match = rules.match
    points = [total if match.high_wins else -total for total in standing.totals]
    if match.winner == "points":
        return _with_partners(rules, highest(points, among=standing.playing))
    if not match.scored and not any(standing.wins):
        return ()
    return _with_partners(rules, highest(list(zip(standing.wins, points, strict=True)), among=standing.playing))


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
