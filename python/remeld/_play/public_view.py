"""What an onlooker may know of a deal."""

from typing import Any

from msgspec import Struct, structs

from remeld._core import CardSet, Table, View
from remeld._play.notes import copied
from remeld._variants.rules import Rules


class PublicView(Struct, frozen=True):
    """The members of a `View` that are the same for every seat, with the plugin's `state` less all secrets."""

    rules: Rules
    to_move: int
    phase: str
    table: Table
    loose: CardSet
    retired: CardSet
    stock_size: int
    hand_sizes: tuple[int, ...]
    opened: tuple[bool, ...]
    passed: tuple[bool, ...]
    missed_turns: tuple[int, ...]
    last_round: bool
    moves: int
    turns: int
    is_over: bool
    _core: View
    """With no hand."""
    _state: dict[Any, Any]

    @property
    def state(self) -> dict[Any, Any]:
        """A copy of the plugin's state, without any secret."""
        return copied(self._state)

    def __hash__(self) -> int:
        return hash(structs.astuple(self)[:-1])

    def __repr__(self) -> str:
        return f"<PublicView of {self.rules.variant}: table '{self.table}', hands of {self.hand_sizes}>"


def public_view(view: View, state: dict[Any, Any]) -> PublicView:
    shared: list[Any] = [getattr(view, name) for name in PublicView.__struct_fields__[:-2]]
    return PublicView(*shared, view._without_hand(), state)  # type: ignore[call-arg]
