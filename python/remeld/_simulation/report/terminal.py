"""Findings in a terminal."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from remeld._simulation.report.sweeps import note, sweep_heading, sweep_tables
from remeld._simulation.report.tables import Table, heading, tables
from remeld._simulation.statistics.findings import Findings
from remeld._support.messages import printable

if TYPE_CHECKING:
    from rich.console import Console


def study_parts(summaries: Sequence[Findings]) -> Iterator[Table | str]:
    deals, seconds = sum(one.deals for one in summaries), sum(one.seconds for one in summaries)
    is_sweep = len(summaries) > 1
    yield printable(sweep_heading(summaries) if is_sweep else heading(summaries[0]))
    yield from sweep_tables(summaries) if is_sweep else chain(*tables(summaries[0]).values())
    yield f"{note(summaries)}\nPlayed in {seconds:.2f} s: {deals / max(seconds, 1e-9):,.0f} deals a second."


def show(parts: Iterable[Table | str], console: "Console") -> None:
    """Prints tables and paragraphs, with an empty line between each two."""
    from rich import box, table

    for number, part in enumerate(parts):
        if number:
            console.print()
        if isinstance(part, str):
            console.print(printable(part, keep="\n"))
            continue
        grid = table.Table(box=box.SIMPLE_HEAD, collapse_padding=True, show_edge=False, pad_edge=False)
        # Figures stay on one line as long as that leaves room for the first column.
        widths = [max(map(len, cells)) + 2 for cells in zip(part.columns, *part.rows, strict=True)]
        has_room = sum(widths[1:]) + min(widths[0], 12) <= console.width
        for place, name in enumerate(part.columns):
            grid.add_column(printable(name), overflow="fold", no_wrap=place > 0 and has_room)
        for row in part.rows:
            grid.add_row(*map(printable, row))
        console.print(grid)


def as_text(parts: Iterable[Table | str]) -> str:
    from rich.console import Console

    text = io.StringIO()
    show(parts, Console(file=text, width=120, markup=False, emoji=False, color_system=None, force_jupyter=False))
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
