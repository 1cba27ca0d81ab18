import os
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
from remeld.cli._output import console, print_error, write_json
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
from remeld.errors import InputError

BASE_HELP = "The variant to set it beside, or none. By default, itself without -o, or else the one that it builds on."
EFFORT_HELP = "Play this many times as many games. At 1 it takes under a minute on two cores."
PAGE_HELP = "Where to write the page with plots. By default VARIANT-playtest.html."
SWEEP_HELP = "Set each value of an option, players or variant side by side, as in max_play=3..5,none."


@variant_argument
@players_option
@seed_option
@settings_option
@click.option("--base", metavar="VARIANT", help=BASE_HELP)
@repeatable("--sweep", "sweeps", metavar="KEY=VALUE,...", help=SWEEP_HELP)
@click.option("--effort", type=Number(float), default=1, help=EFFORT_HELP)
@click.option("--output", "page", type=PATH, metavar="FILE", help=PAGE_HELP)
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
    players: int | None,
    seed: int,
    settings: list[str] | None,
    base: str | None,
    sweeps: list[str] | None,
    effort: float,
    page: Path | None,
    threads: int | None,
    processes: int | None,
    cluster: str | None,
    cluster_wait: float | None,
    out: Path | None,
    plugins: list[Path] | None,
    as_json: bool,
    allow_missed_plays: bool,
) -> None:
    """Say whether a variant is a good game: its length, its fairness, and whether hoarding or skill pays."""
    from remeld._simulation.job import StudyOptions
    from remeld._simulation.playtest.api import run_playtest
    from remeld._simulation.playtest.tables import terminal_parts
    from remeld._simulation.report.terminal import show
    from remeld._simulation.run.options import RunOptions
    from remeld._variants.lookup import read_options
    from remeld.cli._sweeps import read_sweeps

    load_plugins(plugins)
    options, over = read_options(variant, settings or ()), read_sweeps(variant, sweeps) if sweeps else None
    beside = True if base is None else base.strip().lower() != "none" and base
    asked = StudyOptions(seed=seed, allow_missed_plays=allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, out=out)
    page = _place_of_page(page, variant)
    with studying(cluster, out):
        result = run_playtest(variant, players, options, beside, over, effort, asked, running)
    if as_json:
        write_json(result)
    else:
        show(terminal_parts(result), console())
    if page:
        print_error(str(result.report(page)), "The page with plots")


def _place_of_page(given: Path | None, variant: str) -> Path | None:
    """Checked before any game is played. Only a page that was asked for by name is worth a refusal."""
    from remeld._simulation.report.document import REPORT
    from remeld._simulation.storage.paths import expanded, real
    from remeld._support.extras import MissingExtra, require_extra
    from remeld._support.writing import is_special, require_replaceable

    page = expanded(given or f"{Path(variant.strip()).stem}-playtest.html")
    try:
        require_extra("data", "a page with plots", "matplotlib")
        if page.is_dir() or not (is_special(page) or os.access(real(page).parent, os.W_OK)):
            raise InputError(f"cannot write {page}: it is a folder, or is in none that can be written to")
        require_replaceable(page, REPORT)
    except (InputError, MissingExtra) as error:
        if given:
            raise
        print_error(f"there will be no page: {error}", "warning")
        return None
    return page
