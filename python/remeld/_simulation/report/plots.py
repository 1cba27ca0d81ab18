"""The plots of a report, as images that a page can hold."""

import base64
import html
import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from remeld._simulation.report import sweeps
from remeld._simulation.report.tables import even_share, score_heading
from remeld._simulation.statistics.findings import Findings, Standing
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import printable

_WIDTH = 9.0
_MOST_BARS = 120
_MARKERS = "osD^vP<>"
_STYLE = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "x",
    "axes.formatter.useoffset": False,
    "grid.color": "#e4e4e4",
    # The browser draws the words, since it has letters that matplotlib's font lacks.
    "svg.fonttype": "none",
    "svg.hashsalt": "remeld",
    # A name with dollar signs in it is not a formula.
    "text.parse_math": False,
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.style.context(["default", "tableau-colorblind10", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def standings(summary: Findings, results: Mapping[str, Standing], caption: str) -> str:
    figure, (wins, scores) = _panels(len(results))
    for place, result in enumerate(results.values()):
        _point(wins, result.win_share, place)
        _point(scores, result.score, place)
    wins.axvline(even_share(summary), color="grey", linestyle="--", linewidth=1)
    _label(wins, list(results), "Wins (dashed: an even share)")
    _in_percent(wins)
    scores.set_xlabel(score_heading(summary))
    return _image(figure, caption)


def lengths(length_counts: Sequence[tuple[int, int]], mean: float) -> str:
    figure = Figure((_WIDTH, 2.6), layout="constrained")
    axes = figure.subplots()
    turns, counts = zip(*length_counts, strict=True)
    step = (turns[-1] - turns[0]) // _MOST_BARS + 1
    edges = [edge - 0.5 for edge in range(turns[0], turns[-1] + step + 1, step)]
    axes.hist(turns, edges, weights=[count / sum(counts) for count in counts])
    axes.axvline(mean, color="black", linestyle="--", linewidth=1)
    axes.set(xlabel="Turns in a deal (dashed: the mean)", ylabel="Deals")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(_percent)
    return _image(figure, "How many turns the deals took")


def sweep_by_bot(summaries: Sequence[Findings], names: Sequence[str]) -> str:
    bots = list(dict.fromkeys(name for summary in summaries for name in summary.by_bot))
    figure, (wins, scores) = _panels(len(summaries) * 1.2 + 1)
    for row, summary in enumerate(summaries):
        for place, (name, result) in enumerate(summary.by_bot.items()):
            height = row + ((place + 0.5) / len(summary.by_bot) - 0.5) * 0.6
            _point(wins, result.win_share, height, bots.index(name))
            _point(scores, result.score, height, bots.index(name))
    _legend(figure, wins, bots)
    _label(wins, names, "Wins, per seat")
    _in_percent(wins)
    scores.set_xlabel(score_heading(*summaries))
    return _image(figure, "Each bot's wins and score in each setting")


def sweep_of_figure(names: Sequence[str], figure: sweeps.Figure) -> str:
    drawing, (values, changes) = _panels(len(names))
    for axes, estimates in ((values, figure.values), (changes, figure.changes)):
        for row, estimate in enumerate(estimates):
            if estimate:
                _point(axes, estimate, row)
        if figure.spec.endswith("%"):
            _in_percent(axes)
    changes.axvline(0, color="grey", linestyle="--", linewidth=1)
    changes.set_xlabel(sweeps.CHANGE)
    _label(values, names, printable(figure.title))
    return _image(drawing, f"{printable(figure.title)} in each setting, and its change from the first")


class Panel(NamedTuple):
    """Each of its `series` has an estimate, or None, for each row. `line` is a value to judge them by."""

    title: str
    series: Sequence[Sequence[Estimate | None]]
    line: float | None = None
    is_share: bool = True
    most: float | None = None
    """With this, the scale runs from 0, so that panels compare and small gaps look small."""


def side_by_side(rows: Sequence[str], series: Sequence[str], panels: Sequence[Panel], caption: str) -> str:
    figure, every_axes = _panels(len(rows) * (1 + 0.2 * (len(series) - 1)) + (len(series) > 1), len(panels))
    for axes, panel in zip(every_axes, panels, strict=True):
        for number, estimates in enumerate(panel.series):
            for row, estimate in enumerate(estimates):
                if estimate:
                    _point(axes, estimate, row + ((number + 0.5) / len(series) - 0.5) * 0.6, number)
        if panel.line is not None:
            axes.axvline(panel.line, color="grey", linestyle="--", linewidth=1)
        if panel.is_share:
            _in_percent(axes)
        if panel.most:
            axes.set_xlim(0, panel.most)
        axes.set_xlabel(printable(panel.title))
    _label(every_axes[0], list(map(printable, rows)), printable(panels[0].title))
    _legend(figure, every_axes[0], series)
    return _image(figure, caption)


def curves(steps: Sequence[int], series: Mapping[str, Sequence[Estimate]], across: str, up: str) -> str:
    """Shares that rise or fall over the steps, each with its interval as a band."""
    figure = Figure((_WIDTH, 3.2), layout="constrained")
    axes = figure.subplots()
    for number, shares in enumerate(series.values()):
        lows, highs = [share.low or 0 for share in shares], [share.high or 0 for share in shares]
        axes.fill_between(steps, lows, highs, color=f"C{number}", alpha=0.15, linewidth=0)
        axes.plot(steps, [share.mean for share in shares], marker=_MARKERS[number % len(_MARKERS)], color=f"C{number}")
    axes.set(xlabel=across, ylabel=up, xticks=steps, ylim=(0, None))
    axes.yaxis.set_major_formatter(_percent)
    _legend(figure, axes, list(series))
    return _image(figure, f"{up}, by {across.lower()}")


def _legend(figure: Figure, axes: Axes, names: Sequence[str]) -> None:
    if len(names) > 1:
        keys = [axes.plot([], [], _MARKERS[n % len(_MARKERS)], color=f"C{n}")[0] for n in range(len(names))]
        labels = [textwrap.shorten(printable(name), 45, placeholder="...") for name in names]
        figure.legend(keys, labels, loc="outside upper center", ncols=min(len(names), 4), frameon=False)


def _panels(rows: float, count: int = 2) -> tuple[Figure, Sequence[Axes]]:
    figure = Figure((_WIDTH, 0.8 + 0.32 * rows), layout="constrained")
    return figure, list(figure.subplots(1, count, sharey=True, squeeze=False)[0])


def _point(axes: Axes, estimate: Estimate, height: float, series: int = 0) -> None:
    if estimate.low is not None and estimate.high is not None:
        axes.plot([estimate.low, estimate.high], [height, height], color=f"C{series}", linewidth=1.6)
    axes.plot(estimate.mean, height, _MARKERS[series % len(_MARKERS)], color=f"C{series}", markersize=5)


def _label(axes: Axes, names: Sequence[str], title: str) -> None:
    """Names the rows, from the top."""
    axes.set_yticks(range(len(names)), [textwrap.fill(name, 40, max_lines=2, placeholder="...") for name in names])
    axes.set(ylim=(len(names) - 0.5, -0.5), xlabel=title)


def _in_percent(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(_percent)


def _percent(share: float, place: float) -> str:
    return f"{round(share * 100, 6) + 0:g}%"


def _image(figure: Figure, caption: str) -> str:
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    data = base64.b64encode(drawing.getvalue()).decode()
    return f'<img alt="{html.escape(caption)}" src="data:image/svg+xml;base64,{data}">'
