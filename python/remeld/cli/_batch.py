"""`remeld solve --batch`: positions in, answers out, one a line."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec
from msgspec import Raw, Struct

from remeld._core import Play, Position, answer_lines
from remeld._engine.questions import answer
from remeld._variants.lookup import options_as_typed, resolve, rules_named
from remeld._variants.rules import Rules
from remeld.cli._batch_lines import BatchLine, LineReader, batches_of, id_of_bad_line
from remeld.cli._output import output, print_error
from remeld.cli._typed_position import read_position
from remeld.errors import InputError, RemeldError, SearchLimit

MOST_ERRORS_SHOWN = 10


class Failure(Struct, omit_defaults=True):
    id: object
    error: str
    best: Raw | None = None
    """The best play that a search found before its budget ran out."""


def solve_batch(
    path: str, rules: Rules | None, usual: dict[str, object], ignored: Iterable[str], threads: int | None
) -> None:
    """Answers every line. `rules` are for a line that names no variant, and `usual` has values for other keys."""
    encoder, count, failures = msgspec.json.Encoder(), 0, 0
    reader = _PositionReader(rules, usual, ignored)
    for lines in batches_of(path):
        asked = [reader.read(text) for _, text in lines]
        plays = iter(answer_lines([one for one in asked if not isinstance(one, Failure)], threads))
        replies = [one if isinstance(one, Failure) else reply(one[1].id, one[0], next(plays)) for one in asked]
        for (number, _), one in zip(lines, replies, strict=True):
            if isinstance(one, Failure):
                one.error, failures = f"line {number}: {one.error}", failures + 1
                if failures <= MOST_ERRORS_SHOWN:
                    print_error(one.error)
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


class _PositionReader:
    def __init__(self, rules: Rules | None, usual: dict[str, object], ignored: Iterable[str]) -> None:
        self._usual_rules, self._lines = rules, LineReader(ignored)
        self._usual = [(key, value) for key, value in usual.items() if value is not None]
        self._plain_rules = lru_cache(maxsize=256)(rules_named)

    def read(self, text: str) -> tuple[Position, BatchLine] | Failure:
        try:
            line = self._lines.read(text)
            for key, value in self._usual:
                if getattr(line, key) is None:
                    setattr(line, key, value)
            parts = line.table, line.hand, line.loose, line.opened, line.heap, line.colours
            return read_position(self._rules(line), *parts, heap_name='"heap"'), line
        except RemeldError as error:
            return Failure(id_of_bad_line(text), str(error))

    def _rules(self, line: BatchLine) -> Rules:
        if line.variant:
            rules = None if line.options else self._plain_rules(line.variant, line.players)
            return rules or rules_named(line.variant, line.players, options_as_typed(line.variant, line.options or {}))
        if (usual := self._usual_rules) is None:
            raise InputError('it names no "variant"')
        return resolve(usual, line.players, options_as_typed(usual.variant, line.options or {}))
