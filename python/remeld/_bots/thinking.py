"""The master in a variant with hooks. The core says what to play out, and the hooks say what comes of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from remeld._bots.built_in import BuiltInBot
from remeld._bots.one_move_ahead import lacks_advice
from remeld._bots.playouts import played_out, wins_at_once
from remeld._core import Action, Comparison, NativeBot, View, sensible_moves, shortlist, worth
from remeld._play.game import Game
from remeld._play.notes import allowed_actions
from remeld._play.vetoes import veto
from remeld._variants.hook_caller import Caller
from remeld._variants.rules import Rules
from remeld.errors import RemeldError
from remeld.plugin._results import Result

# Holding back and laying are compared on at most this many fresh deals, or for this many turns through hooks.
TRIAL_DEALS = 64
TRIAL_TURNS = 5000
# A move that ends the deal is taken as sure to win if it does so on this many samples.
SAMPLES_OF_A_SURE_WIN = 3
# The heuristic knows nothing of the hooks, so playouts get more of the work.
MORE_EFFORT = 2
# A bot takes about as long as this many turns to try one of a plugin's actions.
TURNS_AN_ACTION = 3
GREEDY = BuiltInBot("greedy", {})


class _Habit(BuiltInBot):
    """How the core supposes that an opponent plays."""

    def __init__(self, native: NativeBot) -> None:
        self.name, self.native = "habit", native


class _Plan(NamedTuple):
    """What trial deals have shown of a variant."""

    bot: BuiltInBot
    """How the master plays unless it sees better: by its heuristic, or as `greedy` where holding back gains nothing."""
    has_usual_goal: bool
    """Whether the lowest hand won every time, so that the hooks seem to leave the goal alone."""


@lru_cache(maxsize=256)
def _plan_for(hooks: Caller, rules: Rules, goal: str) -> _Plan:
    holder, lead, squares = BuiltInBot("master", {"effort": 1, "goal": goal, "tidy": False}), 0.0, 0.0
    results: list[Result] = []
    with suppress(RemeldError):
        for number in range(TRIAL_DEALS):
            seat, start = rules.playing[number % len(rules.playing)], Game(rules, seed=0, deal=number)
            bots = [holder if other == seat else GREEDY for other in range(rules.players)]
            results += played_out(start.copy(), bots, seat), played_out(start, [GREEDY] * rules.players)
            gain = _worth(rules, results[-2], seat, goal) - _worth(rules, results[-1], seat, goal)
            lead, squares = lead + gain, squares + gain**2
            if lead**2 > 9 * squares or (rules._has_move_hooks and sum(one.turns for one in results) > TRIAL_TURNS):
                break
    has_usual_goal = bool(results) and all(_lowest_hand_won(rules, result) for result in results)
    has_usual_goal &= goal == "wins" or not hooks.overrides("remeld_score_deal")
    # Holding back is known to serve the usual goal. For any other it has to prove itself, by a standard error.
    return _Plan(holder if lead > (-2 if has_usual_goal else 1) * (squares + 0.5) ** 0.5 else GREEDY, has_usual_goal)


def _lowest_hand_won(rules: Rules, result: Result) -> bool:
    points = {seat: rules.points(result.hands[seat]) for seat in rules.playing}
    lowest = {seat for seat in rules.playing if points[seat] == min(points.values())}
    return bool(result.winners) and all(lowest & {*rules.match.team_of(winner)} for winner in result.winners)


def _worth(rules: Rules, result: Result, seat: int, goal: str) -> float:
    return worth(rules, result.scores, result.winners, seat, goal == "score")


def think(view: View, effort: int, goal: str, seed: int) -> Action:
    """The plan's move, unless playouts show a better one."""
    plan = _plan_for(view.rules._hooks, view.rules, goal)
    try:
        usual = None if plan.bot is GREEDY else shortlist(view, effort, goal == "score", seed)[0]
    except RemeldError:
        # A phase may offer nothing but a plugin's own actions. Any other fault is met again below.
        usual = None
    usual = plan.bot.with_hooks(view, usual) if view._notes else usual or plan.bot.native.choose(view)
    # A hook may refuse a sampled deal, whose secrets are only guessed.
    with suppress(RemeldError):
        if len(moves := _moves(view, usual, goal)) > 1:
            return (goal == "wins" and _sure_win(view, moves, seed)) or _best(view, moves, plan, effort, goal, seed)
    return usual


def _moves(view: View, usual: Action, goal: str) -> list[Action]:
    """`usual`, and the other moves that the hooks allow or add. No two lay the same cards."""
    moves = [usual]
    with suppress(RemeldError):
        moves += [move for move in sensible_moves(view, goal == "score") if veto(view, move) is None]
    distinct: dict[object, Action] = {}
    for move in (*moves, *(allowed_actions(view) if view._notes else ())):
        distinct.setdefault(move.play.cards if move.play else move, move)
    return list(distinct.values())


def _sure_win(view: View, moves: Sequence[Action], seed: int) -> Action | None:
    """A move that wins at once. A knock does so only if the other hands are high enough."""
    for sample in range(SAMPLES_OF_A_SURE_WIN):
        game = view.sample(seed ^ sample)
        if not (moves := [move for move in moves if move.kind != "knock" and wins_at_once(game, move)]):
            return None
    return moves[0]


def _needs_playouts(view: View, moves: Sequence[Action], plan: _Plan, effort: int) -> bool:
    if plan.bot is GREEDY or (any(move.is_custom for move in moves) and lacks_advice(view.rules._hooks)):
        return True
    # The core's search of an endgame for two sees more than playouts would.
    is_searched = plan.has_usual_goal and view.stock_size == 0 and len(view.rules.playing) == 2
    return not is_searched and Comparison.is_affordable(view, effort, len(moves), moves[0].kind == "draw")


def _best(view: View, moves: Sequence[Action], plan: _Plan, effort: int, goal: str, seed: int) -> Action:
    if not _needs_playouts(view, moves, plan, effort):
        return moves[0]
    holder = None if plan.bot is GREEDY else view.seat
    is_holding, own = holder is not None and moves[0].kind == "draw", sum(move.is_custom for move in moves)
    comparison, sample = Comparison(view, effort * MORE_EFFORT, len(moves), is_holding, seed), 0
    while playout := comparison.next():
        number, deal, habits = playout
        # Each sample starts with the usual move, and all its moves meet the same chance.
        sample += number == 0
        game = Game._sampled(view, deal, seed ^ sample)
        game.apply(moves[number])
        bots = [plan.bot if seat == view.seat else _Habit(habit) for seat, habit in enumerate(habits)]
        result = played_out(game, bots, holder)
        turns = max(result.turns - view.turns, 0) * (1 + own * TURNS_AN_ACTION)
        comparison.report(_worth(view.rules, result, view.seat, goal), turns)
    return moves[comparison.best()]
