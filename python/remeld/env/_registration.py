"""The ids of `single` in Gymnasium's registry: one for each variant, such as "remeld/rummikub-v0"."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from remeld._variants.lookup import rules_named
from remeld._variants.rules import Rules


def register(variant: str) -> EnvSpec:
    if (name := f"remeld/{variant}-v0") not in gymnasium.registry:
        gymnasium.register(name, "remeld.env:single", kwargs={"variant": variant})
    return gymnasium.spec(name)


def spec_of(rules: Rules, arguments: Mapping[str, object]) -> EnvSpec:
    """The spec that makes `single(rules, **arguments)` again. It is JSON wherever the rules and bots have names."""
    options = dict(rules.options)
    has_name = options.keys().isdisjoint(arguments) and rules == rules_named(rules.variant, rules.players, options)
    named: dict[str, Any] = {"variant": rules.variant, "players": rules.players, **options}
    # Unlike `gymnasium.make`, `single` adds no wrappers.
    kwargs = {**(named if has_name else {"variant": rules}), **arguments}
    return replace(register(rules.variant), kwargs=kwargs, order_enforce=False, disable_env_checker=True)
