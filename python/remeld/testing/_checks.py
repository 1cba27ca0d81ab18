"""The checks of a deal that has been played, and of a match."""

import ast
import inspect
import random
import textwrap
from typing import Any

from remeld._core import Action, CardSet, Deal
from remeld._play.game import Game
from remeld._play.vetoes import good_play, veto
from remeld._variants.hook_mistakes import HOOK_ARGUMENTS
from remeld._veto_audit.sample_deals import always_offers_play
from remeld.plugin._hooks import MOVE_HOOKS
from remeld.testing._checked_deal import CheckedDeal, CheckFailed, Snapshot, named

MOST_ACTIONS_TRIED = 24


def check_returns(checked: CheckedDeal) -> None:
    """A hook that forgets its `return` gives None, and so its base answers and nothing else shows."""
    for hook in HOOK_ARGUMENTS:
        if hook not in (*MOVE_HOOKS, "remeld_after_deal") and not all(
            map(_can_answer, checked.rules._hooks.functions(hook))
        ):
            raise checked.failure("setup", 0, f"{hook} returns nothing, so it has no effect: it needs a return")


def _can_answer(function: Any) -> bool:
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):
        return True
    # Code that was run from a string can be given the lines of some other file.
    if not any(isinstance(node, ast.FunctionDef) and node.name == function.__name__ for node in tree.body):
        return True
    return any(isinstance(node, ast.Return | ast.Yield | ast.YieldFrom) for node in ast.walk(tree))


def check_cards(checked: CheckedDeal) -> None:
    """Each card is in one place, and a hand changes only as its owner's events say."""
    deck, held = checked.rules.cards, list(Deal(checked.rules, checked.seed, checked.deal).hands)
    for move, game in enumerate(checked.games):
        view = game.view(0)
        found = sum(game.hands, view.table.cards + view.loose + view.retired + game.stock)
        if found != deck:
            raise checked.failure("cards", move, f"lost: {deck - found or 'none'}; extra: {found - deck or 'none'}")
        for seat, hand in enumerate(game.hands):
            held[seat] = _after_events(held[seat], game, seat, move)
            if held[seat] != hand:
                raise checked.failure("cards", move, f"seat {seat} holds {hand}, but its events leave it {held[seat]}")


def _after_events(hand: CardSet, game: Game, seat: int, move: int) -> CardSet:
    for event in game.events(seat, move):
        if event.seat == seat and event.kind in ("played", "gave", "retired"):
            hand -= event.cards or ""
        if (event.kind, seat) in (("drew", event.seat), ("recovered", event.seat), ("gave", event.to)):
            hand += event.cards or ""
    return hand


def check_replays(checked: CheckedDeal) -> None:
    """The first replay also notes what the hooks offer, and the second compares that too."""
    checked.snapshots = [Snapshot.of(game, with_offer=False) for game in checked.games]
    for _ in range(2):
        replay(checked, "when the deal is played again, ")


def replay(checked: CheckedDeal, doing: str) -> None:
    with checked.reporting("replays", 0, doing, exact=True):
        game = checked.fresh()
    checked.follow(game, "replays", doing)


def check_copies(checked: CheckedDeal) -> None:
    """The last copy goes on first, so that anything a plugin keeps outside the game is out of step."""
    for move in reversed(range(len(checked.actions))):
        copy = checked.games[move].copy()
        checked.follow(copy, "copies", "in a copy that was made earlier, ", since=move, until=move + 1)


def check_actions(checked: CheckedDeal, chance: random.Random) -> None:
    for move, game in enumerate(checked.games[:-1], 1):
        with checked.reporting("actions", move):
            view = game.view(game.seat)
            offered = list(view.actions)
            if view.may_forfeit and veto(view, Action("forfeit")) is None:
                offered.append(Action("forfeit"))
            missed = _missed_play(game) if all(action.play is None for action in offered) else None
        if missed is not None:
            raise checked.failure(
                "actions", move, f"remeld_find_play finds no play, but the veto allows {named(missed)}"
            )
        for action in chance.sample(offered, min(len(offered), MOST_ACTIONS_TRIED)):
            with checked.reporting("actions", move, f"seat {view.seat} is offered {named(action)}, but "):
                game.check(action)


def _missed_play(game: Game) -> Action | None:
    view = game.view(game.seat)
    if not game.rules._hooks.finds_plays:
        return None
    play = good_play(view.position) if always_offers_play(view) else None
    return None if play is None or veto(view, Action(play)) is not None else Action(play)


def check_saves(checked: CheckedDeal, chance: random.Random) -> None:
    """A save of the whole deal opens, and one made part of the way through goes on as the original did."""
    last = len(checked.actions)
    for move in (chance.randint(0, last), last):
        try:
            _reload(checked, move)
        except CheckFailed:
            # The first save that goes wrong names the move at fault.
            for earlier in range(move):
                _reload(checked, earlier, until=earlier)
            raise


def _reload(checked: CheckedDeal, move: int, until: int | None = None) -> None:
    doing = f"in the game saved after move {move} and loaded, "
    with checked.reporting("saves", move, doing, exact=True):
        loaded = Game.from_json(checked.games[move].to_json())
    checked.follow(loaded, "saves", doing, since=move, until=until)
