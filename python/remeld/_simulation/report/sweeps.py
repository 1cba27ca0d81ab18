"""A sweep as tables: what sets each setting apart, and how each figure changes from the first."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from remeld._simulation.report.tables import NOTE, Table, cell, even_share, games, option_text, score_heading
from remeld._simulation.statistics.findings import Change, Findings
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import printable
from remeld._variants.options import STORED_ONLY

CHANGE = "Change from the first"
_NEVER = Estimate(0, None, None)


class Figure(NamedTuple):
    """One figure of every setting. `spec` is its format."""

    title: str
    spec: str
    values: list[Estimate | None]
    changes: list[Estimate | None]


def note(summaries: Sequence[Findings]) -> str:
    pairing = ["Changes are paired by shuffle. Par is the average seat's wins."] if len(summaries) > 1 else []
    return " ".join([NOTE, *pairing, *dict.fromkeys(warning for one in summaries for warning in one.warnings)])


def sweep_heading(summaries: Sequence[Findings]) -> str:
    variants = ", ".join(dict.fromkeys(one.variant for one in summaries))
    return f"{variants}, {len(summaries)} settings, seed {summaries[0].seed}: {games(*summaries)}"


def labels(summaries: Sequence[Findings]) -> list[str]:
    """What sets each setting of a sweep apart from the others."""
    by_variant = {one.variant: [other for other in summaries if other.variant == one.variant] for one in summaries}
    found = []
    for one in summaries:
        parts = [one.variant] if len(by_variant) > 1 else []
        if len({other.players for other in summaries}) > 1:
            parts.append(f"{one.players} players")
        # An option that only follows the number of players says nothing more.
        alike = [other for other in by_variant[one.variant] if other.players == one.players]
        for name, value in one.options.items():
            if name not in STORED_ONLY and any(other.options.get(name) != value for other in alike):
                parts.append(f"{name}={option_text(value)}")
        if any(other.bots != one.bots for other in alike):
            parts.append(",".join(one.bots))
        found.append(printable(", ".join(parts)) or one.variant)
    # Bots written in Python may differ in nothing that has a name.
    return [label if found.count(label) == 1 else f"{label} (setting {place})" for place, label in enumerate(found)]


def has_rivals(summaries: Sequence[Findings]) -> bool:
    """Whether any setting has different bots. Among copies of one, each wins its even share."""
    return any(len(one.by_bot) > 1 for one in summaries)


def figures(summaries: Sequence[Findings]) -> list[Figure]:
    """All but those of each bot."""

    changes = [one.change for one in summaries]

    def figure(title: str, spec: str, pick: Callable[[Findings | Change], Estimate | None]) -> Figure:
        return Figure(title, spec, list(map(pick, summaries)), [pick(one) if one else None for one in changes])

    def ending(end: str) -> Figure:
        return figure(f"Ending: {end}", ".2%", lambda one: one.ends.get(end, _NEVER))

    found = [figure("Turns in a deal", ".2f", lambda one: one.length)]
    if summaries[0].matches is not None:
        found.append(figure("Deals in a match", ".2f", lambda one: one.match_length))
    if len(ends := dict.fromkeys(end for one in summaries for end in one.ends)) > 1:
        found += map(ending, ends)
    found.append(figure("Starter wins, over par", ".2%", _starter_edge))
    if not has_rivals(summaries):
        found.append(
            figure(score_heading(*summaries), ".2f", lambda one: next((bot.score for bot in one.by_bot.values()), None))
        )
    for name in dict.fromkeys(name for one in summaries for name in one.measures):
        values = [one.measures[name].overall if name in one.measures else None for one in summaries]
        found.append(Figure(name, "", values, [one.measures.get(name) if one else None for one in changes]))
    return found


def _starter_edge(part: Findings | Change) -> Estimate:
    if isinstance(part, Change):
        return part.starter_edge
    wins, par = part.by_order[0].win_share, even_share(part)
    return Estimate(wins.mean - par, *(None if end is None else end - par for end in (wins.low, wins.high)))


def figure_table(summaries: Sequence[Findings], names: Sequence[str], figure: Figure) -> Table:
    rows = [
        [name, cell(value, figure.spec), cell(change, figure.spec, sign="+")]
        for name, value, change in zip(names, figure.values, figure.changes, strict=True)
    ]
    return Table(["Setting", figure.title, CHANGE], rows)


def bot_tables(summaries: Sequence[Findings], names: Sequence[str]) -> list[Table]:
    """Each bot's standing, and then its change."""
    tables = []
    for title, sign, parts in (("Setting and bot", "", summaries), (CHANGE, "+", [one.change for one in summaries])):
        rows = []
        for label, part in zip(names, parts, strict=True):
            if part and part.by_bot:
                rows.append([label, "", ""])
                for name, one in part.by_bot.items():
                    rows.append([f"  {name}", cell(one.win_share, ".2%", sign), cell(one.score, ".2f", sign)])
        if rows:
            tables.append(Table([title, "Wins, per seat", score_heading(*summaries)], rows))
    return tables


def sweep_tables(summaries: Sequence[Findings]) -> list[Table]:
    names = labels(summaries)
    rest = [figure_table(summaries, names, figure) for figure in figures(summaries)]
    return [*bot_tables(summaries, names), *rest] if has_rivals(summaries) else rest
