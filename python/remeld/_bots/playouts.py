"""Playing a deal out through whatever hooks its variant has. No bot looks further ahead than it does in the core."""

from collections.abc import Sequence

from remeld._bots.built_in import BuiltInBot
from remeld._bots.pauses import PausingBots
from remeld._core import Action, worth
from remeld._play.game import Game
from remeld._play.scoring import ending_of, score_deal
from remeld._play.vetoes import allowed_play
from remeld.plugin._results import Result


def played_out(game: Game, bots: Sequence[BuiltInBot], holder: int | None = None) -> Result:
    """The result of `game`, which is used up.

    The bot in the seat `holder` waits to go out, so it is also shown any play with which a hook would let it win.
    """
    rules = game.rules
    while holder is not None and rules._hooks.hears_events and not game.is_over:
        view = game.view(game.seat)
        play = allowed_play(view) if game.seat == holder and "play" in view._kinds() else None
        game.apply(play if play and wins_at_once(game, Action(play)) else bots[game.seat].with_hooks(view, None))
    if rules._has_move_hooks and not game.is_over:
        PausingBots(bots).finish(game)
    if game.result is not None:
        return game.result
    outcome = game._core.play_out([bot.native for bot in bots])
    assert outcome is not None
    return score_deal(ending_of(rules, outcome))


def wins_at_once(game: Game, move: Action) -> bool:
    """Whether `move` ends the deal with its player's side as the only winner."""
    after = game.copy()
    after.apply(move)
    result = after.result
    return result is not None and worth(game.rules, result.scores, result.winners, game.seat, for_score=False) == 1
