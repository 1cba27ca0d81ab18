"""`remeld play`."""

from pathlib import Path

import click

from remeld.cli._arguments import (
    chosen_rules,
    load_plugins,
    optional_variant_argument,
    players_option,
    plugins_option,
    settings_option,
)
from remeld.cli._parameters import PATH, Number
from remeld.errors import InputError

_PEOPLE_HELP = "Who is at the keyboard: names with commas between, or how many. By default, one."
_BOTS_HELP = "A bot for each other seat, or one for all: beginner, casual, club, master or another. "
_BOTS_HELP += "By default, greedy."
_SAVE_HELP = "A new file to keep the match in. By default, remeld-VARIANT.json."


@optional_variant_argument
@players_option
@click.option("--people", metavar="NAMES", help=_PEOPLE_HELP)
@click.option("--bots", metavar="NAMES", help=_BOTS_HELP)
@click.option("--seed", type=Number(int), help="The seed of the shuffles. By default, a random one.")
@click.option("--save", type=PATH, metavar="FILE", help=_SAVE_HELP)
@click.option("--resume", type=PATH, metavar="FILE", help="Go on with a saved match.")
@settings_option
@plugins_option
def command(
    variant: str | None,
    players: int | None,
    people: str | None,
    bots: str | None,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
) -> None:
    """Play a match against bots or other people."""
    from remeld._play.match import Match
    from remeld.cli import _autosave
    from remeld.cli._seating import people_named, seated
    from remeld.cli._session import Session

    load_plugins(plugins)
    if resume is None and variant is not None and variant.lower().endswith(".json"):
        resume, variant = Path(variant), None
    names, others = people_named(people), [] if bots is None else bots.split(",")
    if resume is not None:
        if players is not None or seed is not None or settings:
            raise InputError("a resumed match keeps its players, seed and options")
        match, seats, autosave = _autosave.resume(resume, plugins or ())
        if variant is not None and chosen_rules(variant, None, None).variant != match.rules.variant:
            raise InputError(f"{resume} is a match of {match.rules.variant}, not of {variant}")
        if people is None and seats:
            names = [seat.name for seat in seats if not seat.bot]
    elif variant is None:
        raise InputError("name a variant, as in `remeld play machiavelli`, or go on with --resume FILE")
    else:
        rules = chosen_rules(variant, players, settings)
        if players is None and len(others) > 1:
            rules = chosen_rules(variant, len(names) + len(others), settings)
        elif players is None and len(names) > 1:
            allowed, least = rules._about.players or (), len(names) + len(others)
            rules = chosen_rules(variant, min((count for count in allowed if count >= least), default=least), settings)
        match, seats = Match(rules, seed=seed), []
        autosave = _autosave.Autosave(Path(f"remeld-{rules.variant}.json"))
    if not seats or people is not None or bots is not None:
        seats = seated(names, others, match.rules.players)
    kept = autosave if save is None else _autosave.Autosave.new(save)
    with _autosave.needing_plugins(autosave.plugins, plugins or ()):
        session = Session(match, seats, kept, plugins or ())
    session.run()
