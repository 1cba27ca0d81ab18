"""`remeld advise`."""

from pathlib import Path

import click

from remeld._core import Position
from remeld.cli._arguments import (
    advice_goal_option,
    assume_option,
    chosen_rules,
    colours_option,
    json_option,
    load_plugins,
    plugins_option,
    sample_seed_option,
    samples_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import write_json
from remeld.cli._parameters import Number, repeatable
from remeld.cli._typed_position import heap_option, loose_option, opened_option, table_option, typed_position


@variant_argument
@repeatable("--hand", required=True, metavar="CARDS", help='Your hand, such as "7H TC TS" or "r7 b13 j".')
@click.option(
    "--others", required=True, metavar="N,...", help="How many cards seats 1, 2 and so on hold. You are seat 0."
)
@table_option
@heap_option
@loose_option
@click.option("--stock", type=Number(int), help="The cards in the stock, as a check. By default, all the rest.")
@click.option("--retired", default="", show_default=False, metavar="CARDS", help="Cards that have left the game.")
@opened_option
@click.option(
    "--others-unopened",
    metavar="SEATS",
    help="The other seats that have made no play yet. By default all on an empty table, and otherwise none.",
)
@click.option(
    "--passed",
    default="",
    show_default=False,
    metavar="SEATS",
    help="The seats that have passed on an empty stock since the last play.",
)
@click.option("--phase", metavar="NAME", help="Where the turn is. By default, where cards can first be laid.")
@click.option("--turns-left", type=Number(int), help="In a last round, how many turns follow yours.")
@advice_goal_option
@assume_option
@samples_option(200)
@sample_seed_option
@colours_option
@click.option("--players", type=Number(int), help="How many play. By default, you and --others.")
@settings_option
@plugins_option
@json_option
def command(
    variant: str,
    hand: list[str],
    others: str,
    table: list[str] | None,
    heap: list[str] | None,
    loose: list[str] | None,
    stock: int | None,
    retired: str,
    opened: bool | None,
    others_unopened: str | None,
    passed: str,
    phase: str | None,
    turns_left: int | None,
    goal: str,
    assume: str,
    samples: int,
    seed: int,
    colours: str | None,
    players: int | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """List the sensible moves, each with its chance to win and its expected score."""
    from remeld._advice.api import advise
    from remeld._advice.typed_view import typed_view
    from remeld._engine.advising import advice_data
    from remeld.cli._advice import goal_of, numbers_of, show_advice
    from remeld.cli._hints import show_position
    from remeld.cli._screen import Screen

    load_plugins(plugins)
    sizes = numbers_of(others, "--others")
    rules = chosen_rules(variant, len(sizes) + 1 if players is None else players, settings)
    position = typed_position(rules, table, hand, loose, opened, heap, colours)
    waiting = None if others_unopened is None else numbers_of(others_unopened, "--others-unopened")
    passers = numbers_of(passed, "--passed")
    gone = Position(rules, hand=retired, colours=colours).hand
    view = typed_view(
        position, sizes, stock, unopened=waiting, passed=passers, retired=gone, phase=phase, turns_left=turns_left
    )
    appraisals = advise(view, goal_of(goal), samples=samples, seed=seed, assume=assume)
    if as_json:
        return write_json(advice_data(position, appraisals))
    show_position(screen := Screen(position.tiles), "Position", position)
    screen.say()
    show_advice(screen, position, appraisals)
