"""Spelling a plugin's own action as its kind, and then each argument that is still in doubt."""

from collections.abc import Sequence

from remeld._core import Action, View
from remeld.env._encoding import FIRST_KIND, FIRST_VALUE, KINDS, VALUES, Slots
from remeld.plugin._turn import custom_actions

Groups = dict[int, list[Action]]
# The type's name comes first so that values sort, and so that True is not 1.
_Value = tuple[str, int | str]
_SEAT_ARGUMENTS = ("seat", "target")
_SLOTS: dict[_Value, int] = {
    **{("bool", flag): FIRST_VALUE + flag for flag in (False, True)},
    **{("int", number): FIRST_VALUE + number for number in range(VALUES)},
}


def by_kind(view: View, actions: Sequence[Action]) -> Groups:
    """`actions` under the slot of their kind. Any kinds past the last slot share it."""
    kinds = sorted(custom_actions(view.rules.turn))
    return _grouped(actions, [FIRST_KIND + min(kinds.index(action.kind), KINDS - 1) for action in actions])


def by_argument(view: View, slots: Slots, actions: Sequence[Action]) -> tuple[int, Groups]:
    """The place of the first argument in which `actions` differ, from 1, and the actions under its values' slots."""
    if len({action.kind for action in actions}) > 1:
        kinds = sorted(custom_actions(view.rules.turn))[KINDS - 1 :]
        return 0, _by_value(slots, actions, [("int", kinds.index(action.kind)) for action in actions])
    arguments = [action.arguments for action in actions]
    names = sorted({name for given in arguments for name in given})
    columns = ([_value(view, name, given.get(name)) for given in arguments] for name in names)
    place, values = next((place, values) for place, values in enumerate(columns, 1) if len(set(values)) > 1)
    return place, _by_value(slots, actions, values)


def _value(view: View, name: str, value: int | str | None) -> _Value:
    if name in _SEAT_ARGUMENTS and type(value) is int and 0 <= value < view.rules.players:
        value = (value - view.seat) % view.rules.players
    return ("", 0) if value is None else (type(value).__name__, value)


def _by_value(slots: Slots, actions: Sequence[Action], values: Sequence[_Value]) -> Groups:
    distinct = sorted(set(values))
    known = _SLOTS | {("str", text): slot for text, slot in slots.of_text.items()}
    chosen = {value: known[value] for value in distinct if value in known}
    if len(set(chosen.values())) < len(distinct):
        parts = min(VALUES, len(distinct))
        chosen = {value: FIRST_VALUE + place * parts // len(distinct) for place, value in enumerate(distinct)}
    return _grouped(actions, [chosen[value] for value in values])


def _grouped(actions: Sequence[Action], slots: Sequence[int]) -> Groups:
    groups: Groups = {}
    for action, slot in zip(actions, slots, strict=True):
        groups.setdefault(slot, []).append(action)
    return groups
