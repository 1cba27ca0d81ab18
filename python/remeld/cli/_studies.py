"""What the commands that run a study share."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from remeld.cli._output import print_error
from remeld.cli._parameters import PATH, Number

seed_option = click.option("--seed", type=Number(int), default=0, help="Decides every shuffle.")
threads_option = click.option("--threads", type=Number(int), help="How many cores to use. By default, all.")
processes_option = click.option("--processes", type=Number(int), help="Use this many processes, even for native bots.")
cluster_option = click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
cluster_wait_option = click.option(
    "--cluster-wait",
    type=Number(float),
    metavar="SECONDS",
    help="How long the cluster may have no workers. By default, an hour.",
)
out_option = click.option("--out", type=PATH, metavar="DIR", help="Keep a row a deal here, and resume from it.")
missed_plays_option = click.option(
    "--allow-missed-plays", is_flag=True, help="Run even if a veto hides legal plays from the bots."
)


@contextmanager
def studying(cluster: str | None, out: Path | None) -> Iterator[None]:
    """Prints each warning as one line, and after Ctrl-C says how to go on."""
    if cluster is not None:
        import logging

        # Several of Dask's loggers print a traceback when it loses its scheduler, which is reported here in a line.
        logging.disable()
    warnings.showwarning = lambda message, *place, **more: print_error(str(message), "warning")
    try:
        yield
    except KeyboardInterrupt:
        if out is not None:
            print_error(f"the same command goes on from what is saved in {out}", "stopped")
        raise
