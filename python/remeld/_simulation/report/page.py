"""A study as one HTML page."""

from collections.abc import Iterator, Sequence

from remeld._simulation.report import plots, sweeps
from remeld._simulation.report.document import document, tag
from remeld._simulation.report.tables import ORDINALS, Table, as_html, heading, option_text, seat_names, tables
from remeld._simulation.statistics.findings import Findings

# Beyond this many settings, only the overview has plots: each takes a fifth of a second and 30 kB.
_MOST_SETTINGS_PLOTTED = 12
_MOST_POINTS_PLOTTED = 600
_METHOD = (
    "Each shuffle, with all its rotations, is one independent trial; so is each match, with its rotations. Shares have "
    "Wilson intervals, at the effective sample size that the variance between trials gives, less a margin where "
    "events are few. Scores, lengths and measures have Student's t intervals over trials. Differences between bots, "
    "and between settings, are paired by trial, with Newcombe's interval for shares and the paired t interval for the "
    "rest. No interval is adjusted for multiple comparisons."
)


def page(title: str, summaries: Sequence[Findings], done: int, total: int) -> str:
    with plots.styled():
        return document(title, _body(title, summaries, done, total))


def _body(title: str, summaries: Sequence[Findings], done: int, total: int) -> Iterator[str]:
    is_sweep = len(summaries) > 1
    yield tag("h1", title)
    yield tag(
        "p", f"{sweeps.sweep_heading(summaries) if is_sweep else heading(summaries[0])}. {sweeps.note(summaries)}"
    )
    if done < total:
        unit = "deals" if summaries[0].matches is None else "matches"
        yield f'<p class="warning">This run is not finished: {done:,} of {total:,} {unit} have been played.</p>'
    if is_sweep:
        names = sweeps.labels(summaries)
        yield from _overview(summaries, names)
        yield tag("h2", "Each setting")
        for label, summary in zip(names, summaries, strict=True):
            yield f"<details>{tag('summary', label)}{tag('p', heading(summary))}"
            yield from _setting(summary, "h3", len(summaries) <= _MOST_SETTINGS_PLOTTED)
            yield "</details>"
    else:
        yield from _setting(summaries[0], "h2", has_plots=True)
    yield from (tag("h2", "Method"), tag("p", f"Played by Remeld {summaries[0].version}. {_METHOD}"))


def _overview(summaries: Sequence[Findings], names: Sequence[str]) -> Iterator[str]:
    if sweeps.has_rivals(summaries):
        yield from (tag("h2", "Bots"), plots.sweep_by_bot(summaries, names))
        yield from map(as_html, sweeps.bot_tables(summaries, names))
    for place, figure in enumerate(sweeps.figures(summaries)):
        yield tag("h2", figure.title)
        if place * len(names) < _MOST_POINTS_PLOTTED and place < _MOST_SETTINGS_PLOTTED:
            yield plots.sweep_of_figure(names, figure)
        yield as_html(sweeps.figure_table(summaries, names, figure))


def _setting(summary: Findings, level: str, has_plots: bool) -> Iterator[str]:
    standings = {
        "Bots": summary.by_bot,
        "Order of play": dict(zip(ORDINALS, summary.by_order, strict=False)),
        "Seats": dict(zip(seat_names(summary), summary.by_seat, strict=True)),
    }
    for topic, found in tables(summary).items():
        yield tag(level, topic)
        if has_plots and topic in standings:
            yield plots.standings(summary, standings[topic], f"{topic}: wins and scores, with their intervals")
        elif has_plots and topic == "Deals":
            yield plots.lengths(summary.length_counts, summary.length.mean)
        yield from map(as_html, found)
    yield tag(level, "Rules")
    yield as_html(Table(["Option", "Value"], [[name, option_text(value)] for name, value in summary.options.items()]))
