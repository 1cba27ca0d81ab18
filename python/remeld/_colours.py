"""The `suit` of a tile."""

from enum import StrEnum

from remeld._core import register_colours


class Colour(StrEnum):
    """A colour's letter. It also equals the letter of the suit that it stands for, as a tile equals its card."""

    C = "b"
    D = "o"
    H = "r"
    S = "k"
    G = "g"
    P = "p"
    W = "w"
    M = "m"

    def __eq__(self, other: object) -> bool:
        return other is self or (not isinstance(other, Colour) and other in (self._value_, self._name_))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._value_)

    def __repr__(self) -> str:
        return repr(self._value_)


register_colours(tuple(Colour))
