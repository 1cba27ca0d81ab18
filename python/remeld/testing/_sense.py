"""Checks that a variant which runs also makes sense as a game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from statistics import fmean

from remeld._core import Action
from remeld._play.game import Game
from remeld._play.own_actions import own_actions
from remeld._variants.rules import Rules
from remeld._veto_audit.report import VetoReport
from remeld.errors import IllegalMove
from remeld.plugin._turn import custom_actions
from remeld.testing._checked_deal import CheckedDeal, CheckFailed

# Enough that a sound variant fails none of these checks by luck.
_SAMPLE_DEALS = 30
_DEALS_WITH_NO_PLAY = 4
_MOST_TRIES = 500
_MOST_DEALS_FOR_AN_ACTION = 300
_NEARLY_ALL = 0.9
_FEWEST_DECIDED = 5
_BOTS = ("greedy", "random", "hoarder")


def _sample(tables: Sequence[Rules], seed: int, bots: Sequence[str] = _BOTS[:1]) -> Iterator[CheckedDeal]:
    """Played deals without end, under each of the rules in turn."""
    for deal in count():
        turn, place = divmod(deal, len(tables))
        checked = CheckedDeal(tables[place], seed, deal)
        checked.play([bots[turn % len(bots)]])
        yield checked


def _failure(deals: Sequence[CheckedDeal], reason: str) -> CheckFailed:
    return deals[0].failure("sense", len(deals[0].actions), reason)


def check_deals(tables: Sequence[Rules], seed: int, report: VetoReport | None) -> None:
    """Cards get laid, not every deal is blocked, and winning one pays. `report` is the veto's, if there is one."""
    coming, advice = _sample(tables, seed), f"\n{report}" if report and report.refused else ""
    # Such deals are long, so a few of them must do.
    deals = list(islice(coming, _DEALS_WITH_NO_PLAY))
    if report and not any(action.play for checked in deals for action in checked.actions):
        raise _failure(deals, f"remeld_veto refused every play in {len(deals)} deals{advice}")
    deals += islice(coming, _SAMPLE_DEALS - len(deals))
    blocked = [checked for checked in deals if (result := checked.games[-1].result) and result.end == "blocked"]
    if len(blocked) >= _NEARLY_ALL * len(deals):
        raise _failure(blocked, f"{len(blocked)} of {len(deals)} deals among greedy players ended blocked{advice}")
    _check_scores(deals)


def _check_scores(deals: Sequence[CheckedDeal]) -> None:
    """Winning a deal helps to win the match."""
    edges = [(checked, _edge(checked.games[-1])) for checked in deals]
    decided, worse = sum(edge != 0 for _, edge in edges), [checked for checked, edge in edges if edge < 0]
    if decided >= _FEWEST_DECIDED and len(worse) >= _NEARLY_ALL * decided:
        high_wins = deals[0].rules.match.high_wins
        theirs, best = ("lower", "highest") if high_wins else ("higher", "lowest")
        raise _failure(
            worse,
            f"remeld_score_deal gave the winners {theirs} scores than the losers in {len(worse)} of {decided} deals, "
            f"but the {best} total wins the match: state MatchRule(high_wins={not high_wins}), or negate the scores",
        )


def _edge(game: Game) -> float:
    """How much better the winners' mean score is than the losers'."""
    assert game.result is not None
    scores, winners = game.result.scores, game.result.winners
    losers = [seat for seat in game.rules.playing if seat not in winners]
    if not winners or not losers:
        return 0
    more = fmean(scores[seat] for seat in winners) - fmean(scores[seat] for seat in losers)
    return more if game.rules.match.high_wins else -more


def check_own_actions(tables: Sequence[Rules], seed: int) -> None:
    """Each of the plugin's actions can be taken, and then does something."""
    first = CheckedDeal(tables[0], seed, 0)
    performers = tables[0]._hooks.concerns("remeld_perform")
    unproved, taken = {kind for rules in tables for kind in custom_actions(rules.turn)}, Counter[str]()
    for kind in sorted(unproved):
        if all(concern.kinds is not None and kind not in concern.kinds for concern in performers):
            raise first.failure("sense", 0, f"nothing carries out the action {kind!r}: no remeld_perform is for it")
    deals = islice(_sample(tables, seed, _BOTS), _MOST_DEALS_FOR_AN_ACTION)
    while any(taken[kind] < _MOST_TRIES for kind in unproved) and (checked := next(deals, None)):
        for move, game in enumerate(checked.games[:-1], 1):
            with checked.reporting("actions", move):
                for action in own_actions(game.view(game.seat)):
                    if action.kind in unproved and (after := _after(game, action)):
                        taken[action.kind] += 1
                        unproved -= {action.kind} if _has_effect(game, after, action.kind) else set()
    for kind in sorted(unproved):
        if taken[kind]:
            reason = f"nothing carries out the action {kind!r}: remeld_perform changed nothing in {taken[kind]:,} tries"
        else:
            reason = (
                f"the action {kind!r} could never be taken in {_MOST_DEALS_FOR_AN_ACTION} deals: "
                "remeld_actions must list it while its step of the turn is open, and no veto may refuse it"
            )
        raise first.failure("sense", 0, reason)


def _after(game: Game, action: Action) -> Game | None:
    after = game.copy()
    try:
        after.apply(action)
    except IllegalMove:
        return None
    return after


def _has_effect(before: Game, after: Game, kind: str) -> bool:
    """Whether an action did more than a pass would. Leading to another phase is an effect too."""
    view = before.view(before.seat)
    phase = next(phase for phase in before.rules.turn.phases if phase.name == view.phase)
    leads_on = any(step.action == kind and step.to not in (None, phase.name) for step in phase.steps)
    announced = any(event.kind == "announced" for event in after.events(view.seat, after.move_count))
    return leads_on or announced or _lasting(before) != _lasting(after)


def _lasting(game: Game) -> object:
    views = [game.view(seat) for seat in range(game.rules.players)]
    shared = views[0].table, views[0].loose, views[0].retired, views[0].missed_turns, views[0].opened
    return game.hands, game.stock, game.is_over, shared, [view.state for view in views]
