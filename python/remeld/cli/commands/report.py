from pathlib import Path
from typing import Annotated

import typer

from remeld.cli._output import harmless, output

PAGE_HELP = "Where to write the page. By default DIR.html, beside the folder."


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The --out folder of a simulation.")],
    page: Annotated[Path | None, typer.Option("--output", metavar="FILE", help=PAGE_HELP)] = None,
) -> None:
    """Write a simulation's results as one HTML page with plots."""
    from remeld.studies import load

    print(harmless(str(load(folder).report(page))), file=output())
