"""The endings and actions that a variant provides for, and a measure of which actions a deal has."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from types import ModuleType
from typing import Any

from remeld._play.game import Game
from remeld._simulation.statistics.totals import MOST_DEALS_APART
from remeld._variants.registry import registry
from remeld._variants.rules import Rules
from remeld.errors import PluginError, RulesError
from remeld.plugin import Turn

CUT_SHORT = "cut_short"


class Census:
    """A measure of whether a deal had each kind of action, and of whether it ended before some player had moved."""

    def __init__(self, rules: Rules) -> None:
        # An action's own name may not be one that a column can have.
        self.columns = {kind: f"action_{number}" for number, kind in enumerate(_actions(rules))}

    def __call__(self, game: Game) -> dict[str, bool]:
        moves = game.moves
        kinds, seats = {action.kind for _, action in moves}, {seat for seat, _ in moves}
        taken = {column: kind in kinds for kind, column in self.columns.items()}
        return {CUT_SHORT: not seats.issuperset(game.rules.playing), **taken}


def _actions(rules: Rules) -> list[str]:
    """The kinds of action that the turn allows, except `forfeit`, which no bot takes."""
    kinds = (step.action for turn in _turns(rules) for phase in turn.phases for step in phase.steps)
    return [kind for kind in dict.fromkeys(kinds) if kind != "forfeit"]


def expected_endings(rules: Rules) -> list[str]:
    """Those that the designer means to happen, which a blocked deal is not."""
    knocks = "knock" in _actions(rules)
    runs_out = any(turn.last_round or turn.ends_with_stock for turn in _turns(rules))
    own = (reason for plugin in registry().lineage(rules.variant) for reason in _reasons(plugin.namespace))
    return list(dict.fromkeys(["out", *["knock"] * knocks, *["stock"] * runs_out, *own]))


def _turns(rules: Rules) -> Iterator[Turn]:
    yield rules.turn
    if rules._changes_by_deal:
        with suppress(RulesError, PluginError):
            for deal in range(1, min(rules.match.deals or rules.players, MOST_DEALS_APART)):
                yield rules.for_deal(deal).turn


def _reasons(namespace: object) -> Iterator[str]:
    """A plugin does not declare its endings, so they are read from its calls, such as `changes.end("race")`."""
    code: Any = namespace if isinstance(namespace, ModuleType) else type(namespace)
    with suppress(OSError, TypeError, SyntaxError):
        for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(code)))):
            match node:
                case ast.Call(ast.Attribute(ast.Name("changes"), "end"), [ast.Constant(str(reason)), *_]):
                    yield reason
