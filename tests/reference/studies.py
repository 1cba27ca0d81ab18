"""The tables of docs/simulation-reference.md."""

import ast
import inspect
from itertools import pairwise

import click

import remeld
from remeld._simulation.statistics.findings import Findings
from remeld.cli.commands.simulate import command


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def arguments():
    keywords = inspect.signature(remeld.simulate).parameters
    flags = [flag for flag in reversed(command.__click_params__) if isinstance(flag, click.Option)]
    rows = [[f"`{flag.opts[-1]}`", f"`{flag.name}`" * (flag.name in keywords), flag.help] for flag in flags]
    return table(["Flag", "Keyword", "Meaning"], rows)


def summary():
    rows = []
    for field, after in pairwise(ast.parse(inspect.getsource(Findings)).body[0].body):
        if isinstance(field, ast.AnnAssign):
            meaning = after.value.value if isinstance(after, ast.Expr) else ""
            rows.append([f"`{field.target.id}`", f"`{ast.unparse(field.annotation)}`", meaning])
    return table(["Key", "Type", "Meaning"], rows)
