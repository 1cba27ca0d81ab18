"""A variant and bots that hang and fail, for the server to survive."""

import sys
import time
from pathlib import Path

from remeld import Action
from remeld.plugin import Option, Phase, Turn, Variant, custom, draw, hookimpl, play


@hookimpl
def remeld_variant():
    return Variant("troublesome", base="machiavelli")


@hookimpl
def remeld_options():
    yield Option("gate", "", "A folder. Whatever stalls writes `waiting` in it, and goes on once it holds `open`.")


@hookimpl
def remeld_turn():
    return Turn([Phase("turn", [play(), custom("stall"), custom("crash"), custom("exit"), draw()])])


@hookimpl
def remeld_actions():
    return [Action("stall"), Action("crash"), Action("exit")]


@hookimpl
def remeld_perform(action, changes, options):
    if action.kind == "crash":
        raise ValueError(f"seat 1 holds {changes.hand(1)}")
    if action.kind == "exit":
        sys.exit(1)
    stall(options)


@hookimpl
def remeld_veto(view, action):
    """Stands in for a hard position: whatever looks for a play stalls."""
    if action.play and view.rules.options["gate"]:
        stall(view.rules.options)


def stall(options):
    gate = Path(options["gate"])
    (gate / "waiting").touch()
    while not (gate / "open").exists():
        time.sleep(0.01)


def sleeper(view):
    stall(view.rules.options)
    return "draw"


@hookimpl
def remeld_bots():
    return {"sleeper": sleeper, "cheat": lambda view: "knock"}
