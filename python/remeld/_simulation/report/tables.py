"""Summaries as tables of words, for a terminal and for a page."""

import html
import math
from collections.abc import Sequence
from typing import NamedTuple

from remeld._simulation.statistics.findings import Difference, Findings, Standing
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import counted, printable

ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
NOTE = "Brackets hold 95% intervals. A shared win counts for each winner."


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def games(*summaries: Findings) -> str:
    deals, matches = counted(sum(one.deals for one in summaries), "deal"), sum(one.matches or 0 for one in summaries)
    return f"{counted(matches, 'match', 'matches')} ({deals})" if matches else deals


def heading(summary: Findings) -> str:
    rotation = f", each shuffle in {summary.rotations} rotations" if summary.rotations > 1 else ""
    bots = f"{summary.players} {summary.bots[0] if len(summary.by_bot) == 1 else ''} players".replace("  ", " ")
    return f"{summary.variant}, {bots}, seed {summary.seed}: {games(summary)}{rotation}"


def option_text(value: object) -> str:
    """As it is typed."""
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def even_share(summary: Findings) -> float:
    """The average seat's wins. Shared wins raise it, and deals that nobody wins lower it."""
    return sum(summary.wins) / (summary.matches or summary.deals) / summary.players


def score_heading(*summaries: Findings) -> str:
    good = {"high" if summary.high_wins else "low" for summary in summaries}
    return f"Score ({good.pop()} is good)" if len(good) == 1 else "Score"


def seat_names(summary: Findings) -> list[str]:
    is_fixed = summary.rotations == 1
    return [f"{seat} {bot}" if is_fixed else str(seat) for seat, bot in enumerate(summary.bots)]


def cell(estimate: Estimate | None, spec: str = "", sign: str = "") -> str:
    """With no `spec`, as many decimals as the interval calls for."""
    if estimate is None:
        return ""
    if not spec:
        half = estimate.high - estimate.mean if estimate.high is not None else 0
        is_plain = 1e-7 < half < 1e9 and abs(estimate.mean) < 1e9
        spec = f".{max(0, 1 - math.floor(math.log10(half)))}f" if is_plain else ".6g"
    return format(estimate, sign + spec)


def _cells(result: Standing | Difference) -> list[str]:
    sign = "+" if isinstance(result, Difference) else ""
    return [cell(result.win_share, ".2%", sign), cell(result.score, ".2f", sign)]


def tables(summary: Findings) -> dict[str, list[Table]]:
    """By topic."""

    def standings(title: str, names: Sequence[str], results: Sequence[Standing | Difference]) -> Table:
        rows = [[name, *_cells(result)] for name, result in zip(names, results, strict=False)]
        return Table([title, "Wins", score_heading(summary)], rows)

    found = {}
    if pairs := summary.differences:
        found["Bots"] = [
            standings("Bot, per seat", list(summary.by_bot), list(summary.by_bot.values())),
            standings("Difference", [f"{pair.bot} - {pair.other}" for pair in pairs], pairs),
        ]
    if summary.matches is None:
        found["Order of play"] = [standings("Order of play", ORDINALS, summary.by_order)]
    found["Seats"] = [standings("Seat", seat_names(summary), summary.by_seat)]
    lengths = [["turns in a deal", f"{summary.length:.2f}"]]
    if summary.match_length is not None:
        lengths.append(["deals in a match", f"{summary.match_length:.2f}"])
    ends = [[end, f"{share:.2%}"] for end, share in summary.ends.items()]
    found["Deals"] = [Table(["Length", "Mean"], lengths), Table(["Ending", "Deals"], ends)]
    if summary.by_deal:
        found["By deal"] = _deal_tables(summary)
    return found | ({"Measures": _measure_tables(summary)} if summary.measures else {})


def _deal_tables(summary: Findings) -> list[Table]:
    deals = [(str(number), deal) for number, deal in enumerate(summary.by_deal, 1)]
    lengths = [[name, f"{deal.deals:,}", f"{deal.length:.2f}", f"{deal.starter_wins:.2%}"] for name, deal in deals]
    ends = [[name, end, f"{share:.2%}"] for name, deal in deals for end, share in deal.ends.items() if share.mean]
    bots = [[name, bot, *_cells(standing)] for name, deal in deals for bot, standing in deal.by_bot.items()]
    return [
        Table(["Deal", "Played", "Turns", "Starter wins"], lengths),
        Table(["Deal", "Ending", "Deals"], ends),
        Table(["Deal", "Bot, per seat", "Wins", score_heading(summary)], bots),
    ]


def _measure_tables(summary: Findings) -> list[Table]:
    overall = [[name, cell(measure.overall)] for name, measure in summary.measures.items()]
    found = [Table(["Measure", "Mean"], overall)]
    for name, measure in summary.measures.items():
        means = measure.by_bot if len(measure.by_bot) > 1 else {}
        rows = [[bot, cell(mean)] for bot, mean in means.items()]
        rows += [[f"{place} to play", cell(mean)] for place, mean in zip(ORDINALS, measure.by_order, strict=False)]
        if rows:
            found.append(Table([name, "Mean"], rows))
    return found


def as_html(table: Table | str) -> str:
    """Text becomes a paragraph."""
    if isinstance(table, str):
        return f"<p>{html.escape(printable(table))}</p>"

    def row(cells: Sequence[str], tag: str = "td") -> str:
        return "<tr>" + "".join(f"<{tag}>{html.escape(printable(text))}</{tag}>" for text in cells) + "</tr>"

    return f"<table><thead>{row(table.columns, 'th')}</thead><tbody>{''.join(map(row, table.rows))}</tbody></table>"
