"""The rules that a playtest looks at, and the base that it sets them beside."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from remeld._simulation.api import combinations_of, require_effect
from remeld._simulation.report.tables import option_text
from remeld._variants import house_rules
from remeld._variants.lookup import VariantLike, maker_for, resolve, rules_named
from remeld._variants.registry import COMBINED
from remeld._variants.rules import Rules
from remeld.errors import InputError, RulesError

MOST_SETTINGS = 24


class Subject(NamedTuple):
    name: str
    rules: Rules


def subject(variant: VariantLike, players: int | None, options: Mapping[str, object]) -> Subject:
    rules = resolve(variant, players, options)
    if not isinstance(variant, Rules) and house_rules.is_file(variant):
        return Subject(" ".join([Path(variant).name, *_typed(options)]), rules)
    return Subject(" ".join([rules.variant, *_typed(_options_set(rules))]), rules)


def base_of(variant: VariantLike, rules: Rules, options: Mapping[str, object]) -> Subject | None:
    """The variant without its last layer: the options, or else the house rules, or else the plugin.

    There is none if that cannot be played by as many players.
    """
    bases = rules._about.bases
    try:
        if options:
            return subject(variant, rules.players, {})
        if house_rules.is_file(variant) or _options_set(rules):
            return subject(rules.variant, rules.players, {})
        if bases:
            # A combination, such as "rummikub+zap", lists all of its parts as bases.
            name = COMBINED.join(bases[:-1] if COMBINED in rules.variant else bases)
            return subject(rules_named(name, rules.players), None, {})
    except RulesError:
        pass
    return None


def swept(variant: VariantLike, players: int | None, options: Mapping[str, object], over: object) -> list[Subject]:
    """Each is named by what sets it apart."""
    combinations = combinations_of(over, {**options, "players": players})
    if not combinations[0] or "bots" in combinations[0]:
        raise InputError("a playtest sweeps options, players or variant. It chooses its own bots")
    if len(combinations) > MOST_SETTINGS:
        raise InputError(f"a playtest may sweep at most {MOST_SETTINGS} settings, not {len(combinations)}")
    found = []
    for values in combinations:
        own: dict[str, Any] = {**options, **values}
        named = own.pop("variant", variant), own.pop("players", players)
        names = [subject(named[0], None, {}).name] if "variant" in values else []
        names += _typed({name: value for name, value in values.items() if name != "variant"})
        found.append(Subject(" ".join(names), resolve(*named, own)))
    for name in combinations[0]:
        require_effect(name, [one.rules for one in found], plays_matches=True)
    return found


def _options_set(rules: Rules) -> dict[str, object]:
    """The settings hold the variant's own options too, whether or not they were given."""
    defaults = {name: option.default for name, option in maker_for(rules).own.items()}
    return {name: value for name, value in rules._parts.settings.items() if (name, value) not in defaults.items()}


def _typed(options: Mapping[str, object]) -> list[str]:
    return [f"{name}={option_text(value)}" for name, value in options.items()]
