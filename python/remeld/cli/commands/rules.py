from pathlib import Path

import click
import msgspec

from remeld.cli._arguments import (
    chosen_rules,
    json_option,
    load_plugins,
    players_option,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import console, harmless, write_json
from remeld.cli._parameters import Number

MOST_COLUMNS = 100


@variant_argument
@players_option
@settings_option
@click.option("--deal", type=Number(int), default=0, help="For this deal of a match, counted from 0.")
@plugins_option
@json_option
def command(
    variant: str, players: int | None, settings: list[str] | None, deal: int, plugins: list[Path] | None, as_json: bool
) -> None:
    """Describe a variant's rules and options."""
    import textwrap

    from remeld._variants.description import describe

    load_plugins(plugins)
    rules = chosen_rules(variant, players, settings).for_deal(deal)
    if as_json:
        write_json(msgspec.Raw(rules.to_json()))
        return
    screen = console()
    width = max(20, min(screen.width, MOST_COLUMNS))
    for place, (heading, paragraphs) in enumerate(describe(rules)):
        heading += " (-o NAME=VALUE)" * (heading == "Options")
        screen.print(f"\n{heading}" if place else heading, style="bold")
        for paragraph in map(harmless, paragraphs):
            rest = "    " if paragraph.startswith("- ") else "  "
            lines = textwrap.fill(paragraph, width, initial_indent="  ", subsequent_indent=rest, break_on_hyphens=False)
            screen.print(lines, soft_wrap=True)
