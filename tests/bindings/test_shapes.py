"""What is generated from the core's types is current, and real requests and replies fit it.

`REMELD_UPDATE=1` writes the generated files anew.
"""

import json
import os
from typing import get_args

import pytest
from jsonschema import Draft202012Validator

import remeld.errors
from helpers.engine import Client
from helpers.support import ROOT
from reference.shapes import typescript
from remeld._core import ERROR_KINDS
from remeld._display.schemas import catalogue
from remeld._engine.limits import Limits
from remeld._engine.serving import Methods
from remeld.json import SCHEMAS, schema
from remeld.plugin._results import EventKind

POSITION = {"variant": "rummikub", "table": "r3 r4 r5 r6", "heap": "k1 k2", "hand": ["b6", [6, "black"], "k3"], "id": 7}
CARDS = {"variant": "rummikub", "cards": "r1 r2 r3"}
QUESTIONS = {
    "check": POSITION | {"new_table": "r3 r4 r5 r6 / k1 k2 k3"},
    "arrange": CARDS | {"limit": 2},
    "points": CARDS,
}


def require_current(path, text):
    if os.environ.get("REMELD_UPDATE"):
        path.write_bytes(text.encode())
    assert path.read_text(encoding="utf-8") == text


def test_the_published_schemas_are_current():
    folder, names = ROOT / "docs" / "schemas", catalogue()["documents"]
    for name in names:
        require_current(folder / f"{name}.json", json.dumps(schema(name), indent=2) + "\n")
    assert {path.stem for path in folder.iterdir()} == set(names)
    for name in SCHEMAS:
        Draft202012Validator.check_schema(schema(name))


def test_the_typescript_types_are_current():
    require_current(ROOT / "src" / "bindings" / "wasm" / "package" / "shapes.ts", typescript())


@pytest.mark.parametrize("method", [one["name"] for one in catalogue()["methods"] if one["group"] == "Question"])
def test_each_question_fits_its_schemas(method):
    params, validator = QUESTIONS.get(method, POSITION), Draft202012Validator(schema(f"{method}-params"))
    validator.validate(params)
    assert not validator.is_valid(params | {"note": 1})
    Draft202012Validator(schema(f"{method}-result")).validate(Client()(method, **params))


def test_python_carries_out_every_other_method():
    declared = {method["name"] for method in catalogue()["methods"] if method["group"] != "Question"}
    assert set(Methods(Limits()).by_name) == declared


def test_python_has_the_cores_kinds_of_event_and_codes_of_error():
    assert set(get_args(EventKind)) == set(schema("event")["properties"]["kind"]["enum"])
    classes = [one for one in vars(remeld.errors).values() if isinstance(one, type) and issubclass(one, Exception)]
    assert {one.code for one in classes} - {code for code, _, _ in ERROR_KINDS} == {"ambiguous_joker"}
