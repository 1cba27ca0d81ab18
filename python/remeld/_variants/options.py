"""The options that every variant takes, as the core's table declares them, and those that a plugin adds."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

import msgspec

from remeld._core import COMMON_OPTIONS, check_option
from remeld._support.messages import printable, shown, unknown
from remeld._variants.hook_caller import Caller
from remeld.errors import RulesError
from remeld.plugin import Deck, Limits, MatchRule, Melds, Opening, Option, Scoring, Turn
from remeld.plugin._option import OptionValue, specs_json
from remeld.plugin._part import InheritingPart

_TABLE = msgspec.json.decode(COMMON_OPTIONS)
COMMON = {row["name"]: Option(**{key: row[key] for key in Option.__struct_fields__ if key in row}) for row in _TABLE}
FOR_TILES = {row["name"]: COMMON[row["name"]].replace(**row.get("for_tiles", {})) for row in _TABLE}
"""The same options, in the words of tiles."""
_CLEARS = {row["name"]: row["clears"] for row in _TABLE if "clears" in row}
MELD_OPTIONS = [name for name, option in COMMON.items() if str(option.field).startswith(("deck.", "melds."))]
MOST_DEALS = int(COMMON["match_deals"].high or 0)
WHOLE_PARTS = Option("whole_parts", False, "Whether a plugin's parts take nothing from its base, as up to format 2.")
EVERY_DEAL = Option("every_deal", "", "The options that hold for every deal, where the rules change by deal.")
STORED_ONLY = {option.name: option for option in (WHOLE_PARTS, EVERY_DEAL)}
"""Files list every option's value, so they need these to say how the rules were made."""
PARTS: dict[str, type[InheritingPart]] = {
    "deck": Deck,
    "melds": Melds,
    "opening": Opening,
    "limits": Limits,
    "turn": Turn,
    "scoring": Scoring,
    "match": MatchRule,
}
OPENING_POINTS = "opening_points"
"""The one common option that a plugin may declare again, as those on Rummikub do to change its default."""
# These are arguments wherever options are keywords.
_ARGUMENTS = (
    *("variant", "players", "seed", "deal", "deals", "match", "matches", "bots", "threads", "records", "out"),
    *("rotate", "processes", "cluster", "shard_size", "progress", "over", "table", "opened", "whole_stock"),
    *("precision", "measures", "turn_table", "cluster_wait", "allow_missed_plays"),
)


class OwnValues(Mapping[str, Any]):
    """The values of a variant's own options, as its describing hooks get them. It notes which hook reads which.

    `opening_points` counts as one of them for a hook that reads it, and in a stored game that has `whole_parts`.
    """

    def __init__(self, own: Mapping[str, Option], given: Mapping[str, Any]) -> None:
        self.plain = {name: given.get(name, option.default) for name, option in own.items()}
        self.changed = {name for name, option in own.items() if self.plain[name] != option.default}
        self.reader, self.read = "", dict[str, str]()
        self._opening_points = given.get(OPENING_POINTS, 30)
        if given.get(WHOLE_PARTS.name) and given.get(OPENING_POINTS) is not None:
            self.plain[OPENING_POINTS] = self._opening_points

    def __getitem__(self, name: str) -> Any:
        self.read.setdefault(name, self.reader)
        if name == OPENING_POINTS and name not in self.plain:
            return 0 if self._opening_points is None else self.plain.setdefault(name, self._opening_points)
        return self.plain[name]

    def __contains__(self, name: object) -> bool:
        return name in self.plain

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self.plain else default

    def __iter__(self) -> Iterator[str]:
        return iter(self.plain)

    def __len__(self) -> int:
        return len(self.plain)

    def __repr__(self) -> str:
        return repr(self.plain)


def declared(hooks: Caller) -> dict[str, Option]:
    """The variant's own options. One that replaces its base's namesake sets the same field, unless it names another."""
    options: dict[str, Option] = {}
    for option in hooks.gather("remeld_options", Option):
        if fault := _fault(option):
            raise hooks.fault("remeld_options", fault)
        base = options.get(option.name, option)
        source = option if option.field else base
        kept = {
            "field": source.field,
            "field_values": source.field_values,
            "formerly": option.formerly or base.formerly,
        }
        options[option.name] = option.replace(**kept)
    return options


def _fault(option: Option) -> str | None:
    name = option.name
    if not isinstance(name, str) or not name.isidentifier():
        return f"has an option whose name is no identifier: {shown(name)}"
    if (name in COMMON and name != OPENING_POINTS) or name in _ARGUMENTS or name in STORED_ONLY:
        advice = f'Rename it, as in Option("my_{name}", ..., formerly="{name}"), and its old saves still open'
        return f"declares {name}, a name that the engine has taken. {advice}"
    if not isinstance(option.help, str) or isinstance(option.choices, str):
        return f"must give {name} a help text, and any choices as a list"
    labels = option.choice_labels
    if not isinstance(labels, list | tuple) or not all(isinstance(one, str) for one in (option.label, *labels)):
        return f"must give {name} its label as text, and its choice_labels as a list of texts"
    if labels and len(labels) != len(option.choices):
        return f"must give {name} one of choice_labels for each choice"
    try:
        for value in (option.default, *option.choices):
            option.check(value)
    except (RulesError, TypeError) as error:
        return f"has a default or a choice that it does not allow: {error}"
    known = {f"{part}.{one.name}" for part, kind in PARTS.items() for one in fields(kind)}
    # These two clear each other, so only their common options set them.
    known -= {COMMON[name].field for name in _CLEARS}
    if option.field is not None and option.field not in known:
        return f"has {name} set an {unknown('field', option.field, known)}"
    if len(option.field_values) not in (0, len(option.choices) or 2 * isinstance(option.default, bool)):
        return f"must give {name} one of field_values for each choice, or one for false and one for true"
    return None


def named(options: Mapping[str, Option], name: str) -> Option:
    if name not in options:
        # The core words the refusal, so that it is the same in every language.
        listed = (option for option in options.values() if option.name not in STORED_ONLY)
        check_option(specs_json(listed), printable(str(name)), b"null", False)
    return options[name]


def checked(options: Mapping[str, Option], given: Mapping[str, object]) -> dict[str, OptionValue]:
    return {name: named(options, name).check(value) for name, value in given.items()}


def overlaid(earlier: Mapping[str, object], later: Mapping[str, object]) -> dict[str, object]:
    """`later` options in place of `earlier` ones. A new way to end a match replaces the old one."""
    cleared = {other: None for name, other in _CLEARS.items() if later.get(name) is not None}
    return {**earlier, **cleared, **later}
