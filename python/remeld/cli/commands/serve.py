"""`remeld serve`."""

from pathlib import Path

import click

from remeld._web.limits import Limits
from remeld.cli._arguments import (
    load_plugins,
    plugins_option,
)
from remeld.cli._output import output
from remeld.cli._parameters import PATH, Number, repeatable

_HOST_HELP = "The address to listen on. 0.0.0.0 lets in the whole network."
_NAMES_HELP = "Another name that browsers may call this server by."
_IDLE_HELP = "After how many days without a move a full server may put a table aside as a save."

data_option = click.option(
    "--data", type=PATH, default="remeld-tables.sqlite", metavar="FILE", help="Where tables are kept."
)


@click.option("--host", default="127.0.0.1", help=_HOST_HELP)
@click.option("--port", type=Number(int, 0, 65535), default=8000, help="The port. 0 takes a free one.")
@data_option
@plugins_option
@repeatable("--allow-host", "names", metavar="NAME", help=_NAMES_HELP)
@click.option("--max-tables", type=Number(int, 1), default=Limits().tables, help="How many tables may be kept.")
@click.option("--idle-days", type=Number(float, 0, 36_500), default=Limits().idle_days, help=_IDLE_HELP)
@click.option("--pause", type=Number(float, 0, 60), default=1.2, help="Seconds that a bot waits before each move.")
def command(
    host: str,
    port: int,
    data: Path,
    plugins: list[Path] | None,
    names: list[str] | None,
    max_tables: int,
    idle_days: float,
    pause: float,
) -> None:
    """Play in a browser, with friends and bots."""
    from remeld._support.extras import require_extra

    require_extra("web", "remeld serve")
    from remeld._web.serving import serve

    def announce(address: str) -> None:
        print(f"Remeld is at {address}\nTables are kept in {data}. Ctrl-C stops it.", file=output(), flush=True)

    load_plugins(plugins)
    limits = Limits(tables=max_tables, idle_days=idle_days)
    serve(host, port, data, names=names or (), limits=limits, pause=pause, announce=announce)
