"""The common options that can have no effect under some rules."""

from collections.abc import Iterator
from contextlib import suppress

from remeld._variants.options import MOST_DEALS
from remeld._variants.rules import Rules
from remeld.errors import PluginError, RulesError
from remeld.plugin._hooks import DESCRIBING_HOOKS

_MOST_DEALS_TRIED = 30


def idle_options(rules: Rules) -> dict[str, str]:
    """Each option whose value changes nothing in any deal of a match, with the reason."""
    if rules._hooks.takes("standing", DESCRIBING_HOOKS):
        # Later deals may have any rules.
        return {}
    idle = _in_one_deal(rules)
    if rules._hooks.takes("deal", DESCRIBING_HOOKS):
        with suppress(RulesError, PluginError):
            for deal in range(min(rules.match.deals or MOST_DEALS, _MOST_DEALS_TRIED)):
                later = _in_one_deal(rules.for_deal(deal))
                idle = {name: reason for name, reason in idle.items() if name in later}
    return idle


def _in_one_deal(rules: Rules) -> dict[str, str]:
    idle: dict[str, str] = {}
    for reason, names in _reasons(rules):
        idle = dict.fromkeys(names, reason) | idle
    return idle


def _reasons(rules: Rules) -> Iterator[tuple[str, list[str]]]:
    melds, opening = rules.melds, rules.opening
    if not (rules.deck.jokers or rules.wilds or melds.wild_ranks):
        yield "there are no jokers", ["joker_rule", "jokers_per_meld", "group_joker", "opening_jokers", "joker_points"]
    if melds.joker_rule == "free":
        yield "jokers are free", ["group_joker"]
    # A plugin's kind of meld may follow the settings of runs and groups.
    if not (melds.runs or rules.meld_kinds):
        yield "there are no runs", ["min_run", "ace"]
    if not (melds.groups or rules.meld_kinds):
        yield "there are no groups", ["min_group", "repeat_suits", "group_joker"]
    if opening is None:
        yield "there is no opening", ["opening_jokers", "opening_then_table"]
    elif opening.uses_table:
        yield "the opening may use the table already", ["opening_then_table"]
    if opening is not None and not opening.points:
        yield "the opening needs no points", ["opening_jokers"]
    if not rules.match.scored:
        yield "deals are not scored", ["out_bonus", "unopened_penalty", "drop_out_at"]
    if not rules._hooks.overrides("remeld_score_deal"):
        if not rules.scoring.high_wins:
            yield "winners gain nothing from the losers", ["tied_winners"]
        if rules.scoring.method == "differences":
            yield "nobody loses points", ["drop_out_at"]
