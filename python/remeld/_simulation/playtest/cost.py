"""How long games will take, judged from a few of them.

The unit is about a second of one core. It is worked out from counts of moves and of the search's steps, and never
from a clock, so that a playtest has the same size on every machine.
"""

from collections.abc import Sequence
from typing import NamedTuple

from remeld._bots.lineup import Lineup
from remeld._core import search_work
from remeld._play.game import Game
from remeld._play.match import Match
from remeld._variants.rules import Rules

# Fitted to the times of the built-in variants and bots, which they give to within a factor of about two.
_SEARCH, _STEP, _STEP_OF_GENERAL_SEARCH = 1.5e-6, 4e-7, 9e-7
_NATIVE_MOVE, _PYTHON_MOVE, _DEAL = 1e-6, 3e-5, 6e-5
# A bot that looks ahead calls the hooks between its searches, and those calls are not counted.
_SLOWDOWN_BY_HOOKS = 3


class Cost(NamedTuple):
    """What a game would cost in a study, and what it cost to play it here as a trial."""

    in_study: float
    here: float


def cost_of(
    rules: Rules, bots: Sequence[str], number: int, limit: float, *, is_match: bool, is_measured: bool
) -> Cost | None:
    """Plays deal or match `number`, and gives up once it has cost more than `limit`.

    The seed is fixed, so that a playtest has the same size for every seed.
    """
    game = Match(rules, seed=0, match=number) if is_match else Game(rules, seed=0, deal=number)
    lineup, start, moves, deals, searching = Lineup(bots, rules), search_work(), 0, 0, 0.0
    per_move = _PYTHON_MOVE if is_measured or rules._has_move_hooks else _NATIVE_MOVE
    while not game.is_over:
        deal = game.game if isinstance(game, Match) else game
        lineup.move(deal, lineup.seated(deal, deal.seat))
        moves, deals = moves + 1, deals + deal.is_over
        searching = _searching(rules, start)
        if searching + moves * per_move > limit:
            return None
    return Cost(searching + moves * per_move + max(deals, 1) * _DEAL, searching + (moves + 1) * _PYTHON_MOVE)


def slowdown(rules: Rules, lineups: Sequence[Sequence[str]]) -> float:
    """The ladder's bots try many searches that leave melds whole. Setting those up is slow, and is not counted."""
    if not all(any(bot.startswith("ladder") for bot in bots) for bots in lineups):
        return 1
    return 4 if _needs_general_search(rules) else 2


def _needs_general_search(rules: Rules) -> bool:
    return bool(rules.wilds or rules.meld_kinds or rules.melds.repeat_suits or rules.melds.wild_ranks)


def _searching(rules: Rules, start: tuple[int, int]) -> float:
    """The cost of this thread's searches since `start`."""
    searches, steps = (now - then for now, then in zip(search_work(), start, strict=True))
    cost = searches * _SEARCH + steps * (_STEP_OF_GENERAL_SEARCH if _needs_general_search(rules) else _STEP)
    return cost * (_SLOWDOWN_BY_HOOKS if rules._has_move_hooks else 1)
