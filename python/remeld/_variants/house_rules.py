"""House rules: a TOML file that names a base variant and its options."""

import os
import re
from itertools import product
from typing import Any, NamedTuple

from remeld._support.files import StrPath, read_bytes
from remeld._support.messages import shown, unknown
from remeld._variants.registry import COMBINED
from remeld.errors import InputError, RulesError

FORMAT = 1
MOST_BYTES = 65_536
# The memory that tomllib takes grows with the square of a dotted key's parts.
MOST_KEY_PARTS = 100
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{{MOST_KEY_PARTS}}}"
# In order of preference. Keys and values are nearly all ASCII, so the code pages mostly differ in comments.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250", "cp1251", "gb18030", "utf_16_le", "utf_16_be"]
_KEYS = ("format", "base", "players", "options", "points")


class HouseRules(NamedTuple):
    base: str
    players: Any
    options: dict[str, Any]


def is_file(variant: object) -> bool:
    """Whether a variant is given as a file. No variant's name has a dot or a slash."""
    return isinstance(variant, os.PathLike) or (isinstance(variant, str) and not {".", "/", "\\"}.isdisjoint(variant))


def read(path: StrPath) -> HouseRules:
    import tomllib

    if str(path).lower().endswith(".py"):
        raise RulesError(f"{path} is a plugin: load it with --plugin or remeld.register, and give its variant's name")
    try:
        text = _decoded(path, read_bytes(path, MOST_BYTES)).replace("\r\n", "\n").replace("\r", "\n")
    except InputError as error:
        # Notepad adds .txt to a name, and Windows hides it.
        aside = f"; did you mean {path}.txt?" if not os.path.exists(path) and os.path.isfile(f"{path}.txt") else ""
        raise RulesError(f"{error}{aside}") from None
    if re.search(_LONG_KEY, text):
        raise RulesError(f"{path} is nested too deeply: a key may have at most {MOST_KEY_PARTS} parts")
    try:
        table = tomllib.loads(text)
    except ValueError as error:
        raise RulesError(f"{path} is not valid TOML: {error}{_line_at_fault(text, str(error))}") from None
    except RecursionError:
        raise RulesError(f"{path} is nested too deeply") from None
    if type(found := table.get("format", FORMAT)) is not int:
        raise RulesError(f"{path}: format must be a whole number, not {shown(found)}")
    if found != FORMAT:
        raise RulesError(f"{path} is in format {shown(found)}; this version of Remeld reads format {FORMAT}")
    for key in table:
        if key not in _KEYS:
            raise RulesError(f"{path}: {unknown('key', key, _KEYS)}. Options go under [options]")
    bases: list[Any] = table["base"] if isinstance(table.get("base"), list) else [table.get("base")]
    if not bases or not all(isinstance(base, str) for base in bases):
        raise RulesError(f'{path} must name its base variant, as in: base = "machiavelli"')
    if not isinstance(table.get("options", {}), dict):
        raise RulesError(f"{path}: options must be a table, under [options]")
    return HouseRules(COMBINED.join(bases), table.get("players"), _with_points(path, table.get("options", {}), table))


def _with_points(path: StrPath, options: dict[str, Any], table: dict[str, Any]) -> dict[str, Any]:
    """The table `[points]` is another way to write two options, so it goes wherever they do."""
    if not isinstance(points := table.get("points", {}), dict):
        raise RulesError(f"{path}: points must be a table, under [points]")
    found: list[tuple[str, object]] = []
    ranks = []
    for key, value in points.items():
        if type(value) is not int:
            raise RulesError(f"{path}: under [points], {shown(key)} must count a whole number, not {shown(value)}")
        if not key.isalnum():
            raise RulesError(f"{path}: under [points], {shown(key)} is neither a rank nor joker")
        if key.lower() == "joker":
            found.append(("joker_points", value))
        else:
            ranks.append(f"{key}={value}")
    options = dict(options)
    for name, value in found + [("rank_points", " ".join(ranks))] * bool(ranks):
        if options.setdefault(name, value) != value:
            raise RulesError(f"{path}: [points] makes {name} {shown(value)}, but it is also {shown(options[name])}")
    return options


def _decoded(path: StrPath, data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Its own ranking takes a short UTF-8 file with a suit symbol for cp1252, so the order above decides.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    for encoding, reading in product(_ENCODINGS, readings):
        if encoding in reading.could_be_from_charset:
            return str(reading)
    raise InputError(f"{path} is not text in UTF-8, UTF-16 or a Windows code page; save it as UTF-8")


def _line_at_fault(text: str, complaint: str) -> str:
    place = re.search(r"\(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    if place is None:
        return ""
    line = text.split("\n")[int(place[1]) - 1] if place[1] else text.rstrip().rpartition("\n")[2]
    advice = '. Write text in "straight quotes", and true and false in lower case'
    advice = advice if complaint.startswith("Invalid value") else ""
    if "\N{NO-BREAK SPACE}" in line:
        advice = ". It has a no-break space, as text from a web page may; type an ordinary space"
    return f", in {shown(line.strip())}{advice}"
