"""Playing deals and matches for one lineup: in Rust where it can be done, and else move by move."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import starmap

from remeld._bots.lineup import Lineup
from remeld._core import Deal, log_turns, play_deals
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._play.progress import DEALS_BETWEEN_MATCHES, Progress
from remeld._play.records import RecordWriter, text_of
from remeld._play.scoring import ending_of, score_deal
from remeld._simulation.job import Job
from remeld._simulation.run.columns import PlayedDeal, PlayedMatch
from remeld._simulation.tasks import Task
from remeld._variants.rules import Rules
from remeld.errors import MeasureError, RemeldError, SearchLimit
from remeld.plugin import Ending

# A deal's rules, its number and the seat that starts it.
DealToPlay = tuple[Rules, int, int]
Played = tuple[Ending, PlayedDeal]


class Abandoned(Exception):
    """Nobody waits for this task any longer."""


class GameRunner:
    """Plays games, and keeps of each deal what the task and the design ask for."""

    def __init__(self, job: Job, lineup: Lineup, task: Task, is_wanted: Callable[[], bool]) -> None:
        self._job, self._rules, self._seed = job, job.rules, job.design.seed
        self._lineup, self._records, self._is_wanted = lineup, task.records, is_wanted
        self._turns, self._logs = task.turns, task.turns or bool(job.measures.natives)
        self._is_measured = bool(job.measures.functions)

    def matches(self, numbers: range) -> list[PlayedMatch]:
        """The matches move in step, so that Rust gets many deals at a time."""
        going = {number: Progress.first(self._rules, number) for number in numbers}
        deals: dict[int, list[PlayedDeal]] = {number: [] for number in numbers}
        over = {}
        while going:
            due = [(progress.rules, progress.number, progress.starter) for progress in going.values()]
            for (number, progress), (ending, dealt) in zip(list(going.items()), self._play(due), strict=True):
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

    def _play(self, due: Sequence[DealToPlay]) -> Iterator[Played]:
        if not self._is_wanted():
            raise Abandoned
        if (natives := self._lineup.natives) is None:
            yield from starmap(self._move_by_move, due)
            return
        writer_for = cache(RecordWriter)
        try:
            played = play_deals(due, natives, self._seed, self._records, self._logs, self._is_measured)
            for (rules, number, starter), (outcome, body, log, history) in zip(due, played, strict=True):
                dealt = PlayedDeal(score_deal(ending := ending_of(rules, outcome)), starter)
                if body is not None:
                    dealt.record = writer_for(rules, self._seed).text(number, body, dealt.result) + b"\n"
                if log is not None:
                    self._keep(dealt, *log)
                if history is not None:
                    start, series = Deal(rules, self._seed, number, starter), (self._seed, number)
                    self._measure(dealt, Game._played(rules, start, series, *history, dealt.result))
                yield ending, dealt
        except MeasureError:
            raise
        except RemeldError:
            # Playing move by move meets the same fault, and can name the deal and the move.
            for deal in due:
                self._move_by_move(*deal)
            raise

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
    if not (is_in_match and rules._shapes_matches):
        lineup.finish(game := Game(rules, seed=seed, deal=number))
        return game
    match = Match(rules, seed=seed, match=number // DEALS_BETWEEN_MATCHES)
    while True:
        lineup.finish(game := match.game)
        if game.deal == number or match.is_over:
            return game
