"""`remeld arrange`."""

from pathlib import Path

import click
import msgspec

from remeld._core import Position, Table, arranged_json
from remeld._support.messages import counted
from remeld.cli._arguments import (
    chosen_rules,
    colours_option,
    json_option,
    load_plugins,
    players_option,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import write_json
from remeld.cli._parameters import Number, argument
from remeld.errors import InputError, SearchLimit

USUAL_LIMIT, MOST_LISTED = 1000, 1_000_000
_LIMIT_HELP = f"With --all, list at most this many. By default, {USUAL_LIMIT}."


@variant_argument
@argument("cards", "CARDS", 'The cards, in any order: "r5 r6 r7 j".', nargs=-1, required=True)
@click.option("--all", "every", is_flag=True, help="Count every arrangement, and list them.")
@click.option("--count", is_flag=True, help="Count every arrangement, and list none.")
@click.option("--limit", type=Number(int, 0, MOST_LISTED), help=_LIMIT_HELP)
@click.option("--budget", type=Number(int, 1), help="The most steps of each search.")
@colours_option
@players_option
@settings_option
@plugins_option
@json_option
def command(
    variant: str,
    cards: tuple[str, ...],
    every: bool,
    count: bool,
    limit: int | None,
    budget: int | None,
    colours: str | None,
    players: int | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Split cards into melds, or name the fewest to take away."""
    load_plugins(plugins)
    rules = chosen_rules(variant, players, settings)
    given = Position(rules, hand=" ".join(cards), colours=colours)
    if not given.hand:
        raise InputError('give the cards, as in: remeld arrange rummikub "r5 r6 r7 j"')
    listed = 0 if count else USUAL_LIMIT if every and limit is None else limit
    try:
        found = arranged_json(given, listed, budget)
    except SearchLimit as error:
        raise SearchLimit(f"{error}; raise --budget") from None
    if as_json:
        write_json(msgspec.Raw(found))
    else:
        _show(given, colours, msgspec.json.decode(found, type=_Arranged))


class _Arranged(msgspec.Struct):
    melds: bool
    table: list[str]
    remove: list[str]
    count: int | str | None = None
    exact: bool = True
    arrangements: list[list[str]] = []


def _show(given: Position, colours: str | None, found: _Arranged) -> None:
    from remeld.cli._screen import Screen

    def read(table: list[str]) -> Table:
        return Position(given.rules, table, colours=colours).table

    screen, cards = Screen(given.tiles), given.hand
    noun, listed = screen.noun, found.arrangements
    if not found.melds:
        fewest = counted(len(found.remove), noun)
        screen.say(f"No arrangement. Take away {fewest}: ", screen.cards(cards & found.remove), style="bold")
    elif found.count is None:
        screen.heading(f"All {counted(len(cards), noun)} meld.")
    else:
        screen.heading(f"{'' if found.exact else 'At least '}{counted(int(found.count), 'arrangement')}.")
        for number, table in enumerate(listed, 1):
            screen.row(f"{number}.", [screen.cards(meld) for meld in read(table)], " / ")
        if listed and (len(listed) < int(found.count)):
            screen.say(f"These are the first {len(listed):,}; --limit lists more.")
        if not found.exact:
            screen.say("That is not exact: counting them all takes more steps or memory than a search is allowed.")
    if found.table and (found.count is None or not found.melds):
        screen.table(read(found.table))
