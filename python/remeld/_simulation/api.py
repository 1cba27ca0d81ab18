"""The calls that start a simulation."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from remeld._simulation.job import StudyOptions, job_for, seating
from remeld._simulation.run.options import RunOptions
from remeld._simulation.run.progress import Progress
from remeld._simulation.run.runner import run
from remeld._simulation.summary import Summary
from remeld._support.files import StrPath
from remeld._support.messages import shown
from remeld._variants.idle_options import idle_options
from remeld._variants.lookup import VariantLike
from remeld._variants.rules import Rules
from remeld.errors import InputError

MOST_SETTINGS = 1000


def simulate(
    variant: VariantLike,
    players: int | None = None,
    *,
    bots: object = "greedy",
    deals: int | None = None,
    matches: int | None = None,
    seed: int = 0,
    rotate: bool = False,
    threads: int | None = None,
    processes: int | None = None,
    cluster: object = None,
    records: StrPath | None = None,
    out: StrPath | None = None,
    shard_size: int | None = None,
    progress: Progress = None,
    precision: float | None = None,
    measures: object = None,
    turn_table: StrPath | None = None,
    cluster_wait: float | None = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> Summary:
    """Plays `deals` deals (by default 1,000) or `matches` matches. Further keywords are the variant's options.

    Where the rules change by deal, it plays matches that come to about that many deals.
    `bots` has one for each seat or one for all, and a last `...` repeats the one before it. With `rotate`, each
    shuffle is played with the bots in every rotation, and the number of games is rounded up to fit.
    With a `precision`, it stops once every win share is known to within that, and the number of games is only a limit.
    `measures` are the names of native ones, and functions of a finished `Game`.
    A veto that hides legal plays from the bots is refused, unless `allow_missed_plays`.

    It uses every core, or `threads` of them, or that many `processes`, or a Dask `cluster`: an address or a client.
    `records` is a file for every move. `out` is a folder for a row a deal, at most `shard_size` games to a file, from
    which the same call resumes, and `turn_table` a second for a row a turn. `progress` shows or hides the bar, or is
    called with the games done and their total. `cluster_wait` is how many seconds a cluster may have no workers.
    """
    asked = StudyOptions(deals, matches, seed, rotate, precision, measures, allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, records, out, turn_table, shard_size, progress)
    return study(variant, {}, {**options, "players": players, "bots": bots}, asked, running)[0]


def sweep(variant: VariantLike, over: Mapping[str, Iterable[object]], **arguments: Any) -> list[Summary]:
    """Simulates every combination of the values in `over`, the last key changing fastest, with the same seed.

    A key is an option, "players", "bots" or "variant". The other arguments are those of `remeld.simulate`.
    """
    axes = _axes(over, arguments)

    def taken(names: Iterable[str]) -> dict[str, Any]:
        return {name: arguments.pop(name) for name in names if name in arguments}

    running, asked = (
        RunOptions(**taken(RunOptions.__struct_fields__)),
        StudyOptions(**taken(StudyOptions.__struct_fields__)),
    )
    return study(variant, axes, arguments, asked, running)


def study(
    variant: VariantLike, over: object, fixed: Mapping[str, Any], asked: StudyOptions, running: RunOptions
) -> list[Summary]:
    """Plays a sweep. `fixed` has the options that are not swept, and may have "players" and "bots"."""
    combinations, settings = combinations_of(over, fixed), []
    for values in combinations:
        options: dict[str, Any] = {**fixed, **values}
        named = options.pop("variant", variant), options.pop("players", None)
        bots = options.pop("bots", "greedy")
        settings.append(seating(*named, options, bots))
    every_rules = [rules for rules, _ in settings]
    asked = asked.suited_to(every_rules)
    for name in combinations[0]:
        require_effect(name, every_rules, plays_matches=asked.matches is not None)
    return run([job_for(rules, seated, asked) for rules, seated in settings], running, asked.precision)


def require_effect(name: str, every_rules: Sequence[Rules], *, plays_matches: bool) -> None:
    option = every_rules[0]._declared.get(name)
    if option and str(option.field).startswith("match.") and not plays_matches:
        raise InputError(f"sweeping {name} would compare equal games: it has no effect on single deals. Play matches")
    reasons = [idle_options(rules).get(name) for rules in every_rules]
    if all(reasons):
        raise InputError(f"sweeping {name} would compare equal games: it has no effect, since {reasons[0]}")


def combinations_of(over: object, fixed: Mapping[str, object]) -> list[dict[str, object]]:
    """The swept values of each setting. With nothing to sweep, there is one setting."""
    axes = _axes(over, fixed)
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def _axes(over: object, fixed: Mapping[str, object]) -> dict[str, list[object]]:
    if not isinstance(over, Mapping):
        raise InputError(f"expected a dict of the values to sweep, not {shown(over)}")
    axes = {}
    for name, values in over.items():
        if fixed.get(name) is not None:
            raise InputError(f"{name} is both set and swept")
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise InputError(f"expected a list of values for {shown(name)}, not {shown(values)}")
        axes[name] = list(itertools.islice(values, MOST_SETTINGS + 1))
        if not axes[name]:
            raise InputError(f"there are no values to sweep for {shown(name)}")
        if math.prod(map(len, axes.values())) > MOST_SETTINGS:
            raise InputError(f"a sweep may have at most {MOST_SETTINGS:,} settings")
    return axes
