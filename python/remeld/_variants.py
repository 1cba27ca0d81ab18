"""From a variant's name or file to its rules."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from remeld import _house_rules, _options, _registry
from remeld._files import StrPath
from remeld._messages import as_whole, shown
from remeld._registry import Registry, registry
from remeld._rules import Rules
from remeld._rules_maker import RulesMaker
from remeld.errors import PluginError, RulesError
from remeld.plugin import Variant
from remeld.plugin._option import OptionValue

USUAL_PLAYERS = 4
VariantLike = StrPath | Rules
_Given = tuple[tuple[str, OptionValue], ...]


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
    with _blaming(variant):
        # Checked apart, so that the file is not blamed for what the caller gave, nor excused by it.
        known = _maker(registry(), house.base)
        _options.checked(known.options, house.options)
        if house.players is not None:
            _seats(known.about, house.players)
    _options.checked(known.options, options)
    players = house.players if players is None else _seats(known.about, players)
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
    maker = _maker(registry(), name)
    given = tuple(_options.checked(maker.options, options).items()) if options else ()
    return _for_usual_players(maker, given) if players is None else _made(maker, _seats(maker.about, players), given)


def usual_rules(known: Registry, name: str) -> Rules:
    """The rules of a variant of `known`, with nothing changed."""
    return _for_usual_players(_maker(known, name), ())


def _seats(variant: Variant, players: object) -> int:
    if (count := as_whole(players)) is None or count not in (variant.players or ()):
        raise RulesError(f"{variant.name} is for {seating(variant)} players, not {shown(players)}")
    return count


def _for_usual_players(maker: RulesMaker, given: _Given) -> Rules:
    refusals = []
    for count in sorted(maker.about.players or (), key=lambda n: (n > USUAL_PLAYERS, abs(n - USUAL_PLAYERS))):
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
    values = {}
    for text in typed:
        key, equals, value = text.partition("=")
        if not equals:
            raise RulesError(f"an option is written KEY=VALUE, not {shown(text)}")
        option = _options.named(_maker_of(variant).options, key.strip().replace("-", "_"))
        values[option.name] = option.read(value)
    return values


def _maker_of(variant: VariantLike) -> RulesMaker:
    if not isinstance(variant, Rules) and _house_rules.is_file(variant):
        base = _house_rules.read(variant).base
        with _blaming(variant):
            return _maker(registry(), base)
    return _maker(registry(), variant.variant if isinstance(variant, Rules) else str(variant))


def list_variants() -> list[Variant]:
    """Every variant that can be played, in order of name."""
    return survey()[0]


def survey() -> tuple[list[Variant], list[str]]:
    """The variants that can be played, and why each other plugin cannot be used."""
    found, faults = [], registry().faults()
    for name in registry().names():
        try:
            found.append(rules_named(name)._about)
        except (PluginError, RulesError) as error:
            faults.append(str(error))
    return found, list(dict.fromkeys(faults))


_maker = lru_cache(maxsize=64)(RulesMaker)


@lru_cache(maxsize=256)
def _made(maker: RulesMaker, players: int, given: _Given) -> Rules:
    return maker.make(players, dict(given))
