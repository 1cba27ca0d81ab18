"""The core's actions and observations as spaces, arrays and words."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from remeld._core import Encoding, View
from remeld._play.piles import notation_of
from remeld._support.messages import shown, whole
from remeld._variants.rules import Rules
from remeld.errors import IllegalMove, InputError

COMMIT, DRAW, PASS, KNOCK, FIRST_KIND, FIRST_VALUE, FIRST_TILE = Encoding.LANDMARKS
KINDS, VALUES = FIRST_VALUE - FIRST_KIND, FIRST_TILE - FIRST_VALUE
SIMPLE = {"draw": DRAW, "pass": PASS, "knock": KNOCK}

Observation = NDArray[np.uint8]
_OBSERVED = np.dtype(np.uint8)


class Slots:
    """The actions and the observations of one set of rules. `layout` gives the slice of each part of an observation."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.core = rules, Encoding(rules)
        self.size, self.card_at = self.core.actions, dict(self.core.cards)
        self.cards, self.nothing = tuple(self.card_at.values()), bytes(self.size)
        self.of_card = {card: slot for slot, card in self.card_at.items()}
        self.of_text = {format(card, way): slot for card, slot in self.of_card.items() for way in ("", "cards")}
        parts = dict(self.core.parts)
        ends = accumulate(map(len, parts.values()))
        self.layout = {name: slice(end - len(parts[name]), end) for name, end in zip(parts, ends, strict=True)}
        self._highest = b"".join(parts.values())

    def box(self, count: int = 1) -> spaces.Box:
        """The space of `count` observations, end to end."""
        return spaces.Box(0, np.frombuffer(self._highest * count, _OBSERVED).copy(), dtype=np.uint8)

    def observe(self, view: View, progress: bytes = b"") -> Observation:
        """`progress` is the parts `chosen` and `argument`."""
        return np.frombuffer(self.core.observe(view, progress), _OBSERVED)

    def read(self, action: Any) -> int:
        """An action as any integer type, or as an array or a tensor of one."""
        if type(action) in (int, np.int64) and 0 <= action < self.size:
            return int(action)
        with suppress(AttributeError, TypeError, ValueError, RuntimeError):
            action = action.item()
        return whole(action, "an action", 0, self.size - 1)

    def refusal(self, slot: int, mask: Iterable[object], place: str = "now") -> IllegalMove:
        offered = ", ".join(self._described(other) for other, is_on in enumerate(mask) if is_on)
        return IllegalMove(f"action {self._described(slot)} is not allowed {place}; choose from: {offered}")

    def _described(self, slot: int) -> str:
        if slot in self.card_at:
            return f"{slot} ({self.card_at[slot]:{notation_of(self._rules)}})"
        names = ["commit", *SIMPLE, *(f"kind {kind}" for kind in range(KINDS))]
        return f"{slot} ({[*names, *(f'value {value}' for value in range(VALUES))][slot - COMMIT]})"

    def __reduce__(self) -> tuple[Any, ...]:
        return slots_of, (self._rules,)


@lru_cache(maxsize=64)
def slots_of(rules: Rules) -> Slots:
    return Slots(rules)


def slots_for(view: View) -> Slots:
    if type(view) is not View:
        raise InputError(f"expected a seat's view, not {shown(view)}")
    return slots_of(view.rules)


def encode(view: View) -> Observation:
    """The observation that the environments give for `view`, before any step of a move."""
    return slots_for(view).observe(view)
