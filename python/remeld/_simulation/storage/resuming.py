"""Whether a run may go on in a folder: it has the same arguments and code, and the stored deals play the same."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress

from remeld._simulation.design import Design
from remeld._simulation.fingerprints import Fingerprint
from remeld._simulation.statistics.tally import Tally, tally_of
from remeld._simulation.statistics.totals import totals_of
from remeld._simulation.storage.folder import REFILL, Folder, ShardMetadata
from remeld._simulation.storage.parquet import read_metadata, read_table
from remeld._simulation.storage.parts import Shard
from remeld._simulation.storage.rows import table_of
from remeld._simulation.tasks import Replay, Task
from remeld.errors import RecordError

_MOST_PROBES, _PROBE_SECONDS = 50, 0.3


def differences(found: Sequence[Design], wanted: Sequence[Design]) -> Iterator[str]:
    """Why the stored settings are not those that are wanted, or their beginning."""
    if len(found) != len(wanted):
        yield f"it has number of settings {len(found)}, not {len(wanted)}"
    for theirs, ours in zip(found, wanted, strict=False):
        old, new = _facts(theirs), _facts(ours)
        if theirs.matches == ours.matches and theirs.trials <= ours.trials:
            del old["size"]
        yield from (
            f"it has {name} {value}, not {new[name]}" for name, value in old.items() if value != new.get(name, value)
        )
        if theirs.measures != ours.measures:
            yield "a measure now gives other columns"
        if theirs.high_wins != ours.high_wins:
            yield "the variant's rules have changed"


def _facts(design: Design) -> dict[str, object]:
    basics = {name: getattr(design, name) for name in ("variant", "players", "seed", "rotations")}
    size = f"{design.games:,} {'matches' if design.matches else 'deals'}"
    measures = ",".join(column.name for column in design.measures) or "none"
    return basics | {"bots": ",".join(design.bots), "size": size, "the measures": measures} | design.options


def change_of_game(folder: Folder, wanted: Sequence[Design], fingerprint: Fingerprint, replay: Replay) -> str | None:
    """Why the deals to come would not be of the same game as those that are stored, if they would not."""
    earlier = folder.fingerprints[-1]
    if not folder.shards:
        return None
    if changed := fingerprint.changes(earlier):
        return f"{changed[0]} has changed since it began"
    if fingerprint.build == earlier.build and [one.rules for one in folder.plan.designs] != [
        one.rules for one in wanted
    ]:
        return "the variant's rules have changed"
    _require_sound(folder)
    doubts = fingerprint.doubts(earlier, earlier.version or folder.version)
    deals = _all_changed_deals(folder, replay) if doubts else _first_changed_deals(folder, replay)
    if (deal := next(deals, None)) is None:
        return None
    hidden = "a bot, a plugin or a measure reads something that has changed, or has chance of its own"
    return f"deal {deal} now plays differently: {' and '.join(doubts) or hidden}"


def _require_sound(folder: Folder) -> None:
    """A shard with no checksum must agree with its own tally, and hold what writing its rows again would."""
    schema = folder.schema()
    for shard in folder.without_checksum:
        path, design, columns = folder.path / shard.name, folder.plan.designs[shard.setting], folder.columns(shard)
        stated = Tally(read_metadata(path, ShardMetadata)[0].tally)
        is_sound = False
        with suppress(TypeError, ValueError, OverflowError):
            table = table_of(schema, design, folder.plan.segment_of(shard.setting, shard.start), columns)
            tally = tally_of(design, totals_of(design, columns), columns["turns"])
            is_sound = tally == stated and table.equals(read_table(path))
        if not is_sound:
            raise RecordError(f"{path} is damaged: its rows do not agree with its sums{REFILL}")


def _all_changed_deals(folder: Folder, replay: Replay) -> Iterator[int]:
    """If there are none, the folder is just what today's code would have written."""
    for shard in folder.shards:
        yield from _changed_deals(folder, shard, shard.stop, replay, math.inf)


def _first_changed_deals(folder: Folder, replay: Replay) -> Iterator[int]:
    """A quick look for what no fingerprint shows, such as a file that a bot reads as it plays."""
    firsts = {shard.setting: shard for shard in reversed(folder.shards)}
    for shard in firsts.values():
        stop = min(shard.stop, shard.start + _MOST_PROBES)
        yield from _changed_deals(folder, shard, stop, replay, time.monotonic() + _PROBE_SECONDS / len(firsts))


def _changed_deals(folder: Folder, shard: Shard, stop: int, replay: Replay, deadline: float) -> Iterator[int]:
    stored, design = folder.columns(shard), folder.plan.designs[shard.setting]
    rows = zip(*stored.values(), strict=True)
    for batch in replay(shard.setting, Task(shard.start, stop, rows=True)):
        for index, *row in zip(batch.columns["index"], *(batch.columns[name] for name in stored), strict=True):
            if tuple(row) != next(rows, None):
                yield design.locate(index)[0]
        if time.monotonic() > deadline:
            return
