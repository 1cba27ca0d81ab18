"""From a variant's name or file to its rules."""

import copyreg
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from remeld._migrations import FORMAT, require_readable
from remeld._support.files import StrPath
from remeld._support.messages import shown
from remeld._variants import house_rules as _house_rules
from remeld._variants import options as _options
from remeld._variants.maker import RulesMaker, maker_of
from remeld._variants.registering import restore
from remeld._variants.registry import registry, registry_with
from remeld._variants.rules import Rules
from remeld._variants.stored import stored
from remeld.errors import PluginError, RulesError
from remeld.plugin import MatchStanding, Variant
from remeld.plugin._option import OptionValue

VariantLike = StrPath | Rules


def rules(variant: VariantLike, players: int | None = None, **options: object) -> Rules:
    """The rules of a variant: a name, a TOML file of house rules, or other rules to start from.

    Without `players` it is for four, or the nearest number that can play.
    """
    return resolve(variant, players, options)


def resolve(variant: VariantLike, players: int | None, options: Mapping[str, object]) -> Rules:
    """As `rules`, for options that came as data and so could have any name."""
    if isinstance(variant, Rules):
        if players is not None and players != variant.players:
            raise RulesError(f"these rules are for {variant.players} players, not {shown(players)}")
        if not options:
            return variant
        changed = rules_named(variant.variant, variant.players, _options.overlaid(variant._parts.settings, options))
        return changed._at(variant._standing)
    if not _house_rules.is_file(variant):
        return rules_named(variant, players, options)
    house = _house_rules.read(variant)
    with _blaming(variant):
        # Checked apart, so that the file is not blamed for what the caller gave, nor excused by it.
        known = maker_of(registry(), house.base)
        _options.checked(known.accepted, house.options)
        if house.players is not None:
            known.seats(house.players)
    _options.checked(known.accepted, options)
    players = house.players if players is None else known.seats(players)
    with _blaming(variant):
        return rules_named(house.base, players, _options.overlaid(house.options, options))


@contextmanager
def _blaming(file: object) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise RulesError(f"{file}: {error}") from None


def rules_named(name: object, players: object = None, options: Mapping[str, object] | None = None) -> Rules:
    """The rules of a known variant. It opens no file, so it is safe for a name that came from one."""
    if not isinstance(name, str):
        raise RulesError(f"expected a variant's name, not {shown(name)}")
    return maker_of(registry_with(name), name).rules(players, options)


def stored_rules(format: int, name: str, players: object, options: Mapping[str, object]) -> Rules:
    """The rules that a file in `format` was played by. Like `rules_named`, it opens no file."""
    return stored(maker_of(registry_with(name), name), format, players, options)


def read_options(variant: VariantLike, typed: Iterable[str]) -> dict[str, OptionValue]:
    """The values of options that were typed as KEY=VALUE."""
    values = {}
    for text in typed:
        key, equals, value = text.partition("=")
        if not equals:
            raise RulesError(f"an option is written KEY=VALUE, not {shown(text)}")
        option = _options.named(maker_for(variant).accepted, key.strip().replace("-", "_"))
        values[option.name] = option.read(value)
    return values


def options_as_typed(name: str, given: Mapping[str, object]) -> dict[str, object]:
    """The options of a known variant, with any number or flag that is written as text read as one."""
    known = maker_of(registry(), name).options
    return {
        key: known[key].read(value) if isinstance(value, str) and key in known else value
        for key, value in given.items()
    }


def maker_for(variant: VariantLike) -> RulesMaker:
    if not isinstance(variant, Rules) and _house_rules.is_file(variant):
        base = _house_rules.read(variant).base
        with _blaming(variant):
            return maker_of(registry(), base)
    name = variant.variant if isinstance(variant, Rules) else str(variant)
    return maker_of(registry_with(name), name)


def list_variants() -> list[Variant]:
    """Every variant that can be played, in order of name."""
    return survey()[0]


def survey() -> tuple[list[Variant], list[str]]:
    """The variants that can be played, and why each other plugin cannot be used."""
    found, faults = [], registry().faults()
    for name in registry().names():
        try:
            # Only making an outsider's rules shows that they are sound.
            found.append(registry().variant(name) if registry().is_built_in(name) else rules_named(name)._about)
        except (PluginError, RulesError) as error:
            faults.append(str(error))
    return found, list(dict.fromkeys(faults))


def unpickled_rules(
    format: int,
    name: str,
    players: int,
    options: dict[str, object],
    sources: Any,
    standing: MatchStanding | None = None,
) -> Rules:
    require_readable(format)
    restore(sources)
    return stored_rules(format, name, players, options)._at(standing)


def _reduced(rules: Rules) -> tuple[Any, ...]:
    return unpickled_rules, (FORMAT, rules.variant, rules.players, dict(rules.options), rules._sources, rules._standing)


# Rules are pickled by name, and only this module can look one up.
copyreg.pickle(Rules, _reduced)
