from typing import Annotated

import typer

from remeld._engine.limits import Limits
from remeld.cli._arguments import Plugins, load_plugins


def command(
    plugins: Plugins = None,
    max_games: Annotated[int, typer.Option(min=1, help="How many games may be open at once.")] = Limits().games,
) -> None:
    """Serve JSON-RPC 2.0 on standard input and output, one message a line."""
    from remeld._engine.serving import serve
    from remeld._engine.streams import private_streams

    requests, responses = private_streams()
    with requests, responses:
        load_plugins(plugins)
        serve(requests, responses, Limits(games=max_games))
