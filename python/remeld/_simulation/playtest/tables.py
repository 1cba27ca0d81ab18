"""A playtest's figures as tables, for a terminal and for its page."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from remeld._simulation.playtest.figures import Figures, Gap, Judged, Order, Remark, Report
from remeld._simulation.playtest.verdict import uneven_place
from remeld._simulation.report.tables import ORDINALS, Table
from remeld._simulation.statistics.intervals import Estimate
from remeld._support.messages import counted

_NOTE = "Brackets and ± give 95% intervals."
_CHANGES = "A change is shown only where chance cannot explain it."
_MARKS = "A * marks a change from the first row that chance cannot explain."


class Row(NamedTuple):
    """A figure. `change` is its key among the changes, if it has one."""

    title: str
    pick: Callable[[Figures], Estimate | None]
    change: str | None = None
    is_share: bool = True

    def cell(self, estimate: Estimate | None) -> str:
        if estimate is None:
            return ""
        scale, unit = (100, "%") if self.is_share else (1, "")
        mean, low, high = (scale * (end or 0) for end in (estimate.mean, estimate.low, estimate.high))
        if isinstance(estimate, Gap):
            return f"{mean:+z.1f}{unit}" + f" ±{max(high - mean, mean - low):.1f}" * (estimate.low is not None)
        return f"{mean:.1f}{unit}" + f" ({max(low, 0):.1f}-{high:.1f})" * (estimate.low is not None)

    def real_change(self, found: Judged) -> Gap | None:
        change = found.changes.get(self.change or "")
        return change if change and change.is_real else None


LENGTH = Row("Turns in a deal", lambda one: one.length, "length", is_share=False)
MATCH_LENGTH = Row("Deals in a match", lambda one: one.match_length, "match_length", is_share=False)
BLOCKED = Row("Blocked", lambda one: one.blocked, "blocked")
CUT_SHORT = Row("Over before all moved", lambda one: one.cut_short, "cut_short")
HOARDER_WINS = Row("Hoarder's wins", lambda one: one.hoarder_wins, "hoarding")
HOARDER_LEAD = Row("Its lead in score", lambda one: one.hoarding.lead, is_share=False)
EXPLOIT_WINS = Row("Best exploit's wins", lambda one: one.exploit.wins if one.exploit else None, "exploit")
EXPLOIT_LEAD = Row("Its lead in score", lambda one: one.exploit.lead if one.exploit else None, is_share=False)
RISE = Row("Gain with each level", lambda one: one.skill.rise if one.skill else None, "skill")


def heading(report: Report) -> str:
    beside = f", beside {report.base.name}" if report.base else ""
    settings = f", {counted(len(report.sweep), 'setting')}" if report.sweep else ""
    return f"{report.name}{beside}{settings}: {report.players} players, seed {report.seed}, {report.deals:,} deals"


def note(report: Report) -> str:
    return f"{_NOTE} {_MARKS if report.sweep else _CHANGES if report.base else ''}".strip()


def tables(found: Judged) -> dict[str, list[Table]]:
    """By topic."""
    strategies = [HOARDER_WINS, HOARDER_LEAD, EXPLOIT_WINS, EXPLOIT_LEAD]
    orders = [_beside_base(found, f"Wins, {kind} players", _places(kind, found)) for kind in found.order]
    levels = [_level(level) for level in range(len(found.skill.wins))] if found.skill else []
    return {
        "Length": [_beside_base(found, "Greedy players", [LENGTH, MATCH_LENGTH, BLOCKED, CUT_SHORT])],
        "Hoarding": [_beside_base(found, "Among greedy players", strategies)],
        "Order of play": orders,
        "Skill": [_beside_base(found, f"Among {found.skill.field} players", [*levels, RISE])] if found.skill else [],
        "Endings and actions": [_coverage(found)],
    }


def _places(kind: str, found: Figures) -> Iterator[Row]:
    def row(place: int) -> Row:
        def pick(one: Figures) -> Estimate | None:
            return one.order[kind].wins[place] if kind in one.order and one.players == found.players else None

        return Row(f"{ORDINALS[place]} to play", pick, f"order/{kind}/{place + 1} of {found.players}")

    return map(row, range(found.players))


def _level(place: int) -> Row:
    return Row(f"Wins at level {place + 1}", lambda one: one.skill.wins[place] if one.skill else None)


def _beside_base(found: Judged, title: str, rows: Iterable[Row]) -> Table:
    rows = [row for row in rows if row.pick(found)]
    if found.base is None:
        return Table([title, "This variant"], [[row.title, row.cell(row.pick(found))] for row in rows])
    cells = [
        [row.title, row.cell(row.pick(found)), row.cell(row.pick(found.base)), row.cell(row.real_change(found))]
        for row in rows
    ]
    columns = 4 if any(change for *_, change in cells) else 3
    return Table([title, "This variant", "Its base", "Change"][:columns], [row[:columns] for row in cells])


def _coverage(found: Judged) -> Table:
    """How often each ending and action comes up among greedy players, and whether it does among others."""
    both = [_occurrences(one) for one in (found, found.base) if one]
    rows = []
    for name, shares in both[0].items():
        kinds = [kind for kind, share in shares.items() if share.mean]
        seen = "all" if len(kinds) == len(shares) else ", ".join(kinds) or "none"
        rows.append([name, *(BLOCKED.cell(one.get(name, {}).get("greedy")) for one in both), seen])
    return Table(["Greedy players' deals", *["This variant", "Its base"][: len(both)], "Seen among"], rows)


def _occurrences(found: Figures) -> dict[str, dict[str, Estimate]]:
    endings = {f"Ending: {name}": shares for name, shares in found.endings.items()}
    return endings | {f"Action: {name}": shares for name, shares in found.actions.items() if shares}


def full_coverage(found: Figures) -> Table:
    """How often each ending and action comes up among each kind of player. It is too wide for a terminal."""
    shares = _occurrences(found)
    kinds = list(dict.fromkeys(kind for one in shares.values() for kind in one))
    rows = [[name, *(BLOCKED.cell(one.get(kind)) for kind in kinds)] for name, one in shares.items()]
    return Table(["Deals, among", *kinds], rows)


def sweep_tables(report: Report) -> dict[str, list[Table]]:
    """By topic. The first row is the variant as it was given."""
    settings = [report, *report.sweep]

    def table(*rows: Row) -> Table:
        cells = [[row.cell(row.pick(one)) + " *" * bool(row.real_change(one)) for row in rows] for one in settings]
        titled = [[one.name, *own] for one, own in zip(settings, cells, strict=True)]
        return Table(["Setting", *(row.title for row in rows)], titled)

    kinds = list(dict.fromkeys(kind for one in settings for kind in one.order))
    edges = [[one.name, *(_largest_edge(one.order.get(kind)) for kind in kinds)] for one in settings]
    exploits = [[one.name, one.exploit.bot] for one in settings if one.exploit]
    return {
        "Length": [table(LENGTH, MATCH_LENGTH), table(BLOCKED, CUT_SHORT)],
        "Hoarding": [
            table(HOARDER_WINS, HOARDER_LEAD),
            table(EXPLOIT_WINS, EXPLOIT_LEAD),
            Table(["Setting", "Best exploit"], exploits),
        ],
        "Order of play": [Table(["Largest edge, among", *kinds], edges)],
        "Skill": [table(RISE)],
    }


def _largest_edge(order: Order | None) -> str:
    if order is None or (place := uneven_place(order)) is None:
        return "" if order is None else "none found"
    return f"{ORDINALS[place]} {RISE.cell(order.edges[place])}"


def terminal_parts(report: Report) -> Iterator[Table | str]:
    """The verdict comes last, so that it stays on the screen."""
    yield heading(report)
    for topic in (sweep_tables(report) if report.sweep else tables(report)).values():
        yield from topic
    yield note(report)
    yield from report.warnings
    yield "Verdict"
    yield from map(_sentences, report.sweep_verdict or report.verdict)


def _sentences(remark: Remark) -> str:
    return f"{'Flaw: ' * remark.is_flaw}{remark.headline} {remark.detail}".rstrip()
