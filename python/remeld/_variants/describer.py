"""Running a variant's describing hooks, and having the core lay the user's options over their answers."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, to_builtins

from remeld._core import Card, apply_options
from remeld._variants.hook_caller import Caller
from remeld._variants.inheritance import Inheritance, Inherited
from remeld._variants.options import COMMON, EVERY_DEAL, OPENING_POINTS, PARTS, WHOLE_PARTS, OwnValues
from remeld._variants.own_melds import is_beyond_cards, kind_data, meld_kinds, natural_cards, wild_data, wild_tiles
from remeld._variants.part_checks import checked_teams, checked_turn
from remeld._variants.scoring_parts import (
    implied_match,
    note_hooks,
    require_agreement,
    usual_joker_points,
    with_bonuses,
)
from remeld.errors import PluginError
from remeld.plugin import (
    NO_OPENING,
    Deck,
    Limits,
    MatchRule,
    MeldKind,
    Melds,
    Opening,
    Option,
    Phase,
    Scoring,
    Turn,
    Wild,
)
from remeld.plugin._hooks import DESCRIBING_HOOKS

_LARGEST_PACK = {name: int(COMMON[name].high or 0) for name in ("suits", "ranks")}
_PACK = ("deck.suits", "deck.ranks")
_PACK_AND_JOKERS = (*_PACK, "deck.jokers")
_KINDS = "remeld_meld_kinds"


class Parts(Struct, frozen=True):
    """All that the describing hooks say, with the options applied."""

    deck: Deck
    melds: Melds
    opening: Opening | None
    limits: Limits
    turn: Turn
    scoring: Scoring
    match: MatchRule
    wilds: tuple[Wild, ...]
    meld_kinds: tuple[MeldKind, ...]
    data: dict[str, Any]
    """The same, as the core reads it."""
    options: dict[str, Any]
    settings: dict[str, Any]
    """The variant's own options, and the common ones that the user has set."""


class Portable(NamedTuple):
    """A description over which the core can lay options by itself."""

    data: dict[str, Any]
    values: dict[str, Any]
    """Every option's value."""
    own: Collection[str]
    """The options that are the variant's own."""
    hook_of: dict[str, str]
    """The options for which that would be wrong, each with the hook that depends on it."""
    direction: tuple[bool, bool]
    """Which way scores count, and whether they do."""


class Describer:
    """Asks the hooks about one game. `own` are the variant's own options, and `given` what the user has set."""

    def __init__(
        self,
        hooks: Caller,
        inheritance: Inheritance,
        own: Mapping[str, Option],
        players: int,
        given: Mapping[str, Any],
        *,
        tiles: bool,
    ) -> None:
        self._tiles = tiles
        self._hooks, self._players, self._declared, self._given = hooks, players, own, given
        self._own = OwnValues(own, given)
        is_whole = given.get(WHOLE_PARTS.name, False)

        def part(name: str, **how: Any) -> Inherited:
            return inheritance.part(hooks, name, self._reading(f"remeld_{name}"), self._own, **how)

        found = {name: part(name, is_whole=is_whole) for name in PARTS if name not in ("scoring", "match")}
        found["scoring"] = part("scoring", is_whole=False)
        match = partial(part, "match", bottom=implied_match(found["scoring"].part))
        found["match"] = match(is_whole=False)
        if is_whole:
            found["match"] = found["match"]._replace(part=with_bonuses(match(is_whole=True).part, found["match"].part))
        else:
            require_agreement(hooks, found["scoring"].part, found["match"].part)
        if OPENING_POINTS in self._own.read and OPENING_POINTS not in own:
            # A hook has just made the option the variant's own, which the bases' hooks may not have seen.
            found["opening"] = part("opening", is_whole=is_whole)
        self._own_values = dict(self._own.plain)
        self._final_options = {option for one in found.values() for option in one.final_options.values()}
        stated = {name: one.part for name, one in found.items()}
        self._stated: dict[str, Any] = stated | {
            "opening": stated["opening"] or NO_OPENING,
            "turn": checked_turn(hooks, stated["turn"]),
            "match": stated["match"].replace(teams=checked_teams(hooks, stated["match"], players)),
        }

    def _reading(self, hook: str) -> dict[str, object]:
        """The arguments of a hook that is about to be asked. Options that are read from now on count as its."""
        self._own.reader = hook
        return {"players": self._players, "options": self._own}

    def parts(self, known_points: Mapping[str, int] | None = None) -> Parts:
        """`known_points` saves asking about those cards again, which is most of the work."""
        applied = self._applied()
        parts = {name: self._in_force(name, applied["values"], applied["also_changed"].get(name, {})) for name in PARTS}
        deck, melds, wilds = parts["deck"], parts["melds"], wild_tiles(self._hooks, self._reading("remeld_wilds"))
        naturals = natural_cards(deck, self._tiles)
        kinds = self._kinds({"cards": naturals, "deck": deck, "melds": melds})
        data = self._whole_data(parts, naturals, wilds, known_points or {}, has_jokers=bool(deck.jokers))
        data["melds"]["kinds"] = kind_data(self._hooks, kinds)
        # The core knows the options that no part has a field for.
        for name, option in COMMON.items():
            part, field = str(option.field).split(".")
            data[part][field] = applied["values"][name]
        own = self._own_values | ({WHOLE_PARTS.name: True} if self._given.get(WHOLE_PARTS.name) else {})
        settings = applied["changed"] | own
        if any(self._hooks.takes(argument, DESCRIBING_HOOKS) for argument in ("deal", "standing")):
            chosen = self._for_every_deal(settings)
            settings |= {name: self._given[name] for name in chosen}
            own[EVERY_DEAL.name] = " ".join(chosen)
        if parts["opening"]._asks_nothing:
            parts["opening"] = None
        return Parts(
            **parts,
            wilds=wilds,
            meld_kinds=kinds,
            data=data,
            options={name: applied["shown"][name] for name in COMMON} | own,
            settings=settings,
        )

    def _applied(self) -> Any:
        """What the core makes of the common options, with their values as they are `shown` and saved."""
        common = {name: value for name, value in self._given.items() if name not in self._own_values}
        data, most = self._data(self._stated), COMMON[OPENING_POINTS].high
        # A plugin's opening may need more than the option can say. The option's greatest value then stands for it.
        points = data["opening"]["points"]
        if is_beyond := isinstance(points, int) and most is not None and points > most:
            data["opening"]["points"] = most
        applied = msgspec.json.decode(apply_options(*map(msgspec.json.encode, (data, common))))
        applied["shown"] = dict(applied["values"])
        if is_beyond and OPENING_POINTS not in applied["changed"]:
            applied["values"][OPENING_POINTS] = points
        return applied

    def _for_every_deal(self, changed: Mapping[str, object]) -> list[str]:
        """The common options that the user has set. A file gives every option, so it lists these."""
        listed = self._given[EVERY_DEAL.name].split() if EVERY_DEAL.name in self._given else self._given
        of_deals = (name for name, option in COMMON.items() if not str(option.field).startswith("match."))
        return [name for name in of_deals if name in self._given and (name in listed or name in changed)]

    def _kinds(self, asked: Mapping[str, object]) -> tuple[MeldKind, ...]:
        return meld_kinds(self._hooks, {**asked, **self._reading(_KINDS)})

    def portable(self, known_kinds: dict[str, Any]) -> Portable:
        """It has the points of every card that an option could bring in, unless a hook fails on those.

        `known_kinds` keeps the kinds of meld from one call to the next, since following them is slow.
        """
        applied = self._applied()
        deck, melds = (self._in_force(name, applied["values"], {}) for name in ("deck", "melds"))
        own, wilds = natural_cards(deck, self._tiles), wild_tiles(self._hooks, self._reading("remeld_wilds"))
        packs = (natural_cards(pack, self._tiles) for pack in (Deck(), deck.replace(**_LARGEST_PACK)))
        every, failed = list(dict.fromkeys(chain(own, *packs))), ""
        for naturals, has_jokers, lacking in [(every, True, ()), (own, True, _PACK), (own, False, _PACK_AND_JOKERS)]:
            try:
                data = self._whole_data(self._stated, naturals, wilds, {}, has_jokers=has_jokers)
            except PluginError:
                if not has_jokers:
                    raise
                failed = self._own.reader
            else:
                fixed = dict.fromkeys(lacking, failed)
                break

        asked = {"cards": own, "deck": deck, "melds": melds}
        taken = {name: value for name, value in asked.items() if self._hooks.takes(name, [_KINDS])}
        fixed |= {field: _KINDS for name in taken for field in (_PACK if name == "cards" else [f"{name}."])}
        told = {name: value for name, value in self._reading(_KINDS).items() if self._hooks.takes(name, [_KINDS])}
        if (key := repr(taken | told)) not in known_kinds:
            known_kinds[key] = kind_data(self._hooks, self._kinds(asked))
        data["melds"]["kinds"] = known_kinds[key]

        hook_of = {}
        for name, option in {**COMMON, **self._declared}.items():
            for field in filter(str(option.field).startswith, fixed):
                hook_of[name] = fixed[field]
            if option.field and name in self._declared and name not in self._final_options:
                hook_of[name] = f"remeld_{option.field.partition('.')[0]}"
        hook_of |= {name: hook for name, hook in self._own.read.items() if name in (*self._own.plain, OPENING_POINTS)}
        match = self._stated["match"]
        return Portable(
            data, applied["shown"] | self._own.plain, self._own_values, hook_of, (match.high_wins, match.scored)
        )

    def _in_force(self, name: str, values: Mapping[str, object], also_changed: Mapping[str, Any]) -> Any:
        """The part with the options' values. It states every field, so a plugin may return it as its own."""
        fields = _fields(self._stated[name])
        changes = {
            field: values[one]
            for one, option in COMMON.items()
            for field in fields
            if option.field == f"{name}.{field}"
        }
        changes |= also_changed
        if "phases" in changes:
            phases = msgspec.convert(changes["phases"], list[Phase])
            changes["phases"] = tuple(phase.replace(steps=tuple(phase.steps)) for phase in phases)
        if name == "opening" and changes["points"] is None:
            changes |= {"points": 0, "uses_table": True, "run": False}
        return PARTS[name](**fields | changes)

    def _data(self, parts: Mapping[str, Any]) -> dict[str, Any]:
        """The parts' own fields, as the core reads them."""
        data: dict[str, Any] = {name: to_builtins(parts[name]) for name in PARTS if name != "opening"}
        try:
            data["opening"] = to_builtins(parts["opening"].replace(values={}))
        except Exception as error:
            raise self._hooks.blame("remeld_opening", error) from error
        note_hooks(self._hooks, data)
        data["scoring"]["joker_points"] = self._joker_points
        return data | {"players": self._players}

    def _whole_data(
        self,
        parts: Mapping[str, Any],
        naturals: Sequence[Card],
        wilds: Sequence[Wild],
        known_points: Mapping[str, int],
        *,
        has_jokers: bool,
    ) -> dict[str, Any]:
        """With the wild tiles, and what each card counts."""
        joker = Card("j" if self._tiles or is_beyond_cards(parts["deck"]) else "JK")
        cards = (*naturals, *[joker] * has_jokers, *(Card(wild.name) for wild in wilds))
        data = self._data(parts)
        self._reading("remeld_wilds")
        data["deck"]["wilds"] = [wild_data(self._hooks, wild, naturals) for wild in wilds]
        self._reading("remeld_opening")
        data["opening"]["values"] = self._opening_values(parts["opening"], cards, is_final=parts is not self._stated)
        data["card_points"] = {
            name: known_points[name] if name in known_points else self._card_points(card)
            for name, card in zip(map(str, cards), cards, strict=True)
        }
        if self._given.get(WHOLE_PARTS.name) and parts["scoring"].high_wins and min(data["card_points"].values()) <= 0:
            data["scoring"]["lowest_wins"] = True
        return data

    @cached_property
    def _joker_points(self) -> int | None:
        wilds = (Card(wild.name) for wild in wild_tiles(self._hooks, self._reading("remeld_wilds")))
        return usual_joker_points([Card("j" if self._tiles else "JK"), *wilds], self._card_points)

    def _card_points(self, card: Card) -> int:
        answer = self._hooks.call("remeld_card_points", card=card, **self._reading("remeld_card_points"))
        points: int = self._hooks.expect("remeld_card_points", answer, int)
        return points

    def _opening_values(self, opening: Opening, cards: Sequence[Card], *, is_final: bool) -> Any:
        """Unless the opening `is_final`, an option may yet give it points."""
        if opening._asks_nothing and is_final:
            return {}
        try:
            counted = (card for card in cards if opening.uses_table or not card.is_joker)
            return to_builtins({str(card): opening.values(card) for card in counted})
        except Exception as error:
            raise self._hooks.blame("remeld_opening", error) from error


def _fields(part: Any) -> dict[str, Any]:
    return {name: getattr(part, name) for name in part.__match_args__}
