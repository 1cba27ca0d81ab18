"""How each bot fares in one seat against three of another: `python benches/bots.py [DEALS] [VARIANT ...]`.

It prints the table of docs/bots.md. The starter moves on with each deal, and every bot gets the same shuffles.
"""

import sys
import time

import remeld

FIELDS = ("greedy", "hoarder")
BOTS = ("greedy", "hoarder", "expert", "expert:goal=score")


def cells(variant, field, deals):
    standings, rates = {}, []
    for bot in BOTS:
        start = time.process_time()
        summary = remeld.simulate(variant, bots=[bot, field, field, field], deals=deals, seed=1, threads=1)
        standings[bot] = summary.by_seat[0]
        rates.append(deals / (time.process_time() - start))
    wins = [standings[bot].win_share for bot in BOTS[:3]]
    best = max if summary.high_wins else min
    simple_score = best((standings[bot].score for bot in FIELDS), key=lambda score: score.mean)
    return [
        *(f"{100 * share.mean:.1f} ({100 * share.low:.0f}-{100 * share.high:.0f})" for share in wins),
        *(f"{score.mean:.1f} ±{score.high - score.mean:.1f}" for score in (simple_score, standings[BOTS[3]].score)),
        f"{min(rates):.0f}",
    ]


def main(deals="2000", *variants):
    print("| Variant | Against | greedy | hoarder | expert | Better simple score | goal=score | Deals a second |")
    print("|---|---|---|---|---|---|---|---|")
    for variant in variants or [variant.name for variant in remeld.list_variants()]:
        for field in FIELDS:
            print(f"| {variant} | {field} | {' | '.join(cells(variant, field, int(deals)))} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
