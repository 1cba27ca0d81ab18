"""The tables of docs/engine.md."""

from remeld._core import ERROR_KINDS
from remeld._display.schemas import catalogue
from remeld.engine import Engine

LIMITS = {
    "line_bytes": "Bytes in a line. The rest of a longer one is skipped",
    "save_bytes": "Bytes in a save, so that `load` can take it back",
    "batch": "Requests in a batch",
    "games": "Open games and matches. `--max-games N` changes it",
    "budget": "Steps that one search may be given",
}


def table(heading, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [heading, ["---"] * len(heading), *rows])


def _position():
    return next(method for method in catalogue()["methods"] if method["name"] == "can_go_out")


def _named(key, method):
    return f"**`{key}`**" if key in method["params"]["required"] else f"`{key}`"


def _described(keys, method):
    described = method["params"]["properties"]
    return [(_named(key, method), " ".join(described[key].get("description", "").split()).rstrip(".")) for key in keys]


def _keys(method):
    return [*method["by_position"], *(key for key in method["keys"] if key not in method["by_position"])]


def position():
    return table(["Key", "Is"], _described([key for key in _keys(_position()) if key != "budget"], _position()))


def search():
    solve = next(method for method in catalogue()["methods"] if method["name"] == "solve")
    return table(
        ["Key", "Is"],
        _described([key for key in _keys(solve) if key == "budget" or key not in _keys(_position())], solve),
    )


def _methods(group):
    shared, rows = set(_keys(_position())) - {"budget"}, []
    for method in catalogue()["methods"]:
        if method["group"] == group:
            has_position = shared <= set(method["keys"])
            keys = [_named(key, method) for key in _keys(method) if not (has_position and key in shared)]
            rows.append([f"`{method['name']}`", ", ".join(["A position"] * has_position + keys), method["description"]])
    return table(["Method", "Params", "Result"], rows)


def questions():
    return _methods("Question")


def commands():
    return _methods("Command")


def python_commands():
    return _methods("PythonCommand")


def errors():
    refusal = "A [refusal's code](embedding.md#refusals)"
    rows = [
        [str(number), refusal if code == "refused" else f"`{code}`", meaning] for code, number, meaning in ERROR_KINDS
    ]
    return table(["Number", "`data.code`", "Meaning"], rows)


def limits():
    rows = [[f"`{name}`", f"{limit:,}", LIMITS[name]] for name, limit in Engine().call("about")["limits"].items()]
    return table(["Name in `about`", "Limit", "Of"], rows)
