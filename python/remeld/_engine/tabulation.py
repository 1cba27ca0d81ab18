"""A plugin's describing hooks as tables: their answers for every number of players, deal and option that they read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

import msgspec

from remeld._core import bundled_rules
from remeld._migrations import FORMAT
from remeld._support.messages import joined
from remeld._variants import options as _options
from remeld._variants.describer import Portable
from remeld._variants.maker import RulesMaker
from remeld._variants.options import COMMON, MOST_DEALS, OPENING_POINTS, WHOLE_PARTS
from remeld.errors import PluginError, RulesError
from remeld.plugin import Option
from remeld.plugin._hooks import DESCRIBING_HOOKS
from remeld.plugin._option import OptionValue, specs_json
from remeld.plugin._standing import first_standing

DEALS = 100
"""How many deals are tabulated where the rules change by deal, unless the match has more."""
MOST_SETTINGS = 128
"""The most combinations of the options that hooks read. Any further option is fixed."""
_MOST_ANSWERS = 8000
Values = dict[str, Any]


class Tabulation:
    """The tables of a variant, under the options that its house rules set."""

    def __init__(self, maker: RulesMaker, house: Mapping[str, object]) -> None:
        self._maker, self._house = maker, _options.checked(maker.accepted, house)
        if self._house.pop(WHOLE_PARTS.name, False):
            raise RulesError(f"only Python can apply the option {WHOLE_PARTS.name}")
        self._by_deal = [hook for hook in DESCRIBING_HOOKS if maker.hooks.takes("deal", [hook])]
        self._own = dict(maker.own)
        self._hook_of: dict[str, str] = {}
        """For each option that the core cannot lay over a description, the hook that depends on it."""
        self._kinds: dict[str, Any] = {}

    def checked(self, entry: Values) -> Values:
        """The rest of a bundle's `entry`. For a user's variant, the core has made the same rules of it as Python."""
        if entry["refusal"]:
            return self._data({})
        while True:
            known = len(self._hook_of)
            data = self._data(self._answers())
            if len(self._hook_of) == known and (entry["is_plugin"] or self._house):
                self._compare(entry | data)
            if len(self._hook_of) == known:
                return data

    def _tabulated(self) -> dict[str, list[OptionValue]]:
        """The values of as many of the options that hooks read as there is room for, the smallest first."""
        players, deals = len(self._maker.usual_players()), DEALS if self._by_deal else 1
        room, chosen = min(MOST_SETTINGS, _MOST_ANSWERS // players // deals), dict[str, list[OptionValue]]()
        finite = {name: values for name in self._hook_of if name in self._own and (values := _values(self._own[name]))}
        for name in sorted(finite, key=lambda name: len(finite[name])):
            if prod(map(len, chosen.values())) * len(finite[name]) <= room:
                chosen[name] = finite[name]
        return chosen

    def _answers(self) -> dict[tuple[int, tuple[tuple[str, OptionValue], ...]], list[Portable]]:
        """The deals of each table. It notes each option that a hook turns out to depend on."""
        tabulated, answers, known = self._tabulated(), {}, len(self._hook_of)
        # The core itself applies the variant's other options.
        given = {name: one for name, one in self._house.items() if name not in self._own or name in self._hook_of}
        for players, values in product(self._maker.usual_players(), product(*tabulated.values())):
            setting = tuple(zip(tabulated, values, strict=True))
            answers[players, setting] = list(self._deals(players, given | dict(setting)))
            if len(self._hook_of) > known:
                break
        return answers

    def _deals(self, players: int, given: Values) -> Iterator[Portable]:
        """Each deal's description, up to the first that the hooks refuse or that is scored the other way."""
        count, deal, first = DEALS if self._by_deal else 1, 0, None
        with suppress(RulesError, PluginError):
            while deal < count:
                found = self._maker.describer(players, given, first_standing(players).replace(deal=deal))
                portable = found.portable(self._kinds)
                first = first or portable
                if portable.direction != first.direction:
                    return
                self._hook_of = portable.hook_of | self._hook_of
                if deal == 0 and OPENING_POINTS in portable.own and OPENING_POINTS not in self._own:
                    self._own[OPENING_POINTS] = COMMON[OPENING_POINTS].replace(default=30, field=None)
                yield portable
                count = max(count, portable.values["match_deals"] or 0) if self._by_deal else 1
                deal += 1

    def _data(self, answers: Mapping[tuple[int, tuple[tuple[str, OptionValue], ...]], list[Portable]]) -> Values:
        tabulated = self._tabulated()
        fixed_by = {name: hook for name, hook in self._hook_of.items() if name not in tabulated}
        first: Values = {}
        numbers: dict[bytes, int] = {}

        def changes(deal: Portable) -> list[int]:
            fixed = {name: deal.values[name] for name in fixed_by}
            whole = msgspec.to_builtins(deal.data | self._maker.facts() | {"fixed": fixed})
            first.update({} if first else whole)
            return [numbers.setdefault(msgspec.json.encode(one), len(numbers)) for one in _changes(first, whole)]

        tables = [
            {"players": players, "options": dict(setting), "deals": [*map(changes, deals)]}
            for (players, setting), deals in answers.items()
        ]
        return {
            "options": msgspec.json.decode(specs_json(self._own.values())),
            "house_options": self._house,
            "fixed_by": fixed_by,
            "by_deal": joined(self._by_deal) or None,
            "description": first,
            "changes": [*map(msgspec.json.decode, numbers)],
            "tables": tables,
        }

    def _compare(self, entry: Values) -> None:
        """Has the core make rules from the entry. An option on which it and Python differ is noted as a hook's."""
        players = self._maker.rules(entry["house_players"], self._house).players
        trials: list[tuple[int, Values, int, str | None]] = []
        for table in entry["tables"]:
            deals = {tuple(changes): deal for deal, changes in reversed([*enumerate(table["deals"])])}
            trials += [(table["players"], table["options"], deal, None) for deal in deals.values()]
        for own, option in self._own.items():
            values = _values(option) or [option.low, option.high]
            trials += [(players, {own: value}, 0, own) for value in (values[0], values[-1]) if value is not None]
        # A pack of cards that grows becomes tiles, of which a hook may say something else.
        trials += [(players, {name: more}, 0, name) for name, more in (("suits", 5), ("ranks", 14))]
        file = msgspec.json.encode({"format": FORMAT, "variants": [entry]}).decode()
        choices = [{"variant": entry["names"][0], "players": one[0], "options": one[1]} for one in trials]
        asked = [(msgspec.json.encode(choice).decode(), one[2]) for choice, one in zip(choices, trials, strict=True)]
        for (count, options, deal, name), made in zip(trials, bundled_rules(file, asked), strict=True):
            if made is None and name is not None:
                continue
            if made == self._in_python(count, options, deal):
                continue
            if name is None or name in self._hook_of:
                raise RulesError(
                    f"{entry['saved_as']} cannot be bundled: with {count} players and {options or 'no options'}, "
                    f"deal {deal} would not have Python's rules. Do its hooks give the same answers each time?"
                )
            field = str(self._own[name].field).partition(".")[0] if name in self._own else "card_points"
            self._hook_of[name] = f"remeld_{field}"

    def _in_python(self, players: int, options: Values, deal: int) -> str | None:
        try:
            rules = self._maker.rules(players, _options.overlaid(self._house, options))
            return rules.for_deal(min(deal, MOST_DEALS - 1)).to_json()
        except (RulesError, PluginError):
            return None


def _values(option: Option) -> list[OptionValue]:
    """Every value that an option can have, or none if they are too many."""
    unset: list[OptionValue] = [None] * (option.default is None)
    if option.choices or isinstance(option.default, bool):
        return unset + [option.check(value) for value in option.choices or (False, True)]
    low, high = option.low, option.high
    if isinstance(option.default, str | float) or low is None or high is None or high - low >= MOST_SETTINGS:
        return []
    return unset + [value for value in range(int(low) - 1, int(high) + 2) if low <= value <= high]


def _changes(first: Values, other: Values) -> Iterator[tuple[str, object]]:
    """Each part or field in which `other` differs."""
    for name, part in other.items():
        if isinstance(part, dict) and name != "card_points" and part.keys() == first[name].keys():
            yield from ((f"{name}.{field}", value) for field, value in part.items() if value != first[name][field])
        elif part != first[name]:
            yield name, part
