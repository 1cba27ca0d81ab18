"""A position that is given by a command's flags."""

import click

from remeld._core import Position
from remeld._variants.rules import Rules
from remeld.cli._parameters import repeatable
from remeld.errors import IllegalMove

Typed = str | list[str] | None

table_option = repeatable("--table", metavar="MELDS", help='The melds, such as "8H 9H JK=TH / 2C 2D 2S".')
heap_option = repeatable("--heap", metavar="CARDS", help="Cards on the table, in any order, that the play must meld.")
loose_option = repeatable("--loose", metavar="CARDS", help="Face-up cards that are in no meld.")
opened_option = click.option(
    "--opened/--unopened",
    default=None,
    help="Whether you have made your first play. By default yes, unless the table and the heap are empty.",
)


def typed_position(
    rules: Rules, table: Typed, hand: Typed, loose: Typed, opened: bool | None, heap: Typed, colours: str | None
) -> Position:
    """Each of several `--table` flags may hold several melds."""
    melds = " / ".join(table) if isinstance(table, list) else table
    return read_position(rules, melds, hand, loose, opened, heap, colours, heap_name="--heap")


def read_position(
    rules: Rules,
    table: Typed,
    hand: Typed,
    loose: Typed,
    opened: bool | None,
    heap: Typed,
    colours: Typed,
    *,
    heap_name: str,
) -> Position:
    try:
        return Position(rules, table, hand, loose, opened, heap, colours=colours)
    except IllegalMove as refusal:
        refusal.args = (f"{refusal}. If the table is not in melds, give it as {heap_name}",)
        raise
