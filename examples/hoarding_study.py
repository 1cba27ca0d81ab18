"""Does hoarding pay, and does a cap on cards per play cure it?

`python examples/hoarding_study.py [DEALS] [PLOT]` prints the tables of docs/hoarding.md and draws its plot.
"""

import sys

from matplotlib.figure import Figure

import remeld
from remeld import studies

CAPS = [3, 5, 8, 12, 16, 24, None]
VARIANTS = [variant.name for variant in remeld.list_variants()]


def edge(summary, bot):
    """The bot's standing, and its lead in score over a greedy player, signed so that more is better."""
    difference = summary.differences[0]
    sign = 1 if (difference.bot == bot) == summary.high_wins else -1
    lead = difference.score
    return summary.by_bot[bot], sign * lead.mean + 0, lead.high - lead.mean


def percent(share):
    return f"{100 * share.mean:.1f} ({100 * share.low:.1f}-{100 * share.high:.1f})"


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def report_plain_hoarder(deals):
    row("Variant", "Hoarder wins, %", "Its score", "A greedy score", "Its edge in score")
    row(*["---"] * 5)
    for variant in VARIANTS:
        summary = remeld.simulate(variant, 4, bots=["hoarder", "greedy", ...], rotate=True, deals=deals, seed=1)
        standing, lead, margin = edge(summary, "hoarder")
        scores = (f"{one.score.mean:.1f}" for one in (standing, summary.by_bot["greedy"]))
        row(variant, percent(standing.win_share), *scores, f"{lead:+.1f} ±{margin:.1f}")


def under_caps(variant, deals):
    bots = ["fair-hoarder", "greedy", ...]
    summaries = studies.sweep(variant, {"max_play": CAPS}, players=4, bots=bots, rotate=True, deals=deals, seed=1)
    return [edge(summary, "fair-hoarder") for summary in summaries]


def report_caps(edges):
    print()
    row("Variant", *(cap or "none" for cap in CAPS))
    row(*["---"] * (len(CAPS) + 1))
    for variant, points in edges.items():
        row(variant, *(f"{100 * standing.win_share.mean:.0f}%, {lead:+.1f}" for standing, lead, _ in points))


def plot(edges, path):
    figure = Figure(figsize=(9, 7), layout="constrained")
    figure.suptitle("One fair hoarder against three greedy players, with 95% intervals; the dashed line is par")
    figure.supxlabel("max_play: the most cards in one play")
    figure.supylabel("Deals won by the hoarder, %")
    panels = figure.subplots(-(-len(edges) // 3), 3, sharex=True, sharey=True).flat
    for panel, (variant, points) in zip(panels, edges.items(), strict=False):
        shares, places = [standing.win_share for standing, *_ in points], range(len(CAPS))
        panel.fill_between(places, [100 * one.low for one in shares], [100 * one.high for one in shares], alpha=0.3)
        panel.plot(places, [100 * one.mean for one in shares], marker=".")
        panel.axhline(25, color="grey", linestyle="--", linewidth=1)
        panel.set(title=variant, ylim=(0, 100))
        panel.set_xticks(places, [str(cap or "none") for cap in CAPS])
    figure.savefig(path, dpi=100, metadata={"Software": None})


def main(deals="8000", path="hoarding.png"):
    report_plain_hoarder(int(deals))
    edges = {variant: under_caps(variant, int(deals)) for variant in VARIANTS}
    report_caps(edges)
    plot(edges, path)


if __name__ == "__main__":
    main(*sys.argv[1:])
