"""A playtest's findings, in a form that shows itself."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from remeld._simulation.playtest.figures import Report
from remeld._simulation.playtest.tables import terminal_parts
from remeld._simulation.report.document import write_document
from remeld._simulation.report.tables import as_html
from remeld._simulation.report.terminal import as_text
from remeld._simulation.storage.paths import expanded
from remeld._support.extras import require_extra
from remeld._support.files import StrPath


class Playtest(Report):
    """The results of a playtest. The attributes are the keys of `remeld playtest --json`."""

    def to_dict(self) -> dict[str, Any]:
        """What `remeld playtest --json` prints."""
        return asdict(self)

    def report(self, path: StrPath) -> Path:
        """Writes one self-contained HTML page with plots, and returns its path."""
        require_extra("data", "a page with plots", "matplotlib")
        from remeld._simulation.playtest.page import page

        write_document(target := expanded(path), page(self))
        return target

    def __str__(self) -> str:
        return as_text(terminal_parts(self))

    def __repr__(self) -> str:
        headlines = " ".join(remark.headline for remark in self.sweep_verdict or self.verdict if remark.is_flaw)
        return f"<Playtest of {self.name}, seed {self.seed}: {headlines or 'no flaw found'}>"

    def _repr_html_(self) -> str:
        return "".join(map(as_html, terminal_parts(self)))
