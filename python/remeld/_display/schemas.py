"""The JSON Schemas, cut from `schemas.json`, which is generated from the core's types."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

_REFERENCE = "#/$defs/"


@cache
def _text() -> bytes:
    return (Path(__file__).parents[1] / "schemas.json").read_bytes()


def catalogue() -> dict[str, Any]:
    """The `documents` by name, the `methods`, and the `$defs` that both refer to. It is the caller's own copy."""
    return msgspec.json.decode(_text(), type=dict[str, Any])


def schemas() -> dict[str, dict[str, Any]]:
    """Each document, and the params and the result of each question, as a schema that stands alone."""
    whole = catalogue()
    definitions = whole["$defs"]
    found = {name: definitions[one["$ref"].removeprefix(_REFERENCE)] for name, one in whole["documents"].items()}
    for method in whole["methods"]:
        if method["group"] == "Question":
            found |= {f"{method['name']}-{part}": method[part] for part in ("params", "result")}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    for name, schema in found.items():
        used = {one: definitions[one] for one in sorted(set(_referred(schema, definitions)))}
        found[name] = dialect | {"$id": f"urn:remeld:{whole['format']}:{name}"} | schema | {"$defs": used}
    return found


def _referred(schema: object, definitions: dict[str, Any]) -> Iterator[str]:
    """The names of the definitions that a schema needs. None of them refers to itself."""
    if isinstance(schema, dict) and "$ref" in schema:
        yield (name := schema["$ref"].removeprefix(_REFERENCE))
        yield from _referred(definitions[name], definitions)
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _referred(part, definitions)
