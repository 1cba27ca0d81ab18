"""Arguments that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, get_args

import click

from remeld._core import DEFAULT_ASSUMED
from remeld._variants.lookup import read_options, resolve
from remeld._variants.registering import register
from remeld._variants.rules import Rules
from remeld.cli._parameters import PATH, F, Number, argument, repeatable

Goal = Literal["cards", "points"]
_VARIANT_HELP = "A variant's name, or a TOML file of house rules."

variant_argument = argument("variant", "VARIANT", _VARIANT_HELP)
optional_variant_argument = argument("variant", "[VARIANT]", _VARIANT_HELP, required=False)
players_option = click.option("--players", type=Number(int), help="How many play. By default, four.")
settings_option = repeatable("--option", "-o", "settings", metavar="KEY=VALUE", help="Set an option of the variant.")
plugins_option = repeatable(
    "--plugin", "plugins", type=PATH, metavar="FILE.py", help="Load a plugin that is not installed."
)
colours_option = click.option(
    "--colours", "--colors", metavar="LETTERS", help="Your own letters for the colours, such as r,b,h,o."
)
goal_option = click.option(
    "--goal", type=click.Choice(get_args(Goal), case_sensitive=False), default="cards", help="What to lay the most of."
)
advice_goal_option = click.option("--goal", default="wins", metavar="wins|score", help="What the moves are ranked by.")
assume_option = click.option(
    "--assume", default=DEFAULT_ASSUMED, metavar="BOT", help="The bot as which every seat plays on, yours too."
)
sample_seed_option = click.option("--seed", type=Number(int), default=0, help="The seed of the samples.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")


def samples_option(default: int) -> Callable[[F], F]:
    help = "On how many sampled deals each move is played out."
    return click.option("--samples", type=Number(int), default=default, help=help)


def load_plugins(plugins: list[Path] | None) -> None:
    for path in plugins or ():
        register(path)


def chosen_rules(variant: str, players: int | None, settings: list[str] | None) -> Rules:
    return resolve(variant, players, read_options(variant, settings or ()))
