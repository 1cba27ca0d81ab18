"""The core chooses and measures moves. This adds what needs Python: a plugin's hooks, and a bot written in Python."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from remeld import _core
from remeld._advice.appraisal import Appraisal, Goal
from remeld._bots.entrants import Bot, Entrant
from remeld._bots.lineup import Lineup
from remeld._core import Action, Guesser, Schedule, View
from remeld._play.game import MOST_SEED, Game
from remeld._play.hooked_move import guessed_notes
from remeld._play.laying import tidied
from remeld._play.notes import SeatNotes
from remeld._play.vetoes import veto
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import failure, shown, whole
from remeld.errors import BotError, InputError, PluginError, SearchLimit

_GOALS: tuple[Literal["cards", "points"], ...] = ("cards", "points")
_VETO_BUDGET = 2_000_000
_Outcome = tuple[bool, int, bool]


def assumed(bot: object) -> Entrant:
    """The bot that is meant by `assume`. The core gives a thinking bot the least effort, unless one is named."""
    entrant = Entrant(bot)
    return Entrant(_core.assumed(entrant.name)) if entrant.is_built_in else entrant


class Adviser:
    """Appraises moves as if every seat had played, and will play on, as `assume`."""

    def __init__(self, goal: Goal, samples: int, seed: int, assume: object) -> None:
        if goal not in ("wins", "score"):
            raise InputError(f'the goal must be "wins" or "score", not {shown(goal)}')
        self._for_score, self._samples = goal == "score", whole(samples, "samples", 2, _core.MOST_SAMPLES)
        self._seed, entrant = whole(seed, "the seed", 0, MOST_SEED), assumed(assume)
        # Tidy plays take longer, and nobody sees those of a playout.
        self._entrant = Entrant(entrant.name, {"tidy": False}) if entrant.is_built_in else entrant
        self._name = entrant.name

    def appraise(
        self, turns: Sequence[tuple[View, Action | None]], worst: int | None = None
    ) -> list[tuple[int, list[Appraisal]]]:
        """Advice on one turn, or the `worst` of several with the move made in each. See `src/advice/schedule.rs`."""
        moves = [self._moves(view, made) for view, made in turns]
        schedule = Schedule(turns[0][0].rules, self._for_score, self._samples, list(map(len, moves)), worst)
        while batch := schedule.wanted():
            turn, places, *samples = batch
            schedule.record(self._outcomes(turns[turn][0], [moves[turn][place] for place in places], range(*samples)))

        def appraisal(turn: int, figures: "_core._Figures") -> Appraisal:
            win, score, behind = (Estimate(**one) for one in (figures["win"], figures["score"], figures["behind"]))
            return Appraisal(moves[turn][figures["place"]], win, score, behind, self._name)

        return [(turn, [appraisal(turn, one) for one in figures]) for turn, figures in schedule.found()]

    def _moves(self, view: View, made: Action | None) -> list[Action]:
        """The move that was `made`, and the others that are worth a look. No two lay the same cards."""
        usual = self._choice(self._entrant.fresh(self._seed), view)
        if not self._entrant.is_built_in:
            try:
                view.sample(self._seed).check(usual)
            except InputError as error:
                raise self._bot_error(f"made an illegal move, {shown(usual)}: {error}") from error
        if view._notes is None:
            return _core.moves_to_try(view, made, usual, self._for_score)
        listed, moves = view.actions, [*filter(None, [made]), tidied(view, usual)]
        # The core's bots are stuck where the only way not to play is one of the plugin's own actions.
        with suppress(InputError):
            own = _core.moves_to_try(view, made, usual, self._for_score)
            moves += (move for move in own if veto(view, move) is None)
        moves += (tidied(view, move) for move in (*_best_allowed(view, [*moves, *listed]), *listed))
        distinct: dict[object, Action] = {}
        for move in moves:
            distinct.setdefault(move.play.cards if move.play else move, move)
        return list(distinct.values())

    def _outcomes(self, view: View, moves: Sequence[Action], samples: range) -> list[_Outcome]:
        lineup = Lineup([self._entrant], view.rules)
        if lineup.natives and not view.rules._hooks.overrides("remeld_score_deal"):
            return _core.outcomes(view, lineup.natives[0], self._seed, moves, (samples.start, samples.stop))
        return [outcome for sample in samples for outcome in _played_out(self._sample(view, sample), moves, lineup)]

    def _sample(self, view: View, number: int) -> Game:
        """A game that fits the view, given what the bot would have laid."""
        guesser, seed = Guesser(view, self._seed, number), hash((self._seed, number)) & MOST_SEED
        bot, notes = self._entrant.fresh(seed), []
        if view._notes is not None:
            guessed = guessed_notes(view, view._notes, seed)
            notes = [SeatNotes(guessed.state, guessed.secrets.get(seat, {})) for seat in range(view.rules.players)]
        while theirs := guesser.question(notes):
            # A veto may leave a hand that has a play with no move at all.
            may_play = not view.rules.has_veto or any(action.play for action in theirs.actions)
            play = self._choice(bot, theirs).play if may_play else None
            guesser.answer(play.cards if play else None)
        return Game._sampled(view, guesser.deal(), seed)

    def _choice(self, bot: Bot, view: View) -> Action:
        try:
            move = bot.choose(view)
            return move if isinstance(move, Action) else Action(move)
        except (PluginError, SearchLimit):
            raise
        except (Exception, SystemExit) as error:
            raise self._bot_error(f"raised {failure(error)}") from error

    def _bot_error(self, what: str) -> BotError:
        return BotError(f"the assumed bot {self._name} {what}")


def _played_out(start: Game, moves: Sequence[Action], lineup: Lineup) -> Iterator[_Outcome]:
    seat = start.seat
    for move in moves:
        game = start.copy()
        game.apply(move)
        result = game.result or lineup.play_out(game)
        yield seat in result.winners, result.scores[seat], game.is_over


def _best_allowed(view: View, known: Sequence[Action]) -> list[Action]:
    """The best plays that any veto allows, which the core's moves may lack since it knows nothing of hooks."""
    if "play" not in view._kinds():
        return []
    try:
        return [Action(play) for goal in _GOALS if (play := view.position.best_play(goal, budget=_VETO_BUDGET))]
    except SearchLimit:
        # To list no play would say that there is none.
        if not any(move.play for move in known):
            raise
        return []
