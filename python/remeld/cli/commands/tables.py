"""`remeld tables`."""

from pathlib import Path

import click

from remeld.cli._arguments import json_option
from remeld.cli._output import harmless, output, write_json
from remeld.cli._parameters import argument
from remeld.cli.commands.serve import data_option

_ACTIONS = click.Choice(["list", "delete", "backup"], case_sensitive=False)


@argument("action", "[ACTION]", "list, which is the default, delete or backup.", type=_ACTIONS, default="list")
@argument("targets", "[ID...|FILE]", "The tables to delete, or the new file for a backup.", nargs=-1)
@data_option
@json_option
def command(action: str, targets: tuple[str, ...], data: Path, as_json: bool) -> None:
    """List, delete or back up the tables of `remeld serve`, even while it runs."""
    from remeld._web import admin

    result: object
    match action, targets:
        case "list", ():
            result = tables = admin.list_tables(data)
            lines = [_row("ID", "Last used", "Moves", "Game", "Players")] if tables else [f"{data} has no tables."]
            for one in tables:
                used = f"{one.last_used.astimezone():%Y-%m-%d %H:%M}"
                lines.append(_row(one.id, used, one.moves, one.variant, ", ".join(n or "(free)" for n in one.players)))
        case "delete", (_, *_):
            admin.delete_tables(data, targets)
            result, lines = {"deleted": targets}, [f"Deleted {', '.join(targets)}."]
        case "backup", (target,):
            admin.back_up(data, Path(target))
            result, lines = {"backup": target}, [f"Backed up {data} to {target}."]
        case _:
            raise click.UsageError("expected `list`, `delete ID...` or `backup FILE`")
    if as_json:
        write_json(result)
    else:
        print(*map(harmless, lines), sep="\n", file=output())


def _row(id: str, used: str, moves: object, variant: str, players: str) -> str:
    return f"{id:8}  {used:16}  {moves:>5}  {variant:12}  {players}"
