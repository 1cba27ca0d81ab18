"""Running a variant's describing hooks, and laying the user's options over their answers."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, TypeVar, get_args

from msgspec import UNSET, Struct, to_builtins

from remeld._core import Card
from remeld._support.messages import shown, unknown
from remeld._variants.hook_caller import Caller
from remeld._variants.loading import NAME, NAME_RULE
from remeld._variants.options import COMMON, LATER_DEFAULTS, Values, later_default, overlaid
from remeld._variants.own_melds import is_beyond_cards, kind_data, meld_kinds, natural_cards, wild_data, wild_tiles
from remeld.errors import RulesError
from remeld.plugin import Deck, Limits, MatchRule, MeldKind, Melds, Opening, Option, Turn, Wild
from remeld.plugin._parts import Part
from remeld.plugin._results import EventKind
from remeld.plugin._turn import compels_play, custom_actions

P = TypeVar("P", bound=Part)


class Parts(Struct, frozen=True):
    """All that the describing hooks say, with the options applied."""

    deck: Deck
    melds: Melds
    limits: Limits
    turn: Turn
    match: MatchRule
    opening: Opening | None
    wilds: tuple[Wild, ...]
    meld_kinds: tuple[MeldKind, ...]
    wild_data: list[dict[str, Any]]
    kind_data: list[dict[str, Any]]
    opening_values: dict[str, Any]
    card_points: dict[str, int]
    options: Values
    has_later_options: bool
    settings: dict[str, Any]
    """The variant's own options, and the common ones that the user has made other than the hooks say."""


class Describer:
    """Asks the hooks about one game. `own` are the variant's own options, and `given` what the user has set."""

    def __init__(
        self, hooks: Caller, own: Mapping[str, Option], players: int, given: Mapping[str, Any], tiles: bool
    ) -> None:
        self._hooks, self._players, self._tiles = hooks, players, tiles
        self._own = {name: given.get(name, option.default) for name, option in own.items()}
        self._asked = {"players": players, "options": MappingProxyType(self._own)}
        self._common = {name: common for name, common in COMMON.items() if name not in own}
        self._given = {name: value for name, value in given.items() if name in self._common}
        self._described: dict[str, Any] = {}

    def parts(self, known_points: Mapping[str, int] | None = None) -> Parts:
        """`known_points` saves asking about those cards again, which is most of the work."""
        known = known_points or {}
        deck, melds, limits = self._part("deck", Deck), self._melds(), self._part("limits", Limits)
        turn, match, opening = self._turn(), self._match(), self._opening()
        values = self._values({"deck": deck, "melds": melds, "limits": limits, "match": match, "opening": opening})
        naturals, wilds = natural_cards(deck, self._tiles), wild_tiles(self._hooks, self._asked)
        is_in_tiles = self._tiles or is_beyond_cards(deck)
        cards = (
            *naturals,
            *[Card("j" if is_in_tiles else "JK")] * bool(deck.jokers),
            *(Card(wild.name) for wild in wilds),
        )
        kinds = meld_kinds(self._hooks, {"cards": naturals, "deck": deck, "melds": melds, **self._asked})
        asks_nothing = opening.uses_table and not opening.points and not opening.run
        return Parts(
            deck,
            melds,
            limits,
            turn,
            match,
            opening=None if asks_nothing else opening,
            wilds=wilds,
            meld_kinds=kinds,
            wild_data=[wild_data(self._hooks, wild, naturals) for wild in wilds],
            kind_data=kind_data(self._hooks, kinds),
            opening_values={} if asks_nothing else self._opening_values(opening, cards),
            card_points={
                name: known[name] if name in known else self._card_points(card)
                for name, card in zip(map(str, cards), cards, strict=True)
            },
            options=Values(values | self._own),
            has_later_options=not LATER_DEFAULTS.keys().isdisjoint(values),
            settings=self._own | {name: value for name, value in self._given.items() if value != self._described[name]},
        )

    def _part(self, name: str, kind: type[P]) -> P:
        return self._overridden(name, self._hooks.describe(f"remeld_{name}", kind, **self._asked))

    def _melds(self) -> Melds:
        melds = self._part("melds", Melds)
        default = later_default("jokers_per_meld", melds.joker_rule)
        if self._described.get("jokers_per_meld") is UNSET:
            self._described["jokers_per_meld"] = default
        return melds.replace(jokers_per_meld=default) if melds.jokers_per_meld is UNSET else melds

    def _overridden(self, name: str, part: P) -> P:
        fields = {option: common.field for option, common in self._common.items() if common.part == name}
        described = {option: getattr(part, field) for option, field in fields.items()}
        self._described |= described
        values = overlaid(described, self._given)
        return part.replace(**{field: values[option] for option, field in fields.items()})

    def _values(self, parts: Mapping[str, Part]) -> dict[str, Any]:
        """The common options, less the later ones that neither the variant nor the user has changed."""
        values = {name: one.option.check(getattr(parts[one.part], one.field)) for name, one in self._common.items()}
        return {
            name: value
            for name, value in values.items()
            if name not in LATER_DEFAULTS
            or not value == self._described[name] == later_default(name, str(values["joker_rule"]))
        }

    def _card_points(self, card: Card) -> int:
        hooks = self._hooks
        points: int = hooks.expect(
            "remeld_card_points", hooks.call("remeld_card_points", card=card, **self._asked), int
        )
        return points

    def _turn(self) -> Turn:
        hooks = self._hooks
        turn = hooks.describe("remeld_turn", Turn, **self._asked)
        for action in sorted(custom_actions(turn)):
            if not NAME.fullmatch(action):
                raise hooks.fault("remeld_turn", f"has the action {shown(action)}; use {NAME_RULE}")
            if not (hooks.has("remeld_actions") and hooks.has("remeld_perform")):
                raise hooks.fault("remeld_turn", f"has the action {action!r}: add remeld_actions and remeld_perform")
        kinds = ("play", "draw", "pass", "knock", "forfeit", *sorted(custom_actions(turn)))
        for hook in ("remeld_veto", "remeld_perform", "remeld_advise"):
            for kind in (kind for concern in hooks.concerns(hook) for kind in concern.kinds or ()):
                # A later variant's turn may drop its base's action, so only an event's name is sure to be a slip.
                if kind not in kinds and kind in get_args(EventKind):
                    raise hooks.fault(hook, f"is only for an {unknown('action', kind, kinds)}")
        if hooks.has("remeld_veto") and compels_play(turn) and not hooks.has("remeld_find_play"):
            raise hooks.fault("remeld_veto", "could refuse a compulsory play and stop the game: add remeld_find_play")
        return turn.replace(phases=tuple(phase.replace(steps=tuple(phase.steps)) for phase in turn.phases))

    def _match(self) -> MatchRule:
        match = self._part("match", MatchRule)
        if match.deals is None and match.target is not None and not match.scored:
            raise RulesError("it is not scored, so no total reaches match_target; use match_deals")
        ends_by_hook = self._hooks.has("remeld_match_over") or self._hooks.has("remeld_drop_outs")
        deals = self._players if match.deals is None and match.target is None and not ends_by_hook else match.deals
        return match.replace(deals=deals, teams=self._teams(match))

    def _teams(self, match: MatchRule) -> tuple[tuple[int, ...], ...]:
        seats, everyone = [seat for team in match.teams for seat in team], set(range(self._players))
        if len(set(seats)) < len(seats) or not everyone.issuperset(seats) or len(match.team_of(0)) == self._players:
            wanted = f"two sides or more, with no seat twice and none but 0 to {self._players - 1}"
            raise self._hooks.fault("remeld_match", f"gives the teams {shown(match.teams)}; it must make {wanted}")
        return tuple(tuple(sorted(team)) for team in match.teams if team)

    def _opening(self) -> Opening:
        answer = self._hooks.call("remeld_opening", **self._asked)
        opening = Opening(uses_table=True) if answer is None else self._hooks.expect("remeld_opening", answer, Opening)
        return self._overridden("opening", opening)

    def _opening_values(self, opening: Opening, cards: Iterable[Card]) -> dict[str, Any]:
        try:
            values = {str(card): opening.values(card) for card in cards if opening.uses_table or not card.is_joker}
            # What is not data must be met here, where the hook can be blamed.
            to_builtins(opening.replace(values=values))
        except Exception as error:
            raise self._hooks.blame("remeld_opening", error) from error
        return values
