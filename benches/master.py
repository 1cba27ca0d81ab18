"""The master's strength: `python benches/master.py [TABLE [SHUFFLES [VARIANT ...]]]`.

It prints the tables of docs/bots.md: `duels`, `fields`, `effort` and `goals`, by default all.
Each shuffle is played once with the bot in each seat. The seed is one on which nothing was fitted or tuned.
"""

import runpy
import sys
import time
from pathlib import Path

import remeld

SEED = 2026
HERE = Path(__file__).parent
OURS = runpy.run_path(str(HERE / "rivals.py"))["RIVALS"]
RIVALS = ("greedy", "club", "ladder:level=8", "hoarder", "fair-hoarder", "expert")
WRITTEN_TO_BEAT_IT = ("staller", "lurker", "turncoat")
EFFORTS = (1, 10, 100)


def measured(variant, bot, others, shuffles):
    """The bot's share of wins, and the deals a second on one core."""
    players, start = len(others) + 1, time.process_time()
    bots, deals = [bot, *(OURS.get(other, other) for other in others)], shuffles * players
    summary = remeld.simulate(variant, players, bots=bots, deals=deals, seed=SEED, rotate=True, threads=1)
    share, rate = summary.by_bot[bot].win_share, deals / (time.process_time() - start)
    return f"{100 * share.mean:.0f} ({100 * share.low:.0f}-{100 * share.high:.0f})", f"{rate:.0f}"


def duels(shuffles=30, variants=("rummikub", "machiavelli")):
    yield "Against", *variants
    for rival in (*RIVALS, *WRITTEN_TO_BEAT_IT):
        yield f"`{rival}`", *(measured(variant, "master", [rival], shuffles)[0] for variant in variants)


def fields(shuffles=50, variants=("rummikub", "machiavelli", "carousel", "shanghai", "manipulation")):
    yield "Variant", "`expert`", "`master`", "Deals a second"
    for variant in variants:
        expert, master = (measured(variant, bot, ["greedy"] * 3, shuffles) for bot in ("expert", "master"))
        yield variant, expert[0], *master


def effort(shuffles=60, variants=("rummikub", "machiavelli")):
    yield "Variant", *(f"`effort={level}`" for level in EFFORTS)
    for variant in variants:
        bots = (f"master:effort={level}" for level in EFFORTS)
        yield variant, *(measured(variant, bot, ["blocker"], shuffles)[0] for bot in bots)


def goals(shuffles=25, variants=("race", "slam")):
    yield "Goal", "`expert`", "`master`"
    for variant in variants:
        remeld.register(HERE / "goals" / f"{variant}.py")
        yield variant, *(measured(variant, bot, ["greedy"] * 3, shuffles)[0] for bot in ("expert", "master"))


def main(name=None, shuffles=None, *variants):
    tables = {table.__name__: table for table in (duels, fields, effort, goals)}
    sizes = ({"shuffles": int(shuffles)} if shuffles else {}) | ({"variants": variants} if variants else {})
    for table in [tables[name]] if name else tables.values():
        for place, row in enumerate(table(**sizes)):
            print(f"| {' | '.join(row)} |" + ("" if place else f"\n{'|---' * len(row)}|"), flush=True)
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
