"""Built-in bots playing in Rust, with a pause wherever a variant's hook has to be called."""

from collections.abc import Sequence
from functools import lru_cache

from remeld._bots.built_in import BuiltInBot
from remeld._bots.one_move_ahead import lacks_advice
from remeld._core import Pauses
from remeld._play.game import Game
from remeld._play.hooked_move import HookedMove
from remeld._variants.hook_caller import Caller


class PausingBots:
    """A built-in bot for each seat."""

    def __init__(self, bots: Sequence[BuiltInBot]) -> None:
        self._bots, self._natives = bots, [bot.native for bot in bots]
        self._has_random_bot = any(bot.name == "random" for bot in bots)

    def finish(self, game: Game) -> None:
        """Takes `game` to its end, with no history. If that fails, the game is as it was."""
        rules, series, deal, notes = game.rules, game._series, game._core, game._frame.notes
        assert notes is not None
        pauses, allowed = _pauses_for(rules._hooks, self._has_random_bot), None
        while not deal.is_over:
            (deal, choice, mover), allowed = deal.run_on(self._natives, pauses, allowed), None
            if mover is not None:
                deal, notes = HookedMove(rules, deal, notes, series).follow(mover)
            elif choice is not None or not deal.is_over:
                seat = deal.seat
                action = self._bots[seat].with_hooks(notes.view(deal, seat), choice)
                if action is choice:
                    allowed = choice
                else:
                    deal, notes = HookedMove(rules, deal, notes, series).apply(action)
        game._skip_to(deal, notes)


@lru_cache(maxsize=256)
def _pauses_for(hooks: Caller, has_random_bot: bool) -> Pauses:
    """Where there is advice, only `random` lists a plugin's actions. `remeld_find_play` is asked after every move."""
    asked = ("remeld_veto", "remeld_advise", *["remeld_actions"] * (has_random_bot or lacks_advice(hooks)))
    moves = [concern for hook in asked for concern in hooks.concerns(hook)]
    events = [concern.kinds for concern in hooks.concerns("remeld_on_event")]
    if hooks.finds_plays or None in events:
        return Pauses(moves, None, hooks.has("remeld_veto"))
    return Pauses(moves, [kind for kinds in events for kind in kinds or ()], hooks.has("remeld_veto"))
