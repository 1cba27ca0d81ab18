"""The master in a variant with hooks. The core says what to play out, and the hooks say what comes of it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from remeld._bots.built_in import BuiltInBot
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
# Trying this many of a plugin's actions takes about as long as a turn.
ACTIONS_A_TURN = 4
GREEDY = BuiltInBot("greedy", {})


class _Habit(BuiltInBot):
    """How the core supposes that an opponent plays."""

    def __init__(self, native: NativeBot) -> None:
        self.name, self.native = "habit", native


@lru_cache(maxsize=256)
def _plan_for(hooks: Caller, rules: Rules, goal: str) -> BuiltInBot:
    """How the master plays unless it sees better: by its heuristic, or as `greedy` where holding back gains nothing."""
    holder, lead, squares, turns = BuiltInBot("master", {"effort": 1, "goal": goal, "tidy": False}), 0.0, 0.0, 0
    with suppress(RemeldError):
        for number in range(TRIAL_DEALS):
            seat, start = rules.playing[number % len(rules.playing)], Game(rules, seed=0, deal=number)
            held = played_out(
                start.copy(), [holder if other == seat else GREEDY for other in range(rules.players)], seat
            )
            laid = played_out(start, [GREEDY] * rules.players)
            gain = _worth(rules, held, seat, goal) - _worth(rules, laid, seat, goal)
            lead, squares, turns = lead + gain, squares + gain**2, turns + held.turns + laid.turns
            if lead**2 > 9 * squares or (rules._has_move_hooks and turns > TRIAL_TURNS):
                break
    # Holding back is known to serve the usual goal. For any other it has to prove itself.
    has_own_goal = hooks.overrides("remeld_score_deal") or hooks.hears_events
    return holder if lead > (1 if has_own_goal else -2) * squares**0.5 else GREEDY


def _worth(rules: Rules, result: Result, seat: int, goal: str) -> float:
    return worth(rules, result.scores, result.winners, seat, goal == "score")


def think(view: View, effort: int, goal: str, seed: int) -> Action:
    """The plan's move, unless playouts show a better one."""
    plan = _plan_for(view.rules._hooks, view.rules, goal)
    try:
        usual = None if plan is GREEDY else shortlist(view, effort, goal == "score", seed)[0]
    except RemeldError:
        # A phase may offer nothing but a plugin's own actions. Any other fault is met again below.
        usual = None
    usual = plan.with_hooks(view, usual) if view._notes else usual or plan.native.choose(view)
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


def _best(view: View, moves: Sequence[Action], plan: BuiltInBot, effort: int, goal: str, seed: int) -> Action:
    own, is_holding = sum(move.is_custom for move in moves), plan is not GREEDY and moves[0].kind == "draw"
    # The heuristic knows little where holding back fails, or where a plugin gives no advice on its own actions.
    is_unsure = plan is GREEDY or (own and not view.rules._hooks.has("remeld_advise"))
    if not is_unsure and not Comparison.is_affordable(view, effort, len(moves), is_holding):
        return moves[0]
    comparison, sample = Comparison(view, effort * MORE_EFFORT, len(moves), is_holding, seed), 0
    while playout := comparison.next():
        number, deal, habits = playout
        # Each sample starts with the usual move, and all its moves meet the same chance.
        sample += number == 0
        bots = [plan if seat == view.seat else _Habit(habit) for seat, habit in enumerate(habits)]
        game = Game._sampled(view, deal, seed ^ sample)
        game.apply(moves[number])
        result = played_out(game, bots, None if plan is GREEDY else view.seat)
        turns = max(result.turns - view.turns, 0) * (1 + own // ACTIONS_A_TURN)
        comparison.report(_worth(view.rules, result, view.seat, goal), turns)
    return moves[comparison.best()]
