from pathlib import Path

import msgspec

from remeld._variants.lookup import survey
from remeld._variants.maker import seating
from remeld.cli._arguments import (
    json_option,
    load_plugins,
    plugins_option,
)
from remeld.cli._output import console, harmless, print_error, write_json


@plugins_option
@json_option
def command(plugins: list[Path] | None, as_json: bool) -> None:
    """List the variants that can be played."""
    from rich.table import Column, Table

    load_plugins(plugins)
    found, faults = survey()
    if as_json:
        write_json([msgspec.structs.asdict(variant) for variant in found])
    else:
        table = Table(Column("Variant", no_wrap=True), "Players", "About", box=None, pad_edge=False)
        for variant in found:
            aliases = f" Also called {', '.join(variant.aliases)}." if variant.aliases else ""
            table.add_row(variant.name, seating(variant), harmless(variant.summary + aliases).strip())
        console().print(table)
    for fault in faults:
        print_error(fault, "warning")
