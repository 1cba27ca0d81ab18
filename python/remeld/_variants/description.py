"""A variant's resolved rules, in words. The core writes them, from the rules and from the plugin's notes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from remeld._core import DEALS_SHOWN, changed_words, handbook_json
from remeld._support.messages import shown
from remeld._variants.idle_options import idle_options
from remeld._variants.lookup import rules_named
from remeld._variants.notes import encoded, notes
from remeld._variants.rules import Rules
from remeld.errors import InputError, PluginError, RulesError
from remeld.plugin._hooks import DESCRIBING_HOOKS

Section = tuple[str, list[str]]


def handbook(rules: Rules, *, tiles: bool = False) -> dict[str, Any]:
    """What an app shows a player of some rules: their `sections` in words, and the cards' `faces`.

    It is what the engine's `describe` gives. With `tiles`, a game of cards is in tiles.
    """
    return _handbook(rules, tiles=bool(tiles), for_author=False)


def describe(rules: Rules) -> list[Section]:
    """Each heading with its paragraphs. A paragraph that starts with "- " is an item of a list.

    To the sections of the `handbook` it adds, for a variant's author, what differs from the base, and the options.
    """
    sections = [(heading, lines) for heading, lines in _handbook(rules, tiles=False, for_author=True)["sections"]]
    first = [heading for heading, _ in sections].index("Cards")
    return [*sections[:first], *_from_base(rules), *sections[first:], ("Options", list(_options(rules)))]


def _handbook(rules: Rules, *, tiles: bool, for_author: bool) -> dict[str, Any]:
    if not isinstance(rules, Rules):
        raise InputError(f"expected rules, not {shown(rules)}")
    said, usual, deals = notes(rules, for_author=for_author), None, list[Rules]()
    # Without the options, this number of players may not make a game.
    with suppress(RulesError, PluginError):
        usual = rules_named(rules.variant, rules.players)._at(rules._standing)
    if rules._hooks.takes("deal", DESCRIBING_HOOKS) and "by_standing" not in said and rules._standing is None:
        try:
            for deal in range(min(rules.match.deals or DEALS_SHOWN, DEALS_SHOWN)):
                deals.append(rules.for_deal(deal))
        except (RulesError, PluginError) as error:
            said["deal_fault"] = [f": {error}"] * for_author
    options = msgspec.json.encode(dict(rules.options))
    return msgspec.json.decode(handbook_json(rules, encoded(said), options, usual, deals, tiles), type=dict[str, Any])


def _from_base(rules: Rules) -> Iterator[Section]:
    """What the variant changes in its first base, if both make a game for this number of players."""
    with suppress(RulesError, PluginError):
        for name in rules._about.bases[:1]:
            base, usual = rules_named(name, rules.players), rules_named(rules.variant, rules.players)
            said = [encoded(notes(one, for_author=True)) for one in (base, usual)]
            changes = changed_words(base, said[0], usual, said[1])
            if usual._changes_by_deal and not base._changes_by_deal:
                changes.append(("By deal", "The rules change from deal to deal."))
            lines = [f"- {heading}: {words}" for heading, words in changes]
            yield f"Differences from {base.variant}", lines or ["None, with these players."]


def _options(rules: Rules) -> Iterator[str]:
    idle = idle_options(rules)
    for name, option in rules._declared.items():
        value = rules.options[name]
        typed = str(value).lower() if value is None or isinstance(value, bool) else value
        aside = f" No effect here: {idle[name]}." if name in idle else ""
        yield f"- {name}={typed}: {option.help} ({option.expects}){aside}"
