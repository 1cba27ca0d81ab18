"""The methods on variants and their rules."""

from collections.abc import Mapping

from msgspec import Raw, structs

from remeld import json
from remeld._core import JSON_FORMAT, MOST_STEPS, __version__
from remeld._engine.limits import Limits
from remeld._play.card_lists import words
from remeld._variants.listing import listing
from remeld._variants.lookup import list_variants, rules_named
from remeld._variants.registry import BUILT_IN_BOTS, bot_names
from remeld._variants.rules import Rules
from remeld.errors import InputError

Options = Mapping[str, object]


def chosen_rules(variant: str | bytes, players: int | None = None, options: Options | None = None) -> Rules:
    """The rules of a request. A `variant` in bytes is the JSON of some rules."""
    if isinstance(variant, bytes):
        raise InputError('this engine takes a "variant" by its name, not by its rules; load its plugin with --plugin')
    return rules_named(variant, players, options)


class Library:
    def __init__(self, limits: Limits) -> None:
        self._limits = structs.asdict(limits) | {"budget": MOST_STEPS}

    def about(self) -> object:
        about = {"version": __version__, "format": JSON_FORMAT, "bots": bot_names()}
        return about | {"schemas": json.SCHEMAS, "limits": self._limits}

    def bots(self) -> object:
        of_a_plugin = {"help": "A bot from a plugin.", "yardstick": False, "settings": [], "levels": []}
        return [BUILT_IN_BOTS.get(name, {"name": name} | of_a_plugin) for name in bot_names()]

    def schema(self, name: str) -> object:
        return json.schema(name)

    def variants(self) -> object:
        return [listing(rules_named(variant.name)) for variant in list_variants()]

    def load_variants(self, format: int, variants: bytes) -> object:
        raise InputError("this engine takes a variant from its plugin, not from a file of variants; use --plugin")

    def rules(self, variant: str | bytes, players: int | None = None, options: Options | None = None) -> object:
        return Raw(chosen_rules(variant, players, options).to_json().encode())

    def deck(self, variant: str | bytes, players: int | None = None, options: Options | None = None) -> object:
        rules = chosen_rules(variant, players, options)
        cards = words(rules.cards, False)
        return {"tiles": rules.tiles, "cards": cards, "players": rules.players, "options": dict(rules.options)}
