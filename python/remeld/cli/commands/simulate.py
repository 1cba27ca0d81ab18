from pathlib import Path

import click

from remeld.cli._arguments import (
    json_option,
    load_plugins,
    players_option,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import console, write_json
from remeld.cli._parameters import PATH, Number, repeatable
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

BOTS_HELP = (
    "A bot for each seat, or one for all: a name, or FILE.py:NAME. A last ... repeats the bot before it. "
    "By default, greedy."
)
PRECISION_HELP = "Play until every win share is known to within this, such as 0.01. --deals is then a limit."
MEASURE_HELP = "Also measure this of each deal: common, one of those by name, or a function as FILE.py:NAME."
SWEEP_HELP = "Try each value of an option, players or variant, as in max_play=3..5,none. For bots, put / between."


@variant_argument
@players_option
@click.option("--deals", type=Number(int), help="How many deals to play. By default, 1000.")
@click.option("--matches", type=Number(int), help="Play this many whole matches instead.")
@seed_option
@click.option("--bots", metavar="NAME,...", help=BOTS_HELP)
@click.option("--rotate", is_flag=True, help="Play each shuffle with the bots in every seat.")
@settings_option
@repeatable("--sweep", "sweeps", metavar="KEY=VALUE,...", help=SWEEP_HELP)
@threads_option
@processes_option
@cluster_option
@click.option("--records", type=PATH, metavar="FILE", help="Write every move, one deal a line.")
@out_option
@click.option("--shard-size", type=Number(int), help="The most deals or matches in one file of --out.")
@plugins_option
@json_option
@click.option("--precision", type=Number(float), metavar="SHARE", help=PRECISION_HELP)
@repeatable("--measure", "measures", metavar="NAME,...", help=MEASURE_HELP)
@click.option("--turn-table", type=PATH, metavar="DIR", help="With --out, keep a row a turn here.")
@cluster_wait_option
@missed_plays_option
def command(
    variant: str,
    players: int | None,
    deals: int | None,
    matches: int | None,
    seed: int,
    bots: str | None,
    rotate: bool,
    settings: list[str] | None,
    sweeps: list[str] | None,
    threads: int | None,
    processes: int | None,
    cluster: str | None,
    records: Path | None,
    out: Path | None,
    shard_size: int | None,
    plugins: list[Path] | None,
    as_json: bool,
    precision: float | None,
    measures: list[str] | None,
    turn_table: Path | None,
    cluster_wait: float | None,
    allow_missed_plays: bool,
) -> None:
    """Let bots play many deals or matches, and say who wins."""
    from remeld._simulation.api import study
    from remeld._simulation.job import StudyOptions
    from remeld._simulation.report.terminal import show, study_parts
    from remeld._simulation.run.options import RunOptions
    from remeld._variants.lookup import read_options
    from remeld.cli._sweeps import read_sweeps

    load_plugins(plugins)
    options, over = read_options(variant, settings or ()), read_sweeps(variant, sweeps or ())
    fixed: dict[str, object] = {"players": players, **options, **({} if bots is None else {"bots": bots})}
    asked = StudyOptions(deals, matches, seed, rotate, precision, measures, allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, records, out, turn_table, shard_size)
    with studying(cluster, out):
        summaries = study(variant, over, fixed, asked, running)
    if as_json:
        write_json(summaries if over else summaries[0])
    else:
        show(study_parts(summaries), console())
