"""A seeded deal of each variant, written out, so that any change in play shows as a diff.

`REMELD_UPDATE=1 pytest tests/compatibility/test_playthroughs.py` writes them all anew.
"""

import os

import pytest

import remeld
from helpers.support import DATA, VARIANTS
from remeld._variants.description import describe

PLAYERS, SEED = 3, 1
BOTS = ("greedy", "points", "random")


def rules_lines(rules):
    for heading, paragraphs in describe(rules):
        if not heading.startswith(("Options", "Differences")):
            yield from (f"## {heading}", *paragraphs, "")


def view_lines(view):
    yield f"seat {view.seat} at {view.phase!r}, stock {view.stock_size}, hands of {view.hand_sizes}"
    shown = {"table": view.table, "loose": view.loose, "hand": view.hand, "state": view.state}
    yield from (f"  {name}: {value}" for name, value in shown.items() if value)
    yield f"  may: {', '.join(dict.fromkeys(action.kind for action in view.actions))}"


def event_line(event):
    parts = (event.seat, event.kind, event.cards, event.to, event.detail)
    return "  > " + " ".join(str(part) for part in parts if part is not None)


def playthrough(variant):
    game = remeld.Game(variant, PLAYERS, SEED)
    yield from rules_lines(game.rules)
    yield f"## Seed {SEED}, played by {', '.join(BOTS)}"
    while not game.is_over:
        view = game.view(game.seat)
        game.apply(remeld.bot(BOTS[view.seat]).choose(view))
        yield from view_lines(view)
        yield from map(event_line, game.events(view.seat, since=view.moves + 1))
    yield from ("", "## The end", f"table: {game.view(0).table}")
    yield from (f"hand of seat {seat}: {hand}".strip() for seat, hand in enumerate(game.hands))
    result = game.result
    yield f"{result.end} after {result.turns} turns: scores {result.scores}, winners {result.winners}"


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seeded_deal_goes_as_written(variant):
    path, lines = DATA / "playthroughs" / f"{variant}.txt", list(playthrough(variant))
    if os.environ.get("REMELD_UPDATE"):
        path.write_bytes("".join(f"{line}\n" for line in lines).encode())
    assert lines == path.read_text(encoding="utf-8").splitlines()
