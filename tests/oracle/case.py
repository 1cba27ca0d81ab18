"""A position, with the rules that bear on one play in it."""

from dataclasses import dataclass, field

from .cards import JOKER, RANKS

RUMMIKUB_VALUES = {rank: number for number, rank in enumerate(RANKS, 1)} | {JOKER: 30}


@dataclass(frozen=True)
class Opening:
    """What a player's first play must do.

    Without `uses_table` it is new melds from the hand alone, and a joker counts towards `points` as its face.
    With it, `points` counts the cards laid from the hand, a joker as `values["JK"]`.
    `run` asks that three natural cards among those laid form a run.
    """

    points: int = 0
    values: dict = field(default_factory=RUMMIKUB_VALUES.copy, hash=False)
    uses_table: bool = False
    run: bool = False


@dataclass(frozen=True)
class Case:
    table: tuple[str, ...]
    hand: tuple[str, ...]
    loose: tuple[str, ...] = ()
    ace: str = "either"
    joker_rule: str = "free"
    opening: Opening | None = None

    @property
    def hand_only(self):
        return self.opening is not None and not self.opening.uses_table
