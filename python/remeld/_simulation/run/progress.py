"""Telling the user how far a simulation has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Show = Callable[[int, int], object]
"""Takes the games done, and their total."""
Progress = bool | Show | None


@contextmanager
def progress_display(progress: Progress, unit: str = "") -> Iterator[Show]:
    """With no `unit`, the bar has only a percentage."""
    if progress is None:
        progress = sys.stderr is not None and sys.stderr.isatty()
    if progress is True:
        with _bar(unit) as show:
            yield show
    else:
        yield progress if callable(progress) else lambda done, total: None


@contextmanager
def _bar(unit: str) -> Iterator[Show]:
    from rich import progress
    from rich.console import Console

    count = progress.TextColumn(f"{{task.completed:,}} of {{task.total:,}} {unit}" if unit else "")
    columns = progress.BarColumn(), progress.TaskProgressColumn(), count, progress.TimeRemainingColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4, redirect_stdout=False
    ) as bar:

        def show(done: int, total: int) -> None:
            # Begun at the first count, so that games which were resumed do not pass for speed.
            task = bar.task_ids[0] if bar.task_ids else bar.add_task(unit, total=total, completed=done)
            bar.update(task, total=total, completed=done)

        yield show
