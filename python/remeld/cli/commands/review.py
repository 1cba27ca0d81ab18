"""`remeld review`."""

from pathlib import Path

import click

from remeld.cli._arguments import (
    advice_goal_option,
    assume_option,
    json_option,
    load_plugins,
    plugins_option,
    sample_seed_option,
    samples_option,
)
from remeld.cli._output import write_json
from remeld.cli._parameters import PATH, Number, argument, repeatable

_SEAT_HELP = "A seat to review. By default, those of the people, or else all."


@argument("file", "FILE", "A saved game or match.", type=PATH)
@repeatable("--seat", type=Number(int), help=_SEAT_HELP)
@click.option("--deal", type=Number(int), help="One deal of a match, counted from 0. By default, all.")
@click.option("--worst", type=Number(int), default=5, help="How many moves to show.")
@advice_goal_option
@assume_option
@samples_option(100)
@sample_seed_option
@plugins_option
@json_option
def command(
    file: Path,
    seat: list[int] | None,
    deal: int | None,
    worst: int,
    goal: str,
    assume: str,
    samples: int,
    seed: int,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Find the moves of a saved game that lost the most."""
    from remeld._advice.adviser import assumed
    from remeld._advice.api import review
    from remeld._engine.advising import review_data
    from remeld._play import records, saves
    from remeld._play.game import Game
    from remeld._play.match import Match
    from remeld.cli._advice import goal_of, show_review
    from remeld.cli._screen import Screen

    def parse(text: str) -> tuple[Game | Match, list[saves.Seat]]:
        if not isinstance(stored := saves.decode_either(text), saves.SavedMatch):
            return records.game_of(stored), []
        return saves.match_of(stored), list(stored.seats or ())

    load_plugins(plugins)
    played, seated = saves.read(file, parse)
    people = [place for place, one in enumerate(seated) if not one.bot]
    lapses = review(
        played, seat or people or None, goal_of(goal), worst=worst, samples=samples, seed=seed, assume=assume, deal=deal
    )
    if as_json:
        return write_json(review_data(lapses, played.rules.tiles, assume))
    names = [one.name for one in seated] or [f"Seat {place}" for place in range(played.rules.players)]
    show_review(Screen(played.rules.tiles), lapses, names, goal_of(goal), assumed(assume).name)
