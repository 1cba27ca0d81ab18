"""The unit of work: a task for some trials, and the batch that comes back."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from remeld._simulation.design import Columns
from remeld._simulation.statistics.tally import Tally
from remeld._simulation.statistics.totals import Totals


class Task(Struct, frozen=True):
    """Asks for the trials from `start` to before `stop`, and says what to bring back besides their tally."""

    start: int
    stop: int
    rows: bool = False
    records: bool = False
    turns: bool = False
    totals: bool = False


class Batch(Struct, frozen=True):
    """A task, played. What it did not ask for is empty, but for the column `index`."""

    task: Task
    tally: Tally
    columns: Columns
    records: bytes
    turns: Sequence[bytes]
    """Each deal's turns, as the core packs them."""
    totals: Totals
    seconds: float


Replay = Callable[[int, Task], Iterator[Batch]]
"""Plays a task for a setting, a batch at a time, to compare it with what was stored."""
