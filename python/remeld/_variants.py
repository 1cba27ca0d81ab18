"""From a variant's name or file to its rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from remeld import _house_rules, _options, _registry
from remeld._files import StrPath
from remeld._messages import shown
from remeld._registry import registry
from remeld._rules import Rules
from remeld._rules_maker import RulesMaker
from remeld.errors import PluginError, RulesError
from remeld.plugin import Variant
from remeld.plugin._option import OptionValue

USUAL_PLAYERS = 4
VariantLike = StrPath | Rules


def unpickled_rules(name: str, players: int, options: dict[str, object], sources: Any) -> Rules:
    _registry.restore(sources)
    return rules_named(name, players, options)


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
        return (
            rules_named(variant.variant, variant.players, _options.overlaid(variant.options, options))
            if options
            else variant
        )
    if not _house_rules.is_file(variant):
        return rules_named(variant, players, options)
    house = _house_rules.read(variant)
    try:
        return rules_named(
            house.base, house.players if players is None else players, _options.overlaid(house.options, options)
        )
    except RulesError as error:
        raise RulesError(f"{variant}: {error}") from None


def rules_named(name: object, players: object = None, options: Mapping[str, object] | None = None) -> Rules:
    """The rules of a known variant. It opens no file, so it is safe for a name that came from one."""
    if not isinstance(name, str):
        raise RulesError(f"expected a variant's name, not {shown(name)}")
    maker = _maker(registry(), name)
    given = tuple(_options.checked(maker.options, options).items()) if options else ()
    allowed = maker.about.players or ()
    if players is not None:
        if isinstance(players, bool) or not hasattr(players, "__index__") or players.__index__() not in allowed:
            raise RulesError(f"{maker.about.name} is for {seating(maker.about)} players, not {shown(players)}")
        return _made(maker, players.__index__(), given)
    refusals = []
    for count in sorted(allowed, key=lambda count: (count > USUAL_PLAYERS, abs(count - USUAL_PLAYERS))):
        try:
            return _made(maker, count, given)
        except RulesError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def seating(variant: Variant) -> str:
    """How many can play, in words."""
    counts = list(variant.players or ())
    is_range = len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts)
    return f"{counts[0]} to {counts[-1]}" if is_range else " or ".join(map(str, counts))


def read_options(variant: VariantLike, typed: Iterable[str]) -> dict[str, OptionValue]:
    """The values of options that were typed as KEY=VALUE."""
    if isinstance(variant, Rules):
        variant = variant.variant
    name = _house_rules.read(variant).base if _house_rules.is_file(variant) else str(variant)
    values = {}
    for text in typed:
        key, equals, value = text.partition("=")
        if not equals:
            raise RulesError(f"an option is written KEY=VALUE, not {shown(text)}")
        option = _options.named(_maker(registry(), name).options, key.strip().replace("-", "_"))
        values[option.name] = option.read(value)
    return values


def list_variants() -> list[Variant]:
    """Every variant that can be played, in order of name."""
    return survey()[0]


def survey() -> tuple[list[Variant], list[str]]:
    """The variants that can be played, and why each other plugin cannot be used."""
    found, faults = [], [reason for _, reason in registry().broken]
    for name in registry().names():
        try:
            found.append(rules_named(name)._about)
        except (PluginError, RulesError) as error:
            faults.append(str(error))
    return found, faults


_maker = lru_cache(maxsize=64)(RulesMaker)


@lru_cache(maxsize=256)
def _made(maker: RulesMaker, players: int, given: tuple[tuple[str, OptionValue], ...]) -> Rules:
    return maker.make(players, dict(given))
