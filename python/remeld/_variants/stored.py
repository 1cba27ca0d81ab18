"""The rules that a stored game was played by."""

from collections.abc import Mapping
from functools import partial

import msgspec

from remeld._core import stored_options, without_new_duty
from remeld._migrations import FIRST_WITH_INHERITANCE
from remeld._variants.maker import RulesMaker
from remeld._variants.options import EVERY_DEAL, WHOLE_PARTS
from remeld._variants.rules import Rules
from remeld.errors import PluginError, RulesError
from remeld.plugin._option import specs_json


def stored(maker: RulesMaker, format: int, players: object, written: Mapping[str, object]) -> Rules:
    """Where inheriting would change the rules of an old file, they have `whole_parts`, which later saves keep."""
    own = specs_json(maker.own.values())
    migrated = msgspec.json.decode(stored_options(format, msgspec.json.encode(written), own))
    # Without this list, only the options that differ from the first deal's hold for every deal.
    migrated.setdefault(EVERY_DEAL.name, "")
    made = partial(_as_played, maker, format, players)
    if format >= FIRST_WITH_INHERITANCE or not maker.inheritance.has_outsiders:
        return made(migrated)
    layers = maker.inheritance.outside_layers(maker.hooks)
    played = made(migrated | {WHOLE_PARTS.name: True})
    if maker.about.base and any(maker.hooks.takes(name, [one.hook for one in layers]) for name in ("deal", "standing")):
        return played
    try:
        inherited = made(migrated)
    except (RulesError, PluginError):
        return played
    return inherited if inherited._parts.data == played._parts.data else played


def _as_played(maker: RulesMaker, format: int, players: object, options: Mapping[str, object]) -> Rules:
    """The rules with these options, but with no duty to play that the variant has gained since."""
    rules = maker.rules(players, options)
    older = msgspec.json.decode(without_new_duty(format, *map(msgspec.json.encode, (options, dict(rules.options)))))
    return rules if older is None else maker.rules(players, older)
