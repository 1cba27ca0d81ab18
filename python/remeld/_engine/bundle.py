"""The variants as data, for an engine that has no Python. `src/json/engine/bundle.rs` reads it."""

from contextlib import suppress
from typing import Any

import msgspec

from remeld._engine.library import described
from remeld._migrations import FORMAT
from remeld._variants.lookup import list_variants, maker_for
from remeld._variants.maker import seating
from remeld.errors import RulesError
from remeld.plugin import Variant
from remeld.plugin._option import specs_json


def bundle() -> dict[str, object]:
    return {"format": FORMAT, "variants": list(map(_variant, list_variants()))}


def _variant(about: Variant) -> dict[str, object]:
    maker, unportable, tables = maker_for(about.name), set[str](), list[dict[str, Any]]()
    facts = maker.facts()
    for players in () if facts["move_hooks"] else maker.usual_players():
        with suppress(RulesError):
            description, names = maker.describer(players, {}).portable()
            tables.append(description | facts)
            unportable |= names
    listing = msgspec.to_builtins(described(about.name))
    for option in listing["options"]:
        option["portable"] = bool(tables) and option["name"] not in unportable
    return {
        "names": [about.name, *about.aliases],
        "about": listing,
        "move_hooks": facts["move_hooks"],
        "tiles": facts["tiles"],
        "seating": seating(about),
        "options": msgspec.json.decode(specs_json(maker.own.values())),
        "unportable": sorted(unportable),
        "has_changed": bool(about.base and maker.inheritance.outside_layers(maker.hooks)),
        "description": tables[0] if tables else None,
        "tables": [
            (one["players"], {key: part for key, part in one.items() if part != tables[0][key]}) for one in tables
        ],
    }
