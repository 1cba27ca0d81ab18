"""The oracle for the wider family: any tile set, every option on melds, jokers and openings, and a plugin's melds."""

from .brute_force import BruteForce
from .integer_program import best
from .legality import breaches, kept
from .melds import is_meld, melds_from, worth
from .sheet import Case, Kind, Opening, PlayStep, Sheet, WildTile, read, tiles_in, written
from .supply import TooLarge

__all__ = [
    "BruteForce",
    "Case",
    "Kind",
    "Opening",
    "PlayStep",
    "Sheet",
    "TooLarge",
    "WildTile",
    "best",
    "breaches",
    "is_meld",
    "kept",
    "melds_from",
    "read",
    "tiles_in",
    "worth",
    "written",
]
