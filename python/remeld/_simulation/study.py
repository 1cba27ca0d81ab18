"""A folder of results, opened."""

from pathlib import Path

from msgspec import structs

from remeld._bots.lineup import Lineup
from remeld._migrations.results import may_have_unchecked_veto
from remeld._play.game import Game
from remeld._simulation.design import Design, rotated
from remeld._simulation.fingerprints import this_build
from remeld._simulation.job import lineup_of, seating
from remeld._simulation.report.document import write_document
from remeld._simulation.run.games import replayed
from remeld._simulation.storage.parts import part_holding
from remeld._simulation.storage.paths import expanded, require_outside
from remeld._simulation.summary import Summary, summaries_of
from remeld._support.extras import require_extra
from remeld._support.files import StrPath
from remeld._support.messages import whole
from remeld._variants.lookup import stored_rules
from remeld._veto_audit.sample_deals import check_missed_plays
from remeld.errors import InputError, RecordError, RemeldError


class Study:
    """What `simulate` or `sweep` had written to a folder when `load` read it. The run need not have finished."""

    def __init__(self, folder: StrPath) -> None:
        require_extra("data", "a folder of results", "pyarrow")
        from remeld._simulation.storage.folder import Folder

        self._folder = Folder(expanded(folder, "read"))

    @property
    def summaries(self) -> list[Summary]:
        """One for each setting that has any results."""
        return summaries_of(
            list(map(_with_warning, self._folder.plan.designs)), self._folder.played(), self._folder.version
        )

    @property
    def done(self) -> int:
        """How many deals or matches the folder holds."""
        return self._folder.games

    @property
    def total(self) -> int:
        """How many the run was to play."""
        return self._folder.plan.games

    def game(self, index: int, bots: object = None) -> Game:
        """The finished deal of the row with this `index`, played again and checked against the row.

        Bots that were not given by a registered name must be given again, in the same way, as `bots`.
        """
        folder, plan = self._folder, self._folder.plan
        index = whole(index, "the index", 0, plan.indexes - 1)
        segment = plan.segment_at(index)
        design = plan.designs[segment.setting]
        deal, rotation = design.locate(index - segment.offset)
        if (recorded := self._row(segment.setting, index - segment.offset)) is None:
            raise InputError(f"{folder.path} has no deal with the index {index}")
        rules = stored_rules(design.format, design.variant, design.players, design.options)
        if bots is not None:
            lineup = lineup_of(seating(rules, None, {}, bots)[1], rotation, rules)
        else:
            try:
                lineup = Lineup(rotated(design.bots, rotation), rules)
            except InputError as error:
                advice = "Register the plugin that has it, or give the run's bots to Study.game or to --bots"
                raise InputError(f"{error}. {advice}") from None
        game = replayed(rules, design.seed, deal, lineup, is_in_match=design.matches)
        if (result := game.result) is None or recorded != [result.end, result.turns, *result.scores]:
            played_by = folder.fingerprints[-1]
            cause = "a bot or a plugin has changed"
            if played_by.build != this_build():
                cause = f"it was played by Remeld {played_by.version or folder.version}, in a build other than this one"
            raise RecordError(f"deal {index} of {folder.path} now plays differently: {cause}")
        return game

    def report(self, path: StrPath | None = None) -> Path:
        """Writes one self-contained HTML page, by default beside the folder, and returns its path."""
        require_extra("data", "a report")
        from remeld._simulation.report.page import page

        if not self.done:
            raise InputError(f"{self._folder.path} holds no results yet")
        folder = self._folder.path.resolve()
        target = folder.parent / f"{folder.name}.html" if path is None else expanded(path)
        require_outside(self._folder.path, target, "the report")
        write_document(target, page(folder.name, self.summaries, self.done, self.total))
        return target

    def _row(self, setting: int, index: int) -> list[object] | None:
        """How a deal ended, its length and its scores, by its index within its setting."""
        design = self._folder.plan.designs[setting]
        if (place := part_holding(self._folder.shards, setting, index // design.span)) is None:
            return None
        columns = self._folder.columns(self._folder.shards[place])
        if index not in columns["index"]:
            return None
        row = columns["index"].index(index)
        return [columns[name][row] for name in ("end", "turns", *(f"score_{seat}" for seat in range(design.players)))]

    def __repr__(self) -> str:
        return f"<Study in {self._folder.path}: {self.done:,} of {self.total:,} played>"


def _with_warning(design: Design) -> Design:
    if not may_have_unchecked_veto(design.format, design.rules):
        return design
    try:
        rules = stored_rules(design.format, design.variant, design.players, design.options)
    except RemeldError:
        return structs.replace(design, warning=f"{design.variant} is not loaded, and may have a veto that hid plays.")
    return structs.replace(design, warning=check_missed_plays(rules, "bots", allow=True))


def load(folder: StrPath) -> Study:
    """Opens the `out` folder of a simulation or a sweep."""
    return Study(folder)
