"""A playtest as one HTML page."""

from collections.abc import Iterator, Mapping, Sequence

from remeld._simulation.playtest import tables
from remeld._simulation.playtest.evidence import LEVELS
from remeld._simulation.playtest.figures import Figures, Judged, Remark, Report, Strategy
from remeld._simulation.playtest.measuring import RISK
from remeld._simulation.playtest.tables import Row
from remeld._simulation.report import plots
from remeld._simulation.report.document import document, tag
from remeld._simulation.report.plots import Panel
from remeld._simulation.report.tables import ORDINALS, Table, as_html, option_text

_ABOUT = {
    "Length": "Greedy players lay all that they can, whenever they can.",
    "Hoarding": "One player holds back, and the others are greedy. An exploit is the best of many ways to hold back.",
    "Order of play": "Every seat has the same bot, so only the order can give one more than an even share.",
    "Skill": "One player is a bot of the ladder. The more that wins rise with its level, the less luck decides.",
    "Endings and actions": "Greedy, hoarding, strong and random players were tried, and mixed tables too.",
}
_METHOD = (
    "Bots play the same shuffles under each set of rules. The true figure lies within the brackets, or within the line "
    "or band of a plot, about 19 times in 20. A playtest compares many figures, and some would differ by chance. So it "
    f"asks for much more before it calls a difference real: at most about one playtest in {1 / RISK:.0f} names one "
    "that is not there. The exploit was found on some shuffles, and measured on others. These are bots, and people may "
    "find what they miss."
)


def page(report: Report) -> str:
    with plots.styled():
        return document(f"Playtest of {report.name}", _body(report))


def _body(report: Report) -> Iterator[str]:
    yield from (tag("h1", f"Playtest of {report.name}"), tag("p", f"{tables.heading(report)}."))
    yield from (f'<div class="warning">{as_html(warning)}</div>' for warning in report.warnings)
    yield from (tag("h2", "Verdict"), _verdict(report.sweep_verdict or report.verdict))
    yield tag("p", tables.note(report))
    if report.sweep:
        yield from _topics(tables.sweep_tables(report), _sweep_plots([report, *report.sweep]), "h2")
        yield tag("h2", "Each setting")
        for found in (report, *report.sweep):
            yield f"<details>{tag('summary', found.name)}{_verdict(found.verdict)}"
            yield from (*_topics(tables.tables(found), {}, "h3"), "</details>")
    else:
        yield from _topics(tables.tables(report), _plots(report), "h2")
        yield f"<details>{tag('summary', 'Among each kind of player')}{as_html(tables.full_coverage(report))}</details>"
    yield from (tag("h2", "Method"), tag("p", f"Played by Remeld {report.version}. {_METHOD}"))
    options = Table(["Option", "Value"], [[name, option_text(value)] for name, value in report.options.items()])
    yield f"<details>{tag('summary', 'Options')}{as_html(options)}</details>"


def _verdict(remarks: Sequence[Remark]) -> str:
    def item(remark: Remark) -> str:
        words = tag("strong", "Flaw: " * remark.is_flaw + remark.headline) + tag("span", remark.detail)
        return f'<li class="flaw">{words}</li>' if remark.is_flaw else f"<li>{words}</li>"

    return f'<ul class="verdict">{"".join(map(item, remarks))}</ul>'


def _topics(found: Mapping[str, Sequence[Table]], pictures: Mapping[str, str], level: str) -> Iterator[str]:
    for topic, own in found.items():
        if own:
            yield tag(level, topic)
            yield from (tag("p", _ABOUT[topic]), pictures.get(topic, "")) if pictures else ()
            yield from map(as_html, own)


def _par(found: Figures) -> float:
    return found.hoarding.wins.mean - found.hoarding.edge.mean


def _plots(found: Judged) -> dict[str, str]:
    both = [found, *filter(None, [found.base])]
    names = [found.name, *(f"{one.name} (the base)" for one in both[1:])]
    wins = {kind: [one.order[kind].wins if kind in one.order else [] for one in both] for kind in found.order}
    most = max(share.high or 0 for series in wins.values() for shares in series for share in shares) + 0.04
    places = [Panel(f"Wins among {kind} players", series, _par(found), most=most) for kind, series in wins.items()]
    skills = {name: one.skill.wins for name, one in zip(names, both, strict=True) if one.skill}
    return {
        "Length": plots.lengths(found.length_counts, found.length.mean),
        "Hoarding": _strategies(
            ["Hoarder", "Best exploit"], names, [[one.hoarding, one.exploit] for one in both], _par(found)
        ),
        "Order of play": plots.side_by_side(ORDINALS[: found.players], names, places, "The wins of each place"),
        "Skill": plots.curves(LEVELS, skills, "Level of the ladder", "Wins") if skills else "",
    }


def _sweep_plots(settings: Sequence[Figures]) -> dict[str, str]:
    names = [one.name for one in settings]

    def plot(*rows: Row) -> str:
        panels = [Panel(row.title, [list(map(row.pick, settings))], None, row.is_share) for row in rows]
        return plots.side_by_side(names, [""], panels, f"{rows[0].title} in each setting")

    strategies: list[list[Strategy | None]] = [[one.hoarding for one in settings], [one.exploit for one in settings]]
    pars = [_par(one) for one in settings]
    return {
        "Length": plot(tables.LENGTH, tables.BLOCKED),
        "Hoarding": _strategies(
            names, ["Hoarder", "Best exploit"], strategies, pars[0] if max(pars) - min(pars) < 0.02 else None
        ),
        "Skill": plot(tables.RISE),
    }


def _strategies(
    rows: Sequence[str], names: Sequence[str], series: Sequence[Sequence[Strategy | None]], par: float | None
) -> str:
    wins = [[one.wins if one else None for one in strategies] for strategies in series]
    leads = [[one.lead if one else None for one in strategies] for strategies in series]
    panels = [Panel("Wins" if par is None else "Wins (dashed: an even share)", wins, par)]
    panels += [Panel("Lead in score (more is better)", leads, 0, is_share=False)] * any(map(any, leads))
    return plots.side_by_side(rows, names, panels, "What holding back gains among greedy players")
