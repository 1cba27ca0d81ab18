"""What a plugin imports. `Hooks` specifies and documents every hook."""

from pluggy import HookimplMarker

from remeld.plugin._changes import Changes
from remeld.plugin._concern import only
from remeld.plugin._hooks import Hooks
from remeld.plugin._kinds import MeldKind, Place, Variation, Wild
from remeld.plugin._option import Option
from remeld.plugin._parts import NO_OPENING, Deck, Limits, MatchRule, Melds, Opening, Options, Scoring, Variant
from remeld.plugin._scores import Ending, LastPlay, Score, highest, lowest
from remeld.plugin._standing import MatchStanding
from remeld.plugin._turn import (
    CAN_PLAY,
    OPENED,
    STOCK_EMPTY,
    Phase,
    Turn,
    cards_at_most,
    custom,
    draw,
    forfeit,
    hand_at_most,
    knock,
    pass_,
    play,
    stock_at_most,
    turn_at_most,
)

hookimpl = HookimplMarker("remeld")
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

__all__ = [
    "ACE",
    "CAN_PLAY",
    "JACK",
    "KING",
    "NO_OPENING",
    "OPENED",
    "QUEEN",
    "STOCK_EMPTY",
    "Changes",
    "Deck",
    "Ending",
    "Hooks",
    "LastPlay",
    "Limits",
    "MatchRule",
    "MatchStanding",
    "MeldKind",
    "Melds",
    "Opening",
    "Option",
    "Options",
    "Phase",
    "Place",
    "Score",
    "Scoring",
    "Turn",
    "Variant",
    "Variation",
    "Wild",
    "cards_at_most",
    "custom",
    "draw",
    "forfeit",
    "hand_at_most",
    "highest",
    "hookimpl",
    "knock",
    "lowest",
    "only",
    "pass_",
    "play",
    "stock_at_most",
    "turn_at_most",
]
