"""A view and a play of which only a part is known. A veto that reads any other part is stopped by `Unknown`."""

from collections.abc import Iterator, Sequence
from typing import Any, NoReturn, cast

from remeld._core import Action, CardSet, Meld, Play, Position, Table, View


class Unknown(BaseException):
    """The name of what was read. It is no `Exception`, so that a hook's own handlers let it through."""


class _StandIn:
    """Passes for a `kind`, and has only the `known` members."""

    def __init__(self, kind: type, name: str, known: dict[str, object]) -> None:
        vars(self).update(known, _kind=kind, _name=name)

    @property  # type: ignore[misc] # It need not be settable.
    def __class__(self) -> Any:
        return self._kind

    def __getattr__(self, member: str) -> Any:
        if hasattr(self._kind, member):
            raise Unknown(f"{self._name}.{member}")
        raise AttributeError(f"{self._name} has no {member}")

    def __eq__(self, other: object) -> bool:
        # Vetoes often compare the action with a draw or a pass.
        if other is None or (type(other) is Action and other.play is None):
            return False
        self._read_whole()

    def _read_whole(self, *_: object) -> NoReturn:
        raise Unknown(self._name)

    __hash__ = __repr__ = __format__ = _read_whole


class _PartOfTable(_StandIn):
    """A table of which only the first melds are known."""

    def __iter__(self) -> Iterator[Meld]:
        yield from self._melds
        self._read_whole()

    __len__ = __getitem__ = _StandIn._read_whole


class _BySeat(Sequence[object]):
    """A value for each seat, of which only that of seat 0 is known."""

    def __init__(self, name: str, own: object, players: int) -> None:
        self._name, self._own, self._players = name, own, players

    def __len__(self) -> int:
        return self._players

    def __getitem__(self, seat: object) -> Any:
        if seat != 0:
            raise Unknown(f"view.{self._name} of the other seats")
        return self._own

    def __eq__(self, other: object) -> NoReturn:
        raise Unknown(f"view.{self._name} of the other seats")

    __hash__ = None  # type: ignore[assignment] # As for a list.


def view_of(position: Position, *, with_table: bool = True) -> View:
    """What a typed position tells of the view of its player, who is seat 0."""
    rules = position.rules
    known: dict[str, object] = {"rules": rules, "seat": 0, "to_move": 0, "is_over": False, "position": position}
    known |= {"hand": position.hand, "loose": position.loose}
    known["opened"] = _BySeat("opened", position.opened, rules.players)
    known["hand_sizes"] = _BySeat("hand_sizes", len(position.hand), rules.players)
    if with_table and not position.heap:
        known["table"] = position.table
    phases = [phase.name for phase in rules.turn.phases if any(step.action == "play" for step in phase.steps)]
    if len(phases) == 1:
        known["phase"] = phases[0]
    return cast(View, _StandIn(View, "view", known))


def view_without(view: View, members: Sequence[str]) -> View:
    """A whole view, but for these members."""
    names = (name for name in dir(View) if not name.startswith("_") and name not in (*members, "actions"))
    return cast(View, _StandIn(View, "view", {name: getattr(view, name) for name in names}))


def laying(cards: CardSet | None, melds: Sequence[Meld] = ()) -> Action:
    """A play of `cards`, or with None of unknown ones, that leaves a table which starts with `melds`."""
    known: dict[str, object] = {"table": _PartOfTable(Table, "action.play.table", {"_melds": melds})}
    play = _StandIn(Play, "action.play", known if cards is None else known | {"cards": cards})
    return cast(Action, _StandIn(Action, "action", {"kind": "play", "is_custom": False, "arguments": {}, "play": play}))
