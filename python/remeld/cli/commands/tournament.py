from pathlib import Path

import click

from remeld.cli._arguments import (
    chosen_rules,
    json_option,
    load_plugins,
    players_option,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import console, write_json
from remeld.cli._parameters import Number
from remeld.cli._studies import (
    cluster_option,
    cluster_wait_option,
    missed_plays_option,
    out_option,
    processes_option,
    seed_option,
    studying,
    threads_option,
)


@variant_argument
@click.option("--bots", required=True, metavar="NAME,...", help="The bots to rank: each a name, or FILE.py:NAME.")
@players_option
@click.option("--deals", type=Number(int), help="How many deals each pair of bots plays. By default, 1000.")
@click.option("--matches", type=Number(int), help="Play this many whole matches instead.")
@seed_option
@settings_option
@threads_option
@processes_option
@cluster_option
@cluster_wait_option
@out_option
@plugins_option
@json_option
@missed_plays_option
def command(
    variant: str,
    bots: str,
    players: int | None,
    deals: int | None,
    matches: int | None,
    seed: int,
    settings: list[str] | None,
    threads: int | None,
    processes: int | None,
    cluster: str | None,
    cluster_wait: float | None,
    out: Path | None,
    plugins: list[Path] | None,
    as_json: bool,
    allow_missed_plays: bool,
) -> None:
    """Rank bots by playing every pair of them on the same shuffles."""
    from remeld._simulation.job import StudyOptions
    from remeld._simulation.report.terminal import show
    from remeld._simulation.run.options import RunOptions
    from remeld._simulation.tournament import play_tournament

    load_plugins(plugins)
    asked = StudyOptions(deals, matches, seed, allow_missed_plays=allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, out=out)
    with studying(cluster, out):
        result = play_tournament(chosen_rules(variant, players, settings), bots, asked, running)
    if as_json:
        write_json(result)
    else:
        show(result._parts(), console())
