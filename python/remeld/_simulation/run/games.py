"""Playing deals and matches for one lineup: in Rust where it can be done, and else move by move."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import starmap
from typing import TYPE_CHECKING, NamedTuple

from remeld._bots.lineup import Lineup
from remeld._core import DEALS_BETWEEN_MATCHES, Deal, NativeBot, endless_match, log_turns, play_deals, play_matches
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.progress import Progress
from remeld._play.records import RecordWriter, text_of
from remeld._play.scoring import ending_of, score_deal
from remeld._simulation.job import Job
from remeld._simulation.run.columns import PlayedDeal, PlayedMatch
from remeld._simulation.tasks import Task
from remeld._variants.options import MOST_DEALS
from remeld._variants.rules import Rules
from remeld.errors import MeasureError, RemeldError, SearchLimit
from remeld.plugin import Ending, MatchStanding
from remeld.plugin._hooks import SCORING_HOOKS
from remeld.plugin._results import MatchResult, Result

if TYPE_CHECKING:
    from remeld._core import _Row

# A deal's rules, its number and the seat that starts it.
DealToPlay = tuple[Rules, int, int]
Played = tuple[Ending | None, PlayedDeal]


class Wanted(NamedTuple):
    """What Rust hands back of each deal, besides its result."""

    outcomes: bool
    records: bool
    logs: bool
    histories: bool


class Abandoned(Exception):
    """Nobody waits for this task any longer."""


class GameRunner:
    """Plays games, and keeps of each deal what the task and the design ask for."""

    def __init__(self, job: Job, lineup: Lineup, task: Task, is_wanted: Callable[[], bool]) -> None:
        self._job, self._rules, self._seed = job, job.rules, job.design.seed
        self._lineup, self._records, self._is_wanted = lineup, task.records, is_wanted
        self._turns, self._logs = task.turns, task.turns or bool(job.measures.natives)
        self._is_measured = bool(job.measures.functions)
        self._writer_for = cache(RecordWriter)

    def matches(self, numbers: range) -> list[PlayedMatch]:
        rules, natives = self._rules, self._lineup.natives
        if natives and not rules._shapes_matches and not any(map(rules._hooks.overrides, SCORING_HOOKS)):
            return self._whole_matches(numbers, natives)
        return self._matches_in_step(numbers)

    def _whole_matches(self, numbers: range, natives: Sequence[NativeBot]) -> list[PlayedMatch]:
        """Matches that no hook has a say in, which Rust plays and scores from first deal to last."""
        if not self._is_wanted():
            raise Abandoned
        starts, rules_for = [number * DEALS_BETWEEN_MATCHES for number in numbers], cache(self._rules_for)
        try:
            played = play_matches(self._rules, starts, MOST_DEALS, natives, self._seed, self._wanted(outcomes=False))
        except RemeldError:
            # Playing deal by deal meets the same fault, and can name its place.
            self._matches_in_step(numbers)
            raise
        matches = []
        for number, start, (rows, final) in zip(numbers, starts, played, strict=False):
            if final is None:
                raise self._with_place(endless_match(self._rules, MOST_DEALS), f"match {number}")
            deals = [self._kept(rules_for(*seats), start + at, row)[1] for at, (seats, row) in enumerate(rows)]
            matches.append(PlayedMatch(MatchResult(*final, tuple(deal.result for deal in deals)), deals))
        return matches

    def _rules_for(self, *playing: int) -> Rules:
        return self._rules._at(MatchStanding(0, playing))

    def _matches_in_step(self, numbers: range) -> list[PlayedMatch]:
        """The matches move in step, so that Rust gets many deals at a time."""
        going = {number: Progress.first(self._rules, number) for number in numbers}
        deals: dict[int, list[PlayedDeal]] = {number: [] for number in numbers}
        over = {}
        while going:
            due = [(progress.rules, progress.number, progress.starter) for progress in going.values()]
            for (number, progress), (ending, dealt) in zip(
                list(going.items()), self._play(due, outcomes=True), strict=True
            ):
                assert ending is not None
                deals[number].append(dealt)
                try:
                    going[number] = progress = progress.after(ending, dealt.result)
                except RemeldError as error:
                    raise self._with_place(error, f"match {number}") from error
                if progress.result is not None:
                    over[number] = progress.result
                    del going[number]
        return [PlayedMatch(over[number], deals[number]) for number in numbers]

    def deals(self, numbers: Sequence[int]) -> list[PlayedDeal]:
        rules, players = self._rules, self._rules.players
        return [dealt for _, dealt in self._play([(rules, number, number % players) for number in numbers])]

    def _play(self, due: Sequence[DealToPlay], *, outcomes: bool = False) -> Iterator[Played]:
        if not self._is_wanted():
            raise Abandoned
        if (natives := self._lineup.natives) is None:
            yield from starmap(self._move_by_move, due)
            return
        try:
            rows = play_deals(due, natives, self._seed, self._wanted(outcomes=outcomes))
            for (rules, number, _), row in zip(due, rows, strict=True):
                yield self._kept(rules, number, row)
        except MeasureError:
            raise
        except RemeldError:
            # Playing move by move meets the same fault, and can name the deal and the move.
            for deal in due:
                self._move_by_move(*deal)
            raise

    def _wanted(self, *, outcomes: bool) -> Wanted:
        return Wanted(outcomes, self._records, self._logs, self._is_measured)

    def _kept(self, rules: Rules, number: int, row: "_Row") -> Played:
        """A deal that Rust has played. It has scored it too, unless that takes a hook."""
        starter, fields, outcome, body, log, history = row
        ending = None if outcome is None else ending_of(rules, outcome)
        result = Result(*fields) if fields else None if ending is None else score_deal(ending)
        assert result is not None
        dealt = PlayedDeal(result, starter)
        if body is not None:
            dealt.record = self._writer_for(rules, self._seed).text(number, body, result) + b"\n"
        if log is not None:
            self._keep(dealt, *log)
        if history is not None:
            start, series = Deal(rules, self._seed, number, starter), (self._seed, number)
            self._measure(dealt, Game._played(rules, start, series, *history, result))
        return ending, dealt

    def _move_by_move(self, rules: Rules, number: int, starter: int) -> Played:
        try:
            game = Game._of(rules, Deal(rules, self._seed, number, starter), (self._seed, number))
        except RemeldError as error:
            raise self._with_place(error, f"deal {number}") from error
        try:
            needs_history = self._records or self._logs or self._is_measured
            dealt = PlayedDeal((self._lineup.finish if needs_history else self._lineup.finish_quickly)(game), starter)
        except SearchLimit as error:
            # Every other fault in a move names its own place.
            raise self._with_place(error, f"deal {number}") from error
        if self._records:
            dealt.record = text_of(game) + b"\n"
        if self._logs:
            start, *frames = game._frames()
            self._keep(dealt, *log_turns(start.core, [(one.action, one.core) for one in frames if one.action]))
        if self._is_measured:
            self._measure(dealt, game)
        return game._ending(), dealt

    def _measure(self, dealt: PlayedDeal, game: Game) -> None:
        dealt.cells = self._job.measures.take(game, self._job.design.measures)

    def _keep(self, dealt: PlayedDeal, measures: bytes, turns: bytes) -> None:
        dealt.measures, dealt.turns = measures, turns if self._turns else b""

    def _with_place(self, error: RemeldError, place: str) -> RemeldError:
        return type(error)(f"{self._rules.variant}, seed {self._seed}, {place}: {error}")


def replayed(rules: Rules, seed: int, number: int, lineup: Lineup, *, is_in_match: bool) -> Game:
    """Deal `number` of a simulation, played again. If it can depend on its match's earlier deals, they are too."""
    if not (is_in_match and (rules._shapes_matches or rules.match.drop_out_at)):
        lineup.finish(game := Game(rules, seed=seed, deal=number))
        return game
    match = Match(rules, seed=seed, match=number // DEALS_BETWEEN_MATCHES)
    while True:
        lineup.finish(game := match.game)
        if game.deal == number or match.is_over:
            return game
