"""The lists of docs/engine.md."""

from remeld._core import ERROR_KINDS
from remeld._display.schemas import catalogue
from remeld.engine import Engine

LIMITS = {
    "line_bytes": "bytes in a line. The rest of a longer one is skipped",
    "save_bytes": "bytes in a save, so that `load` can take it back",
    "batch": "requests in a batch",
    "games": "open games and matches. `--max-games N` changes it",
    "budget": "steps for one search",
}


def _position():
    return next(method for method in catalogue()["methods"] if method["name"] == "can_go_out")


def _named(key, method):
    return key if key in method["params"]["required"] else f"{key}?"


def _keys(method):
    return [*method["by_position"], *(key for key in method["keys"] if key not in method["by_position"])]


def _methods(group):
    shared, lines = set(_keys(_position())) - {"budget"}, []
    for method in catalogue()["methods"]:
        if method["group"] == group:
            has_position = shared <= set(method["keys"])
            keys = [_named(key, method) for key in _keys(method) if not (has_position and key in shared)]
            call = f"{method['name']}({', '.join(['POSITION'] * has_position + keys)})"
            lines.append(f"- `{call}`: {method['description'].rstrip('.')}.")
    return "\n".join(lines)


def position():
    keys = (_named(key, _position()) for key in _keys(_position()) if key != "budget")
    return f"`POSITION` stands for `{', '.join(keys)}`."


def questions():
    return _methods("Question")


def commands():
    return _methods("Command")


def python_commands():
    return _methods("PythonCommand")


def errors():
    """A line for each number, with its codes."""
    codes = {}
    for code, number, _ in ERROR_KINDS:
        written = "a [refusal's code](embedding.md#refusal-codes)" if code == "refused" else f"`{code}`"
        codes.setdefault(number, []).append(written)
    return "\n".join(f"- `{number}`: {', '.join(names)}" for number, names in codes.items())


def limits():
    return "\n".join(f"- `{name}`: {most:,} {LIMITS[name]}." for name, most in Engine().call("about")["limits"].items())
