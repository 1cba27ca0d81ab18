"""A second implementation of the rules of a play. It shares no code with the engine that it checks."""

from .brute_force import all_plays, most_kept
from .cards import ACE_RULES, JOKER, JOKER_RULES, RANKS, SUITS
from .case import Case, Opening
from .generator import random_case
from .integer_program import best
from .keeping import kept
from .known import KnownPosition, known_positions
from .legality import legal

__all__ = [
    "ACE_RULES",
    "JOKER",
    "JOKER_RULES",
    "RANKS",
    "SUITS",
    "Case",
    "KnownPosition",
    "Opening",
    "all_plays",
    "best",
    "kept",
    "known_positions",
    "legal",
    "most_kept",
    "random_case",
]
