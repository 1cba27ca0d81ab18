"""The strength of the ladder: `python benches/ladder.py [TABLE [SHUFFLES [VARIANT ...]]]`.

It prints the table `steps` of docs/bots.md.
Each shuffle is played once with the bot in each seat. The seed is one on which nothing was fitted or tuned.
"""

import sys
import time
from itertools import pairwise

import remeld

SEED = 2026
RUNGS = ("random", "beginner", "casual", "club", "master")


def measured(variant, bots, shuffles):
    """The first bot's share of wins, and for how many deals it thinks in a second of one core."""
    player, seconds = remeld.bot(bots[0]), []

    def timed(view):
        start = time.process_time()
        move = player.choose(view)
        seconds.append(time.process_time() - start)
        return move

    lineup, deals = [timed, *bots[1:]], shuffles * len(bots)
    summary = remeld.simulate(variant, len(bots), bots=lineup, deals=deals, seed=SEED, rotate=True, threads=1)
    share = summary.by_bot["timed"].win_share
    return percent(share.mean, share.low, share.high), f"{deals / sum(seconds):.0f}"


def percent(mean, low, high):
    return f"{100 * mean:.1f} ({100 * low:.1f}-{100 * high:.1f})"


def steps(shuffles=200, variants=("rummikub", "machiavelli")):
    yield "Bot", "Against", *variants
    for lower, higher in pairwise(RUNGS):
        yield higher, lower, *(measured(variant, [higher, lower], shuffles)[0] for variant in variants)


def main(name=None, shuffles=None, *variants):
    tables = {table.__name__: table for table in (steps,)}
    sizes = ({"shuffles": int(shuffles)} if shuffles else {}) | ({"variants": variants} if variants else {})
    for table in [tables[name]] if name else tables.values():
        for place, row in enumerate(table(**sizes)):
            print(f"| {' | '.join(row)} |" + ("" if place else f"\n{'|---' * len(row)}|"), flush=True)
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
