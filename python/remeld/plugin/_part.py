"""The base classes of what hooks return."""

import dataclasses
from typing import Any, Self

from msgspec import Struct, structs


class Part(Struct, frozen=True):
    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return structs.replace(self, **changes)


@dataclasses.dataclass(frozen=True)
class InheritingPart:
    """A part of the rules that knows which fields were stated. The others come from the variant's base.

    Until then they read as their defaults.
    """

    # Unannotated, since msgspec would take even a ClassVar for a field.
    _stated = frozenset[str]()
    _rivals = tuple[str, ...]()
    """Fields that are alternatives: giving one a value clears the base's others."""

    def __new__(cls, *values: object, **named: object) -> Self:
        return super().__new__(cls)._stating({*cls.__match_args__[: len(values)], *named})

    def replace(self, **changes: Any) -> Self:
        """A copy that also states these fields."""
        return dataclasses.replace(self, **changes)._stating({*self._stated, *changes})

    def _over(self, base: Self) -> Self:
        """The base's part, with the fields that this one states."""
        stated = {name: getattr(self, name) for name in self._stated}
        is_clearing = any(stated.get(name) for name in self._rivals)
        return base.replace(**{name: getattr(type(self), name) for name in self._rivals if is_clearing} | stated)

    def _stating(self, names: set[str] | frozenset[str]) -> Self:
        """Only for a part that has just been made."""
        object.__setattr__(self, "_stated", frozenset(names))
        return self
