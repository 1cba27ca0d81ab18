"""`remeld solve --batch`: positions in, answers out, one a line."""

from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec
from msgspec import Raw, Struct

from remeld._core import Play, Position, solve_all
from remeld._engine.questions import answer
from remeld._variants.lookup import options_as_typed, resolve, rules_named
from remeld._variants.rules import Rules
from remeld.cli._batch_lines import BatchLine, LineReader, batches_of, salvaged_id
from remeld.cli._output import complain, output
from remeld.errors import InputError, RemeldError, SearchLimit

if TYPE_CHECKING:
    from remeld._core import _Goal, _Ties

MOST_COMPLAINTS = 10


class Failure(Struct, omit_defaults=True):
    id: object
    error: str
    best: Raw | None = None
    """The best play that a search found before its budget ran out."""


def solve_batch(
    path: str,
    usual: Rules | None,
    goal: "_Goal",
    ties: "_Ties",
    budget: int | None,
    threads: int | None,
    colours: str | None,
) -> None:
    """Answers every line. `usual` is the rules of a line that names no variant, and `colours` likewise."""
    encoder, count, failures = msgspec.json.Encoder(), 0, 0
    asker = _Asker(usual, colours)
    for lines in batches_of(path):
        asked = [asker.ask(number, text) for number, text in lines]
        positions = [position for _, position in asked if isinstance(position, Position)]
        plays = iter(solve_all(positions, goal, ties, threads, budget))
        replies = [
            reply(id, position, next(plays)) if isinstance(position, Position) else Failure(id, position)
            for id, position in asked
        ]
        for (number, _), one in zip(lines, replies, strict=True):
            if isinstance(one, Failure):
                one.error, failures = f"line {number}: {one.error}", failures + 1
                if failures <= MOST_COMPLAINTS:
                    complain(one.error)
        count += len(lines)
        output().buffer.write(encoder.encode_lines(replies))
        output().buffer.flush()
    if failures:
        raise InputError(f"{failures:,} of {count:,} lines could not be answered")


def reply(id: object, position: Position, outcome: tuple[Play, bool] | RemeldError | None) -> Raw | Failure:
    if not isinstance(outcome, RemeldError):
        return answer(id, position, None) if outcome is None else answer(id, position, *outcome)
    best = outcome.play if isinstance(outcome, SearchLimit) else None
    return Failure(id, str(outcome), None if best is None else answer(id, position, best))


class _Asker:
    """Makes a position of each line. It gives each warning once, for the first line that earns it."""

    def __init__(self, usual: Rules | None, colours: str | None) -> None:
        self._usual, self._colours, self._number, self._warned = usual, colours, 0, set[str]()
        self._reader, self._plain_rules = LineReader(self._warn), lru_cache(maxsize=256)(rules_named)

    def ask(self, number: int, text: str) -> tuple[object, Position | str]:
        """A line's id, and its position or why it has none."""
        self._number = number
        try:
            line = self._reader.read(text)
            rules = self._rules(line)
            if line.colours is None:
                line.colours = self._colours
            position = line.position(rules)
        except RemeldError as error:
            return salvaged_id(text), str(error)
        return line.id, position

    def _rules(self, line: BatchLine) -> Rules:
        if line.variant:
            rules = None if line.options else self._plain_rules(line.variant, line.players)
            return rules or rules_named(line.variant, line.players, options_as_typed(line.variant, line.options or {}))
        if self._usual is None:
            raise InputError('it names no "variant"')
        return resolve(self._usual, line.players, options_as_typed(self._usual.variant, line.options or {}))

    def _warn(self, warning: str) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            complain(f"line {self._number}: {warning}", "warning")
