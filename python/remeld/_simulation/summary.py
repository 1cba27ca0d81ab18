"""A simulation's findings, in a form that shows itself."""

from collections.abc import Sequence

from remeld._migrations.pickles import set_summary_state
from remeld._simulation.design import Design
from remeld._simulation.report.tables import as_html, tables
from remeld._simulation.report.terminal import as_text, study_parts
from remeld._simulation.statistics.estimating import Played, findings_of
from remeld._simulation.statistics.findings import Difference, Findings, Standing

# Pickles of format 1 look for the three classes here.
__all__ = ["Difference", "Standing", "Summary", "summaries_of"]


class Summary(Findings):
    """The results of one simulation. Wins and scores are those of matches, if matches were played.

    The attributes are the keys of `remeld simulate --json`. Equality ignores `seconds` and `change`.
    """

    def __str__(self) -> str:
        return as_text(study_parts([self]))

    def __repr__(self) -> str:
        games = f"{self.deals:,} deals" if self.matches is None else f"{self.matches:,} matches"
        return f"<Summary of {games} of {self.variant}, seed {self.seed}: wins {self.wins}>"

    def _repr_html_(self) -> str:
        found = [as_html(table) for topic in tables(self).values() for table in topic]
        return "".join([*found, *map(as_html, self.warnings)])

    __setstate__ = set_summary_state


def summaries_of(designs: Sequence[Design], played: Sequence[Played], version: str) -> list[Summary]:
    """One for each setting of a study that has any results."""
    return [
        findings_of(Summary, design, sums, version, designs[0] if setting else None)
        for setting, (design, sums) in enumerate(zip(designs, played, strict=True))
        if sums.tally["trials"]
    ]
