from pathlib import Path

import click

from remeld._support.messages import counted
from remeld._variants.lookup import read_options
from remeld.cli._arguments import (
    json_option,
    load_plugins,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import output, print_error, write_json
from remeld.cli._parameters import PATH, Number
from remeld.errors import RemeldError


@variant_argument
@click.option("--players", type=Number(int), help="Check one player count. By default, every count.")
@click.option("--deals", type=Number(int), default=6, help="Deals at each player count.")
@click.option("--seed", type=Number(int), default=0, help="The seed of the deals.")
@click.option("--save", type=PATH, metavar="FILE", help="Save a failing deal as it stood before the move.")
@settings_option
@plugins_option
@json_option
def command(
    variant: str,
    players: int | None,
    deals: int,
    seed: int,
    save: Path | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Play seeded deals of a variant and check that it is sound."""
    from msgspec.structs import asdict

    from remeld.testing import CheckFailed, check_variant
    from remeld.testing._checked_deal import CHECKS

    load_plugins(plugins)
    try:
        report = check_variant(variant, players, deals=deals, seed=seed, **read_options(variant, settings or ()))
    except CheckFailed as error:
        if as_json:
            fields = ("check", "players", "seed", "deal", "move", "reason")
            write_json({"passed": False, **{name: getattr(error, name) for name in fields}})
        if save is not None and error.game is not None:
            try:
                error.game.save(save)
            except RemeldError as refusal:
                print_error(str(refusal))
        raise
    if as_json:
        write_json({"passed": True, **asdict(report)})
    else:
        counts = ", ".join(map(str, report.players))
        played = f"{counted(report.deals, 'deal')} and {counted(report.moves, 'move')} with {counts} players"
        print(
            f"{report.variant} passes: {played}, seed {report.seed}.", *CHECKS.values(), sep="\n  ok  ", file=output()
        )
        if report.veto is not None:
            print(report.veto, file=output())
    for skipped in report.skipped:
        print_error(skipped, "not checked")
