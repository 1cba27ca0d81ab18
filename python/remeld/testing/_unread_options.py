"""Finding a plugin's options that none of its hooks reads."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType

from remeld._play.game import Game
from remeld._variants.hook_mistakes import HOOK_ARGUMENTS
from remeld._variants.lookup import maker_for, resolve
from remeld._variants.rules import Rules
from remeld.errors import RemeldError
from remeld.plugin import Option
from remeld.testing._checked_deal import CheckedDeal

_DEALS_COMPARED = 10


def check_options(checked: CheckedDeal) -> None:
    """A hook may read an option only in a rare case, so naming it in the code is enough. So is a change in play."""
    rules = checked.rules
    hooks = [one for name in HOOK_ARGUMENTS if name != "remeld_options" for one in rules._hooks.functions(name)]
    named = set(_texts(hooks, set()))
    for name, option in maker_for(rules).own.items():
        if option.field is None and name not in named and not _changes_play(rules, option, checked.seed):
            advice = f'read it as options["{name}"], give it a field, or delete it'
            raise checked.failure("sense", 0, f"no hook reads the option {name}: {advice}")


def _texts(value: object, seen: set[int]) -> Iterator[str]:
    """The strings that some code holds, with those of the functions, classes and constants that it names."""
    if isinstance(value, str):
        yield value
    elif id(value) not in seen:
        seen.add(id(value))
        for part in _parts(value):
            yield from _texts(part, seen)


def _parts(value: object) -> list[object]:
    if inspect.ismethod(value):
        return [value.__func__, *(getattr(value.__self__, name, None) for name in _names(value.__code__))]
    if isinstance(value, FunctionType) and not _is_engines(value):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__code__, value.__defaults__, *cells, *map(value.__globals__.get, _names(value.__code__))]
    if isinstance(value, type) and not _is_engines(value):
        return list(vars(value).values())
    if isinstance(value, CodeType):
        return list(value.co_consts)
    if isinstance(value, Option):
        return [value.name]
    return list(value) if isinstance(value, tuple | list | set | frozenset | dict) else []


def _is_engines(value: object) -> bool:
    module = str(getattr(value, "__module__", ""))
    return module.startswith("remeld.") and not module.startswith("remeld.variants.")


def _names(code: CodeType) -> list[str]:
    nested = (name for constant in code.co_consts if isinstance(constant, CodeType) for name in _names(constant))
    return [*code.co_names, *nested]


def _changes_play(rules: Rules, option: Option, seed: int) -> bool:
    usual = _outcomes(rules, seed)
    for value in _other_values(option, rules.options[option.name]):
        with suppress(RemeldError):
            if _outcomes(resolve(rules, None, {option.name: value}), seed) != usual:
                return True
    return False


def _other_values(option: Option, value: object) -> list[object]:
    if isinstance(value, bool):
        return [not value]
    near = [value + 1, value - 1, value * 2] if isinstance(value, int | float) else [1, 10]
    bounds = [int(bound) for bound in (option.low, option.high) if bound is not None]
    return [other for other in option.choices or [*near, *bounds] if other != value]


def _outcomes(rules: Rules, seed: int) -> object:
    return rules._parts.data, [Game(rules, seed=seed, deal=deal).play_out() for deal in range(_DEALS_COMPARED)]
