"""The keys of each kind of result, for the pages on studies."""

import ast
import inspect
from itertools import pairwise

from remeld._simulation.playtest.figures import Figures, Judged, Report
from remeld._simulation.statistics.findings import Findings
from remeld.studies import Tournament


def summary():
    return _keys(Findings)


def tournament():
    return _keys(Tournament)


def playtest():
    return "\n".join(map(_keys, (Figures, Judged, Report)))


def _keys(kind):
    """A line for each field that has a docstring, after one that names the others."""
    plain, lines = [], []
    for field, after in pairwise(ast.parse(inspect.getsource(kind)).body[0].body):
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
            lines.append(f"- `{field.target.id}`: {after.value.value}")
        elif isinstance(field, ast.AnnAssign):
            plain.append(f"`{field.target.id}`")
    return "\n".join([f"- {', '.join(plain)}."] * bool(plain) + lines)
