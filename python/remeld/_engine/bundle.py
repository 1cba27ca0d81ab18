"""Variants as data, for an engine that has no Python. `src/json/engine/variant.rs` reads them."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from remeld._core import title_of
from remeld._engine.tabulation import Tabulation
from remeld._migrations import FORMAT
from remeld._support.messages import joined, printable
from remeld._variants import house_rules
from remeld._variants.listing import listing
from remeld._variants.lookup import list_variants, maker_for, resolve
from remeld._variants.maker import RulesMaker, seating
from remeld._variants.notes import notes
from remeld._variants.registry import registry
from remeld.errors import RulesError
from remeld.plugin._hooks import DESCRIBING_HOOKS, MATCH_HOOKS, MOVE_HOOKS, SCORING_HOOKS


def bundle(variants: Sequence[str] = ()) -> tuple[str, list[str]]:
    """The text of a file of these variants or house rules, by default of every variant, and what it leaves out."""
    chosen, limits = variants or [about.name for about in list_variants()], []
    for maker in map(maker_for, chosen):
        name, hooks = maker.about.name, joined(_python_hooks(maker))
        if hooks and variants:
            raise RulesError(f"{name} cannot be bundled, since only Python can run its {hooks}")
        if hooks and not registry().is_built_in(name):
            limits.append(f"a match of {name} will be refused, since only Python can run its {hooks}")
    entries = [*map(_entry, chosen)]
    names = [name for entry in entries for name in entry["names"]]
    if twice := [name for name in names if names.count(name) > 1]:
        raise RulesError(f"two of these have the name {twice[0]}")
    # In ASCII, so that no editor or shell can save it in the wrong code page.
    text = json.dumps({"format": FORMAT, "variants": entries}, separators=(",", ":"))
    return text, limits + [limit for entry in entries for limit in _limits(entry)]


def _python_hooks(maker: RulesMaker) -> list[str]:
    """The hooks that must run while a match is played."""
    running = [hook for hook in (*MOVE_HOOKS, *SCORING_HOOKS, *MATCH_HOOKS) if maker.hooks.overrides(hook)]
    return running + [f"{hook}(standing)" for hook in DESCRIBING_HOOKS if maker.hooks.takes("standing", [hook])]


def _entry(variant: str) -> dict[str, Any]:
    maker, rules = maker_for(variant), resolve(variant, None, {})
    about, listed = maker.about, msgspec.to_builtins(listing(rules))
    house = house_rules.read(variant) if house_rules.is_file(variant) else None
    if house:
        listed |= _as_house_rules(variant, about.name) | ({"players": [rules.players]} if house.players else {})
    per_move = joined([hook for hook in MOVE_HOOKS if maker.hooks.has(hook)])
    entry = {
        "names": [listed["name"], *listed["aliases"]],
        "saved_as": about.name,
        "about": listed,
        "refusal": f'the variant "{about.name}" has per-move hooks, which only Python can run: {per_move}'
        if per_move
        else None,
        "tiles": bool(about.tiles),
        "is_plugin": not registry().is_built_in(about.name),
        "notes": notes(rules),
        "seating": seating(about),
        "house_players": rules.players if house and house.players else None,
        "has_changed": bool(about.base and maker.inheritance.outside_layers(maker.hooks)),
    }
    entry |= Tabulation(maker, house.options if house else {}).checked(entry)
    for option in listed["options"]:
        option["portable"] = not per_move and option["name"] not in entry["fixed_by"]
    return entry


def _as_house_rules(path: str | os.PathLike[str], base: str) -> dict[str, object]:
    """House rules are named after their file."""
    stem = Path(path).stem
    name = re.sub(r"[\W_]+", "-", stem.lower()).strip("-") or "house-rules"
    if name == base or registry().has_like(name):
        name = stem = f"house-{name}"
    summary = f"House rules for {title_of(base)}."
    return {"name": name, "title": title_of(printable(stem)), "summary": summary, "base": base, "aliases": []}


def _limits(entry: dict[str, Any]) -> list[str]:
    """What the file will refuse, that Python would play."""
    by_hook: dict[str, list[str]] = {}
    for option, hook in entry["fixed_by"].items():
        by_hook.setdefault(hook, []).append(option)
    return [
        f"in {entry['names'][0]}, only Python can change {joined(options)}, on which {hook} depends. "
        "To ship other values, bundle house rules that set them"
        for hook, options in by_hook.items()
    ]
