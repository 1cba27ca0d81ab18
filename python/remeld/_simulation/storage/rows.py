"""The columns of a folder of results. Every file of a folder has the same ones, so that they open as one table."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import pyarrow as pa

from remeld._simulation.design import Columns, Design, rotated
from remeld._simulation.plan import Segment

_OPTION_TYPES = {bool: pa.bool_(), int: pa.int64(), float: pa.float64(), str: pa.string()}


def schema_of(designs: Sequence[Design]) -> pa.Schema:
    has_matches, seats = designs[0].matches, range(max(design.players for design in designs))
    by_seat = {"bot": pa.string(), "won": pa.bool_(), "score": pa.int64()}
    if has_matches:
        by_seat |= {"match_won": pa.bool_(), "match_score": pa.int64()}
    kinds: dict[str, set[type]] = {}
    for name, value in chain.from_iterable(design.options.items() for design in designs):
        kinds.setdefault(name, set()).update(() if value is None else [type(value)])
    measures = dict.fromkeys(column for design in designs for column in design.measures)
    return pa.schema(
        {
            "index": pa.int64(),
            "setting": pa.int32(),
            "variant": pa.string(),
            "players": pa.int32(),
            "seed": pa.uint64(),
            **({"match": pa.int64()} if has_matches else {}),
            "deal": pa.int64(),
            "rotation": pa.int32(),
            "first": pa.int32(),
            "end": pa.string(),
            "turns": pa.int64(),
            **{f"{name}_{seat}": kind for name, kind in by_seat.items() for seat in seats},
            **{
                heading: pa.int64() if column.is_native else pa.float64()
                for column in measures
                for heading in column.headings(len(seats))
            },
            **{f"option_{name}": _option_type(found) for name, found in kinds.items()},
        }
    )


def _option_type(kinds: set[type]) -> pa.DataType:
    return pa.string() if len(kinds) > 1 else _OPTION_TYPES[next(iter(kinds), int)]


def varying_headings(design: Design) -> list[str]:
    """The columns that play decides. The rest follow from the design."""
    by_seat = ("won", "score", "match_won", "match_score") if design.matches else ("won", "score")
    headings = ["index", "first", "end", "turns"]
    headings += [f"{name}_{seat}" for name in by_seat for seat in range(design.players)]
    return headings + [heading for column in design.measures for heading in column.headings(design.players)]


def table_of(schema: pa.Schema, design: Design, segment: Segment, columns: Columns) -> pa.Table:
    """A folder keeps the `schema` that it began with, which lacks any option that came later."""
    deals, rotations = zip(*map(design.locate, columns["index"]), strict=True)
    varying = columns | {
        "index": [segment.offset + index for index in columns["index"]],
        "deal": deals,
        "rotation": rotations,
        "match": [deal // design.stride for deal in deals] if design.matches else [],
    }
    seatings = [rotated(design.bots, rotation) for rotation in range(design.rotations)]
    for seat in range(design.players):
        varying[f"bot_{seat}"] = [seatings[rotation][seat] for rotation in rotations]
    constant: dict[str, Any] = {f"option_{name}": value for name, value in design.options.items()}
    constant |= {"setting": segment.setting, "variant": design.variant, "players": design.players, "seed": design.seed}

    def column(field: pa.Field) -> pa.Array:
        if field.name in varying:
            return pa.array(varying[field.name], field.type)
        value = constant.get(field.name)
        is_text = value is not None and field.type == pa.string()
        return pa.repeat(pa.scalar(str(value) if is_text else value, field.type), len(deals))

    return pa.Table.from_arrays([column(field) for field in schema], schema=schema)
