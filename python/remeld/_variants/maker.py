"""Making a variant's `Rules`, once for each number of players and set of options."""

from collections.abc import Mapping
from functools import lru_cache, partial
from types import MappingProxyType

import msgspec
from msgspec.structs import replace

from remeld._support.messages import as_whole, shown
from remeld._variants import options as _options
from remeld._variants.describer import Describer, Parts
from remeld._variants.inheritance import Inheritance
from remeld._variants.loading import variant_caller
from remeld._variants.own_melds import is_beyond_cards
from remeld._variants.registry import Registry, is_built_in, sources
from remeld._variants.rules import Rules
from remeld.errors import PluginError, RulesError
from remeld.plugin import MatchStanding, Variant
from remeld.plugin._hooks import DESCRIBING_HOOKS, MATCH_HOOKS, MOVE_HOOKS
from remeld.plugin._option import OptionValue
from remeld.plugin._standing import first_standing

USUAL_PLAYERS = 4
_DEAL_HOOKS = (*DESCRIBING_HOOKS, "remeld_score_deal", *MOVE_HOOKS)
_PARTS = ("deck", "melds", "wilds", "meld_kinds", "opening", "limits", "turn", "scoring", "match")
_Given = tuple[tuple[str, OptionValue], ...]


class RulesMaker:
    """Makes the rules of one variant."""

    def __init__(self, known: Registry, name: str) -> None:
        self.about, lineage = known.variant(name), known.lineage(name)
        self.sources = sources(lineage)
        self._users_plugins = [plugin for plugin in lineage if not is_built_in(plugin)]
        self.hooks = variant_caller(self.about.name, lineage)
        self.own = _options.declared(self.hooks)
        self.options = MappingProxyType(_options.COMMON | self.own)
        self.accepted = {**self.options, **_options.STORED_ONLY}
        self.inheritance = Inheritance(self.hooks, [is_built_in(plugin) for plugin in lineage])
        self._has_move_hooks = any(map(self.hooks.has, MOVE_HOOKS))
        self._asked = {argument for argument in ("deal", "standing") if self.hooks.takes(argument, _DEAL_HOOKS)}
        self._match_hooks = [
            *filter(self.hooks.has, MATCH_HOOKS),
            *(hook for hook in _DEAL_HOOKS if self.hooks.takes("standing", [hook])),
        ]
        self._describes_by_standing = self.hooks.takes("standing", DESCRIBING_HOOKS)

    def rules(self, players: object = None, options: Mapping[str, object] | None = None) -> Rules:
        """The rules for `players`: by default four, or the nearest number that can play."""
        given = tuple(_options.checked(self.accepted, options).items()) if options else ()
        if players is not None:
            return _made(self, self.seats(players), given)
        refusals = []
        for count in self.usual_players():
            try:
                return _made(self, count, given)
            except RulesError as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def usual_players(self) -> list[int]:
        """The numbers that can play, in the order in which they are tried where nobody says how many do."""
        return sorted(self.about.players or (), key=lambda n: (n > USUAL_PLAYERS, abs(n - USUAL_PLAYERS)))

    def seats(self, players: object) -> int:
        """`players`, if that many can play."""
        if (count := as_whole(players)) is None or count not in (self.about.players or ()):
            raise RulesError(f"{self.about.name} is for {seating(self.about)} players, not {shown(players)}")
        return count

    def describer(self, players: int, given: Mapping[str, object], standing: MatchStanding | None = None) -> Describer:
        hooks = self.hooks.at(standing or first_standing(players))
        return Describer(hooks, self.inheritance, self.own, players, given, tiles=bool(self.about.tiles))

    def make(self, players: int, given: _Given) -> Rules:
        """The rules of a match, which are also those of its first deal."""
        try:
            return self._rules_of(players, given, self.describer(players, dict(given)).parts(), None)
        except RulesError as error:
            error.args = (f"{self.about.name}: {error.message}",)
            raise

    def _at(self, players: int, given: _Given, standing: MatchStanding | None) -> Rules:
        """The rules of a deal. They hold only as much of `standing` as the hooks ask for, so that few are made."""
        if standing is None or not (len(standing.playing) < players or (standing.deal and self._asked)):
            return _made(self, players, given)
        outline = MatchStanding(standing.deal if self._asked else 0, standing.playing)
        if "standing" not in self._asked:
            return _made_later(self, players, given, outline)
        if len(standing.totals) != players or len(standing.wins) != players:
            raise RulesError(f"{self.about.name} needs a standing with the totals and wins of {players} players")
        if self._describes_by_standing:
            return self.make_later(players, given, standing)
        return self._rules_of(players, given, _made_later(self, players, given, outline)._parts, standing)

    def make_later(self, players: int, given: _Given, standing: MatchStanding) -> Rules:
        first = _made(self, players, given)._parts
        points_change = any(self.hooks.takes(argument, ["remeld_card_points"]) for argument in self._asked)
        try:
            known_points = None if points_change else first.data["card_points"]
            parts = self.describer(players, first.settings, standing).parts(known_points)
            if (parts.match.high_wins, parts.match.scored) != (first.match.high_wins, first.match.scored):
                raise self.hooks.fault("remeld_scoring", f"changes which way scores count in deal {standing.deal}")
            parts.data["match"] = first.data["match"]
            return self._rules_of(players, given, replace(parts, match=first.match, options=first.options), standing)
        except RulesError as error:
            raise RulesError(f"{self.about.name}, in deal {standing.deal} of a match: {error}") from None

    def facts(self) -> dict[str, object]:
        """What the core is told of the variant, besides its parts."""
        return {
            "variant": self.about.name,
            "tiles": bool(self.about.tiles),
            "move_hooks": self._has_move_hooks,
            "match_hooks": self._match_hooks,
            "changes_by_deal": bool(self._asked),
        }

    def _rules_of(self, players: int, given: _Given, parts: Parts, standing: MatchStanding | None) -> Rules:
        known = standing or first_standing(players)
        absent = [seat for seat in range(players) if seat not in known.playing]
        tiles = bool(self.about.tiles) or is_beyond_cards(parts.deck)
        if tiles and self._users_plugins:
            from remeld._variants.card_letters import require_no_card_letters

            for plugin in self._users_plugins:
                require_no_card_letters(plugin.label, plugin.namespace)
        try:
            return Rules(
                msgspec.json.encode(parts.data | self.facts() | {"absent": absent}),
                **{name: getattr(parts, name) for name in _PARTS},
                variant=self.about.name,
                players=players,
                playing=known.playing,
                options=MappingProxyType(parts.options),
                tiles=tiles,
                has_veto=self.hooks.has("remeld_veto"),
                _about=self.about,
                _declared=self.options,
                _parts=parts,
                _hooks=self.hooks.at(known),
                _has_move_hooks=self._has_move_hooks,
                _shapes_matches=bool(self._asked) or any(map(self.hooks.has, MATCH_HOOKS)),
                _changes_by_deal=bool(self._asked),
                _sources=self.sources,
                _standing=standing,
                _at=partial(self._at, players, given),
            )
        except PluginError as error:
            if any(name in parts.settings for name in _options.MELD_OPTIONS):
                raise RulesError(str(error)) from None
            raise PluginError(f"in the plugin {self.about.name}: {error}") from None


maker_of = lru_cache(maxsize=64)(RulesMaker)
_made = lru_cache(maxsize=256)(RulesMaker.make)
_made_later = lru_cache(maxsize=1024)(RulesMaker.make_later)


def seating(variant: Variant) -> str:
    """How many can play, in words."""
    counts = list(variant.players or ())
    is_range = len(counts) > 2 and counts[-1] - counts[0] + 1 == len(counts)
    return f"{counts[0]} to {counts[-1]}" if is_range else " or ".join(map(str, counts))
