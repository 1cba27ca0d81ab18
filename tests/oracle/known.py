"""The positions in tests/data/positions, with their answers."""

import json
from dataclasses import dataclass
from pathlib import Path

from .cards import JOKER, RANKS, value_of
from .case import RUMMIKUB_VALUES, Case, Opening

POSITIONS = Path(__file__).parent.parent / "data" / "positions"
ONE_EACH = dict.fromkeys([*RANKS, JOKER], 1)
PIPS = {rank: min(number, 10) for number, rank in enumerate(RANKS, 1)}

# Ace rule, joker rule and card points. A variant without jokers counts as free.
VARIANTS = {
    "carousel": ("either", "pinned", PIPS | {JOKER: 25}),
    "guadalupe": ("either", "free", ONE_EACH),
    "machiavelli": ("either", "free", ONE_EACH),
    "manipulation": ("high", "free", dict.fromkeys(RANKS, 5) | dict.fromkeys("TJQK", 10) | {"A": 15}),
    "rummikub": ("low", "free", RUMMIKUB_VALUES),
    "shanghai": ("low", "free", ONE_EACH),
    "tahiti": ("either", "frozen", PIPS | {"A": 11, JOKER: 30}),
    "vatikan": ("either", "anchored", ONE_EACH),
}
OPENINGS = {"rummikub": Opening(points=30), "vatikan": Opening(uses_table=True, run=True)}


@dataclass(frozen=True)
class KnownPosition:
    id: str
    variant: str
    case: Case
    card_points: dict
    most_cards: int
    most_points: int


def known_positions(name):
    """Load one file by its stem, such as "examples"."""
    lines = (POSITIONS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [_position(json.loads(line)) for line in lines]


def _position(record):
    variant = record["variant"]
    ace, joker_rule, values = VARIANTS[variant]
    hand, loose = tuple(record["hand"].split()), tuple(record.get("loose", "").split())
    opening = None if record.get("opened", True) else OPENINGS[variant]
    case = Case(tuple(record["table"]), hand, loose, ace, joker_rule, opening)
    card_points = {card: value_of(card, values) for card in hand}
    return KnownPosition(record["id"], variant, case, card_points, record["most_cards"], record["most_points"])
