"""A variant's resolved rules."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NoReturn, Self

import msgspec

from remeld._core import CoreRules
from remeld._support.messages import whole
from remeld._variants.describer import Parts
from remeld._variants.hook_caller import Caller
from remeld._variants.options import MOST_DEALS
from remeld.plugin import (
    Deck,
    Limits,
    MatchRule,
    MatchStanding,
    MeldKind,
    Melds,
    Opening,
    Option,
    Options,
    Scoring,
    Turn,
    Variant,
    Wild,
)
from remeld.plugin._standing import first_standing


class Rules(CoreRules):
    """A variant, resolved for one number of players and one set of options. `remeld.rules` makes it."""

    variant: str
    players: int
    playing: tuple[int, ...]
    """The seats that are dealt in: all, but for those that have dropped out of a match."""
    options: Options
    """Every option's value."""
    deck: Deck
    melds: Melds
    wilds: tuple[Wild, ...]
    meld_kinds: tuple[MeldKind, ...]
    opening: Opening | None
    limits: Limits
    turn: Turn
    scoring: Scoring
    match: MatchRule
    tiles: bool
    """Whether the variant is shown as Rummikub tiles."""
    has_veto: bool
    """Whether the plugin refuses some moves in Python, where the search cannot see it."""
    _about: Variant
    _declared: Mapping[str, Option]
    """The options that users may set."""
    _parts: Parts
    _standing: MatchStanding | None
    """For a later deal of a match, as much of its standing as these rules depend on."""
    _at: Callable[[MatchStanding | None], "Rules"]
    """Gives the rules of the deal that follows a standing, or with None those of the first."""
    _hooks: Caller
    _has_move_hooks: bool
    _shapes_matches: bool
    """Whether the plugin can make a deal depend on its place in a match, or on the deals before it."""
    _changes_by_deal: bool
    """Whether a hook of a deal asks which deal it is, or how the match stands."""
    _sources: object

    def __new__(cls, description: bytes, /, **parts: object) -> Self:
        rules = super().__new__(cls, description)
        vars(rules).update(parts)
        # The core works out a variation's least size, and drops one that the options rule out.
        sizes = dict(rules._kind_sizes())
        vars(rules)["meld_kinds"] = tuple(
            one.replace(fewest=sizes[one.name]) for one in rules.meld_kinds if one.name in sizes
        )
        return rules

    @cached_property
    def _json(self) -> str:
        return self._to_json(msgspec.json.encode(dict(self.options)))

    def for_deal(self, deal: int) -> "Rules":
        """The rules of a match's deal number `deal`, counted from 0, if nobody has scored or dropped out before it."""
        return self._at(first_standing(self.players).replace(deal=whole(deal, "the deal", 0, MOST_DEALS - 1)))

    def to_json(self) -> str:
        """The rules as the Rust crate reads them."""
        return self._json

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("rules cannot be changed; give remeld.rules other options")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self._json, self._standing) == (other._json, other._standing)

    def __hash__(self) -> int:
        return hash(self._json)

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        later = f".for_deal({self._standing.deal})" if self._standing else ""
        return f"remeld.rules({self.variant!r}, players={self.players}{options}){later}"

    def __deepcopy__(self, memo: object) -> Self:
        return self
