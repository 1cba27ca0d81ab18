"""A plugin's memory of a deal, and the part of it that one seat sees."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from remeld._core import Action, Card, CardSet, Deal, Meld, View
from remeld._play.own_actions import own_actions
from remeld._play.vetoes import allowed_play, veto
from remeld._support.messages import shown
from remeld.errors import SearchLimit
from remeld.plugin._results import Event

Outcomes = Sequence[int | str]


def copied(state: dict[Any, Any]) -> dict[Any, Any]:
    """A deep copy, many times quicker than `deepcopy` makes one."""
    if not state:
        return {}
    import pickle

    twin: dict[Any, Any] = pickle.loads(pickle.dumps(state))
    return twin


class SeatNotes:
    """What per-move hooks add to a view. It holds only what the seat may know, so that it can be sent anywhere."""

    __slots__ = ("public", "secret")

    def __init__(self, public: dict[Any, Any], secret: dict[Any, Any]) -> None:
        self.public, self.secret = public, secret

    @property
    def state(self) -> dict[Any, Any]:
        return copied(self.public | self.secret)

    def actions(self, view: View) -> tuple[Action, ...]:
        """On a hard position the play is left out, unless there is nothing else to do."""
        if not (others := self.other_actions(view)):
            play = allowed_play(view, any_will_do=True) if "play" in view._kinds() else None
            return (Action(play),) if play else ()
        with suppress(SearchLimit):
            if any(action.play for action in view._core_actions()) and (play := allowed_play(view, any_will_do=True)):
                return Action(play), *others
        return others

    def other_actions(self, view: View) -> tuple[Action, ...]:
        return tuple(_other_actions(view))


def allowed_actions(view: View) -> Iterator[Action]:
    """The legal actions that the veto accepts, with the best play for all. The hooks are asked only as needed."""
    if "play" in view._kinds() and (play := allowed_play(view)) is not None:
        yield Action(play)
    yield from _other_actions(view)


def _other_actions(view: View) -> Iterator[Action]:
    simple = (Action(kind) for kind in view._open_kinds() if kind in ("draw", "pass", "knock"))
    yield from (action for action in simple if veto(view, action) is None)
    yield from (action for action in own_actions(view) if veto(view, action) is None)


class Notes(Struct, frozen=True):
    """The plugin's state after a move, with that move's events and chance. Nothing in it is ever changed in place."""

    state: dict[Any, Any]
    secrets: dict[int, dict[Any, Any]]
    events: Sequence[Event] = ()
    chance: Outcomes = ()

    def view(self, deal: Deal, seat: int) -> View:
        secret = self.secrets.get(seat, {}) if self.secrets and isinstance(seat, Hashable) else {}
        return deal.view(seat, SeatNotes(self.state, secret))

    def copied(self) -> tuple[dict[Any, Any], dict[int, dict[Any, Any]]]:
        """Copies of the state and the secrets, which may be changed."""
        return copied(self.state), copied(self.secrets)


def written(value: object) -> object:
    """The JSON form of the cards that a plugin's state may hold."""
    if isinstance(value, Card | Meld):
        return str(value)
    if isinstance(value, CardSet):
        return list(map(str, value))
    raise TypeError(f"{shown(value)} is not a number, text, a card, or a list or dict of them")
