"""The call that starts a playtest."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from remeld._core import __version__
from remeld._play.game import MOST_SEED
from remeld._simulation.job import StudyOptions
from remeld._simulation.playtest.evidence import gather
from remeld._simulation.playtest.figures import Judged
from remeld._simulation.playtest.measuring import Measurer
from remeld._simulation.playtest.result import Playtest
from remeld._simulation.playtest.stages import WHOLE_WORK, Stages
from remeld._simulation.playtest.subjects import Subject, base_of, subject, swept
from remeld._simulation.playtest.verdict import sweep_verdict, verdict
from remeld._simulation.run.options import RunOptions
from remeld._simulation.run.progress import Progress, progress_display
from remeld._support.files import StrPath
from remeld._support.messages import shown, whole
from remeld._variants.lookup import VariantLike
from remeld._veto_audit.sample_deals import check_missed_plays
from remeld.errors import InputError

LEAST_EFFORT, MOST_EFFORT = 0.001, 100_000


def playtest(
    variant: VariantLike,
    players: int | None = None,
    *,
    seed: int = 0,
    effort: float = 1,
    base: VariantLike | bool = True,
    sweep: Mapping[str, Iterable[object]] | None = None,
    threads: int | None = None,
    processes: int | None = None,
    cluster: object = None,
    cluster_wait: float | None = None,
    out: StrPath | None = None,
    progress: Progress = None,
    allow_missed_plays: bool = False,
    **options: object,
) -> Playtest:
    """Lets many kinds of bot play a variant, and says whether it is a good game. Further keywords are its options.

    `effort` multiplies the number of games, and the time, which at 1 is within a minute on two cores.
    `base` is a variant to set it beside, or False for none. By default it is the variant without its options, or else
    the one that it builds on. `sweep` has lists of values for options, "players" or "variant"; each combination
    is set beside the variant as it is given. `out` is a folder for a folder of results from each study.
    The other arguments are those of `remeld.simulate`.
    """
    asked = StudyOptions(seed=seed, allow_missed_plays=allow_missed_plays)
    running = RunOptions(threads, processes, cluster, cluster_wait, out=out, progress=progress)
    return run_playtest(variant, players, options, base, sweep, effort, asked, running)


def run_playtest(
    variant: VariantLike,
    players: int | None,
    options: Mapping[str, object],
    base: VariantLike | bool,
    sweep: object,
    effort: float,
    asked: StudyOptions,
    running: RunOptions,
) -> Playtest:
    seed = whole(asked.seed, "the seed", 0, MOST_SEED)
    if isinstance(effort, bool) or not isinstance(effort, int | float) or not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise InputError(f"effort must be a number from {LEAST_EFFORT} to {MOST_EFFORT:,}, not {shown(effort)}")
    main = subject(variant, players, options)
    settings = [] if sweep is None else swept(variant, players, options, sweep)
    if isinstance(base, bool):
        reference = base_of(variant, main.rules, options) if base and not settings else None
    elif settings:
        raise InputError("a sweep is set beside the variant as it is given, so it takes no other base")
    else:
        reference = subject(base, main.rules.players, {})
    subjects = [main, *filter(None, [reference]), *settings]
    if any(one.rules._standing is not None for one in subjects):
        raise InputError("a playtest needs the rules of a whole match, not those of a later deal")
    warnings = [check_missed_plays(one.rules, "bots", asked.allow_missed_plays) for one in subjects]
    with progress_display(running.progress) as show:
        show(0, WHOLE_WORK)
        stages = Stages([one.rules for one in subjects], asked, effort, running, show)
        evidence = gather(stages, seed)
    measurer = Measurer(len(subjects), max(one.rules.players for one in subjects))

    def judged(one: Subject, beside: Subject | None) -> dict[str, Any]:
        figures = measurer.figures(one.name, evidence[one.rules])
        theirs = beside and measurer.figures(beside.name, evidence[beside.rules])
        changes = measurer.changes(evidence[one.rules], evidence[beside.rules]) if beside else {}
        return vars(figures) | {"base": theirs, "changes": changes, "verdict": verdict(figures, theirs, changes)}

    others = [Judged(**judged(one, main)) for one in settings]
    own = judged(main, reference)
    given = (
        [] if any(one.rules == main.rules for one in settings) else [replace(Judged(**own), name="the rules as given")]
    )
    return Playtest(
        **own,
        sweep=others,
        sweep_verdict=sweep_verdict([*others, *given]) if others else [],
        version=__version__,
        seed=seed,
        effort=effort,
        deals=stages.deals,
        warnings=list(dict.fromkeys(filter(None, warnings))),
    )
