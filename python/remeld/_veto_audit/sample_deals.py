"""Whether bots or masks miss so many legal plays in real deals that their results would mislead.

Brute force cannot cope with a full table. So each turn is searched a meld at a time, with the rest left as they lie.
A play that is found so has passed the judge and the veto, which makes each miss certain.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Literal

from remeld._bots.lineup import Lineup
from remeld._core import Action, CardSet, Meld, Play, Position, Table, View, arrangements
from remeld._play.game import Game
from remeld._play.reach import VetoedPlays
from remeld._play.vetoes import good_play, ignoring_veto, veto
from remeld._support.messages import shown
from remeld._variants.rules import Rules
from remeld._veto_audit.report import audit_veto, laid_by_bots
from remeld.errors import IllegalMove, InputError, RemeldError, SearchLimit

Chooser = Literal["bots", "masks"]
MOST_MISSED = 0.02
"""The share of turns with a legal play in which one may be missed."""
_TURNS, _MOST_DEALS, _MOST_MOVES = 150, 20, 1500
_SETS_TRIED, _ARRANGEMENTS_TRIED, _MASKS_TRIED = 8, 4, 3
_SMALL_HANDS = 100


def check_missed_plays(rules: Rules, chooser: Chooser, allow: bool) -> str | None:
    """Refuses rules under which `chooser` measurably misses plays or, with `allow`, says that it does."""
    if not isinstance(allow, bool):
        raise InputError(f"allow_missed_plays must be True or False, not {shown(allow)}")
    # Rules that are equal as data may have different vetoes, so the hooks are a part of the cache's key.
    if not rules.has_veto or (found := _missed_plays(rules, rules._hooks, chooser)) is None:
        return None
    if allow:
        return found[0]
    flag = "allow_missed_plays=True" + (" (--allow-missed-plays)" if chooser == "bots" else "")
    raise InputError(f"{found[0]} {_remedy(rules, found[1])} To go on anyway, give {flag}.")


@lru_cache(maxsize=64)
def _missed_plays(rules: Rules, hooks: object, chooser: Chooser) -> tuple[str, list[Meld]] | None:
    """The finding in words, and the melds that were met."""
    turns, missed, melds = 0, 0, dict[Meld, None]()
    for view in _turns(rules):
        melds |= dict.fromkeys(view.table)
        with suppress(SearchLimit):
            if (is_missed := _bots_miss(view) if chooser == "bots" else _masks_miss(view)) is not None:
                turns, missed = turns + 1, missed + is_missed
        # Further turns could not change the answer.
        if turns == _TURNS or missed > 3 * MOST_MISSED * _TURNS:
            break
    if missed < 2 or missed <= MOST_MISSED * turns:
        return None
    count = f"they missed one in {missed} of {turns} sample turns that had any"
    return f"{rules.variant} has a veto that hides legal plays from the {chooser}: {count}.", list(melds)


def _turns(rules: Rules) -> Iterator[View]:
    """Those in which the mover may play. The seed is fixed, so that every study of these rules gets one answer."""
    lineup, moves = Lineup("greedy", rules), 0
    for deal in range(_MOST_DEALS):
        # The study itself meets any fault of the plugin, and says where.
        with suppress(RemeldError):
            game = Game(rules, seed=0, deal=deal)
            while not game.is_over and (moves := moves + 1) <= _MOST_MOVES:
                if always_offers_play(view := game.view(game.seat)) or "play" in view._kinds():
                    yield view
                lineup.move(game, lineup.seated(game, game.seat))


def always_offers_play(view: View) -> bool:
    """Whether the phase has a play with no condition. The view leaves it out if the plugin's finder finds none."""
    steps = next(phase.steps for phase in view.rules.turn.phases if phase.name == view.phase)
    return any(step.action == "play" and not step.when for step in steps)


def _bots_miss(view: View) -> bool | None:
    """None if no legal play is known. A plugin's finder may choose a smaller play, but must find one."""
    if (best := good_play(view.position)) is None:
        return None
    if not (laid := laid_by_bots(view)):
        return True if next(_local_plays(view, 0), None) else None
    if len(laid) >= len(best.cards) or view.rules._hooks.finds_plays:
        return False
    return next(_local_plays(view, len(laid)), None) is not None


def _masks_miss(view: View) -> bool | None:
    if not (plays := list(islice(_local_plays(view, 0), _MASKS_TRIED))):
        return None
    return "play" not in view._kinds() or not all(_can_be_chosen(view, play.cards) for play in plays)


def _can_be_chosen(view: View, cards: CardSet) -> bool:
    masks, chosen = VetoedPlays(view), CardSet()
    for card in cards:
        if card not in masks.following(chosen, [card]):
            return False
        chosen += card
    return masks.lay(cards) is not None


def _local_plays(view: View, beyond: int) -> Iterator[Play]:
    """Legal plays of more than `beyond` cards, each of another set, that change at most one meld of the table."""
    whole, melds, found = view.position._without_veto(), list(view.table), set[CardSet]()
    for place in (*range(len(melds)), len(melds)):
        rest = melds[:place] + melds[place + 1 :]
        part = Position(view.rules, melds[place : place + 1], whole.hand, whole.loose, whole.opened)._without_veto()
        for play in islice(_larger_plays(part, beyond), _SETS_TRIED):
            tables: Iterator[Table] = ignoring_veto(arrangements, view.rules, play.table.cards)
            for table in islice(tables, _ARRANGEMENTS_TRIED):
                with suppress(IllegalMove):
                    legal = whole.check([*rest, *table], play.loose)
                    if legal.cards not in found and veto(view, Action(legal)) is None:
                        found.add(legal.cards)
                        yield legal


def _larger_plays(position: Position, beyond: int) -> Iterator[Play]:
    if (best := good_play(position)) is not None and len(best.cards) > beyond:
        yield best
        yield from position.plays(fewest=beyond + 1)


def _remedy(rules: Rules, melds: list[Meld]) -> str:
    report = audit_veto(rules, melds, _SMALL_HANDS, seed=0)
    finder = "mend its remeld_find_play" if rules._hooks.finds_plays else "give it a remeld_find_play"
    if not report.settings:
        return f"No option says the same, so {finder}."
    same = "says nearly the same" if report.differences else "says the same"
    return f"Replace it with {' and '.join(report.settings)}, which {same} and is searched exactly, or {finder}."
