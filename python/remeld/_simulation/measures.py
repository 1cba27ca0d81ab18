"""What a study measures of each deal: the native measures, and users' own functions."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from remeld._core import SEAT_MEASURES
from remeld._play.game import Game
from remeld._simulation.design import Column
from remeld._simulation.file_objects import FileObject, loaded, value_of
from remeld._support.messages import failure, shown, unknown
from remeld.errors import InputError, MeasureError

ALL_NATIVE = "common"
MOST_COLUMNS = 1000
MOST_VALUE = 1e100
_NAME = re.compile(r"[^\W\d]\w{0,59}")
_TAKEN = re.compile(
    r"index|setting|variant|players|seed|match|deal|rotation|first|end|turns|option_.*|(bot|(match_)?(won|score))_\d"
)
Value = float | list[float | None] | None


class Measures:
    """The measures as a user gives them: names, functions and FILE.py:NAME, in a list or in a dict that names them."""

    def __init__(self, given: object) -> None:
        self.natives: list[str] = []
        self.functions: list[tuple[str, object]] = []
        for name, measure in _listed(given):
            if isinstance(measure, str):
                self._add_native(measure.strip().lower().replace("-", "_"), name)
            elif not callable(value_of(measure)):
                raise InputError(f"a measure is a name, or a function of a Game, not {shown(value_of(measure))}")
            else:
                own = measure.name if isinstance(measure, FileObject) else getattr(measure, "__name__", None)
                self.functions.append((name or own or type(measure).__name__, measure))

    def _add_native(self, name: str, alias: str | None) -> None:
        if name != ALL_NATIVE and name not in SEAT_MEASURES:
            raise InputError(f"{unknown('measure', name, [ALL_NATIVE, *SEAT_MEASURES])}, or give FILE.py:NAME")
        if alias not in (None, name):
            raise InputError(f"the measure {name} cannot be given another name")
        self.natives = list(dict.fromkeys([*self.natives, *(SEAT_MEASURES if name == ALL_NATIVE else [name])]))

    def columns(self, games: Iterable[Game], players: int) -> tuple[Column, ...]:
        """Every file of a folder has the same columns, so they are settled by each function's first answer."""
        answers: dict[int, dict[str, Value]] = {}
        for game in games if self.functions else ():
            for place, (name, function) in enumerate(self.functions):
                if not answers.get(place):
                    answers[place] = _answer(name, function, game)
            if all(answers.values()):
                break
        found = [Column(name, by_seat=True, is_native=True) for name in self.natives]
        for place, (name, _) in enumerate(self.functions):
            found += [Column(key, isinstance(value, list)) for key, value in (answers[place] or {name: None}).items()]
        _check_names(found, players)
        return tuple(found)

    def take(self, game: Game, columns: Sequence[Column]) -> list[float | None]:
        """The cells of a finished deal under the columns that are not native."""
        shapes = {column.name: column.by_seat for column in columns if not column.is_native}
        values: dict[str, Value] = {}
        for name, function in self.functions:
            for key, value in _answer(name, function, game).items():
                if key not in shapes or key in values or (value is not None and shapes[key] != isinstance(value, list)):
                    advice = "Give the same keys every time, and a list wherever a seat may have a number"
                    raise _blame(game, name, f"gave {shown({key: value})}, unlike its first answer. {advice}")
                values[key] = value
        cells: list[float | None] = []
        for key, by_seat in shapes.items():
            value = values.get(key)
            cells += value if isinstance(value, list) else [value] * (game.rules.players if by_seat else 1)
        return cells


def _listed(given: object) -> Iterator[tuple[Any, object]]:
    if isinstance(given, Mapping):
        yield from ((name, loaded(measure)) for name, measure in given.items())
    elif isinstance(given, list | tuple):
        for one in given:
            yield from _listed(one)
    elif given is not None:
        yield from ((None, loaded(one)) for one in (given.split(",") if isinstance(given, str) else [given]))


def _check_names(columns: Sequence[Column], players: int) -> None:
    for column in columns:
        if not isinstance(column.name, str) or not _NAME.fullmatch(column.name):
            advice = 'use up to 60 letters, digits and _, as in measures={"length": ...}'
            raise InputError(f"a measure cannot be named {shown(column.name)}; {advice}")
    # SQL ignores case.
    headings = Counter(heading.lower() for column in columns for heading in {column.name, *column.headings(players)})
    for column in columns:
        for heading in column.headings(players):
            if _TAKEN.fullmatch(heading.lower()) or headings[heading.lower()] > 1 or headings[column.name.lower()] > 1:
                raise InputError(f"the measure {column.name} needs another name: there is already a column {heading}")
    if sum(len(column.headings(players)) for column in columns) > MOST_COLUMNS:
        raise InputError(f"the measures may fill at most {MOST_COLUMNS:,} columns")


def _answer(name: str, function: object, game: Game) -> dict[str, Value]:
    """What a function says of a deal, by the name of each measure. It is empty if the function gave None."""
    try:
        answer = value_of(function)(game.copy())
    except (Exception, SystemExit) as error:
        raise _blame(game, name, f"raised {failure(error)}") from error
    try:
        named = answer if isinstance(answer, Mapping) else {} if answer is None else {name: answer}
        return {key: _value(value, game.rules.players) for key, value in named.items()}
    except (TypeError, ValueError, OverflowError):
        wanted = f"a number within ±{MOST_VALUE:g} or None, a list with one for each seat, or a dict of those"
        raise _blame(game, name, f"gave {shown(answer)}; it must give {wanted}") from None


def _value(value: Any, players: int) -> Value:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple):
        return _number(value)
    if len(value) != players:
        raise ValueError
    return [_number(one) for one in value]


def _number(value: Any) -> float | None:
    # Unlike float(), isnan refuses text.
    if value is None or math.isnan(value):
        return None
    if abs(number := float(value)) > MOST_VALUE:
        raise ValueError
    return number


def _blame(game: Game, name: str, what: str) -> MeasureError:
    return MeasureError(f"{game.rules.variant}, seed {game.seed}, deal {game.deal}: the measure {name} {what}")
