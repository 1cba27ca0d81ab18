"""The moves that the server makes: for bots, and for people whose time is up."""

import asyncio
from contextlib import suppress
from copy import copy
from functools import partial

import remeld
from remeld._web.errors import server_error
from remeld._web.state import TableState, move_of
from remeld._web.stored import Move
from remeld._web.threads import in_thread


class Bots:
    """The bots of one deal, which keep their memory from move to move."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._bots: dict[int, remeld.Bot] = {}

    async def choose(self, name: str, match: remeld.Match) -> Move:
        """A bot that fails or takes too long makes the default move, and is replaced by a fresh one."""
        seat = match.seat
        try:
            async with asyncio.timeout(self._seconds):
                bot = self._bots.pop(seat, None) or await in_thread(partial(remeld.bot, name))
                move = await in_thread(partial(_bot_move, bot, match))
        except Exception as error:
            server_error(remeld.BotError(f"the bot {name} did not move: {error!r}"))
            return await in_thread(lambda: move_of(seat, match.default_action, "fault"))
        self._bots[seat] = bot
        return move


def _bot_move(bot: remeld.Bot, match: remeld.Match) -> Move:
    """The bot's move, arranged to disturb the table as little as possible."""
    view = match.view(match.seat)
    choice = bot.choose(view)
    action = choice if isinstance(choice, remeld.Action) else remeld.Action(choice)
    match.check(action)
    # A veto may refuse the tidy form, or the search for it may be too long. The bot's own form is legal.
    with suppress(remeld.IllegalMove, remeld.SearchLimit):
        if action.play is not None and (hint := view.position.hint(action.play)):
            match.check(hint.play)
            return move_of(view.seat, hint.play)
    return move_of(view.seat, action)


def after_time_up(state: TableState) -> TableState:
    """Makes the valid play that the person has laid out, or else the default move."""
    play = state.draft and _last_valid_play(state.draft)
    return state.after(move_of(state.match.seat, play or state.match.default_action, "time"))


def _last_valid_play(draft: remeld.Draft) -> remeld.Play | None:
    """Undoes unfinished changes until the table is valid. It never lays a card that the person has taken back."""
    earlier = copy(draft)
    while earlier.laid:
        if earlier.laid <= draft.laid and (play := _valid_play(copy(earlier))):
            return play
        if not earlier.can_undo:
            break
        earlier.undo()
    return None


def _valid_play(draft: remeld.Draft) -> remeld.Play | None:
    """A joker that could be several cards is taken as the first of them."""
    for number, pile in draft.piles.items():
        if pile.problem and pile.problem.choices:
            draft.declare(number, pile.problem.choices[0])
    return None if draft.problems else draft.play()
