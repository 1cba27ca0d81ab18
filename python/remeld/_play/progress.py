"""From one deal of a match to the next, for `Match` and simulations alike."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from msgspec import Struct

from remeld._core import DEALS_BETWEEN_MATCHES, Deal, count_deal, endless_match, next_starter, settle_match
from remeld._play.scoring import score_match
from remeld._support.messages import as_whole, shown
from remeld._variants.options import MOST_DEALS
from remeld._variants.rules import Rules
from remeld.plugin import Ending, MatchStanding
from remeld.plugin._match_state import state_of, state_text
from remeld.plugin._results import MatchResult, Result
from remeld.plugin._standing import first_standing

_MOST_NAMED = 100


class Progress(Struct, frozen=True, eq=False):
    """A match between deals: it has its `result`, or else the next deal has this `number`, `rules` and `starter`."""

    standing: MatchStanding
    number: int
    rules: Rules
    starter: int
    result: MatchResult | None = None
    last: Result | None = None
    before: "Progress | None" = None

    @staticmethod
    def first(rules: Rules, match: int) -> "Progress":
        return Progress(first_standing(rules.players), match * DEALS_BETWEEN_MATCHES, rules._at(None), 0)

    def dealt(self, seed: int) -> Deal:
        return Deal(self.rules, seed, self.number, self.starter)

    def results(self) -> tuple[Result, ...]:
        """The result of each finished deal."""
        found, step = [], self
        while step.last and step.before:
            found.append(step.last)
            step = step.before
        return tuple(reversed(found))

    def after(self, ending: Ending, result: Result, resigned: int | None = None) -> "Progress":
        """The match once the next deal has ended so. A seat that `resigned` drops out, and its partners with it."""
        rules, standing = self.rules, self._counting(result)
        if resigned is not None:
            leaving = rules.match.team_of(resigned)
            standing = standing.replace(playing=tuple(seat for seat in standing.playing if seat not in leaving))
        if rules._shapes_matches:
            standing = _remembering(standing, ending)
        playing, is_over = settle_match(rules, standing, _leaving(standing, ending))
        standing = standing.replace(playing=tuple(playing))
        if is_over or _is_over(standing, ending):
            final = score_match(rules, standing, (*self.results(), result))
            return Progress(standing, self.number + 1, rules, self.starter, final, result, self)
        if standing.deal >= MOST_DEALS:
            raise endless_match(rules, MOST_DEALS)
        rules, starter = rules._at(standing), _starter(standing, ending, self.starter + 1)
        return Progress(standing, self.number + 1, rules, starter, None, result, self)

    def _counting(self, result: Result) -> MatchStanding:
        old, (totals, wins) = self.standing, count_deal(self.standing, result.scores, result.winners)
        return MatchStanding(
            old.deal + 1,
            old.playing,
            tuple(totals),
            tuple(wins),
            result.scores,
            result.winners,
            self.starter,
            old._state,
        )


def _ask(hook: str, standing: MatchStanding, ending: Ending, **arguments: object) -> Any:
    hooks = ending.rules._hooks
    return (
        hooks.at(standing).call(hook, ending=ending, options=ending.rules.options, **arguments)
        if hooks.has(hook)
        else None
    )


def _remembering(standing: MatchStanding, ending: Ending) -> MatchStanding:
    hooks = ending.rules._hooks
    if not hooks.has("remeld_after_deal"):
        return standing
    state = state_of(standing._state)
    if any(answer is not state for answer in _ask("remeld_after_deal", standing, ending, state=state)):
        raise hooks.fault("remeld_after_deal", "must change its argument `state` in place, and return nothing")
    try:
        return standing.replace(_state=state_text(state))
    except (ValueError, RecursionError) as error:
        raise hooks.fault("remeld_after_deal", f"left state that cannot be kept: {error}") from None


def _leaving(standing: MatchStanding, ending: Ending) -> list[int]:
    if (answer := _ask("remeld_drop_outs", standing, ending)) is None:
        return []
    rules = ending.rules
    try:
        named = list(islice(answer, _MOST_NAMED)) if isinstance(answer, Iterable) else [None]
    except Exception as error:
        raise rules._hooks.blame("remeld_drop_outs", error) from error
    if isinstance(answer, dict) or any(as_whole(seat) not in range(rules.players) for seat in named):
        raise rules._hooks.fault("remeld_drop_outs", f"must give a list of seats, not {shown(answer)}")
    return [seat for seat in standing.playing if seat in named]


def _is_over(standing: MatchStanding, ending: Ending) -> bool:
    answer = _ask("remeld_match_over", standing, ending)
    return answer is not None and bool(ending.rules._hooks.expect("remeld_match_over", answer, bool))


def _starter(standing: MatchStanding, ending: Ending, usual: int) -> int:
    """The seat that the plugin names, or else `usual`. If it has dropped out, the next that has not."""
    rules, answer = ending.rules, _ask("remeld_next_starter", standing, ending)
    seat = usual % rules.players if answer is None else as_whole(answer)
    if seat is None or not 0 <= seat < rules.players:
        raise rules._hooks.fault(
            "remeld_next_starter", f"must give a seat from 0 to {rules.players - 1}, not {shown(answer)}"
        )
    return next_starter(standing, seat)
