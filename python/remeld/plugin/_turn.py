"""The shape of a turn, as data."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NoReturn, Self

from remeld._support.messages import shown
from remeld.plugin._part import InheritingPart, Part

BUILT_IN_ACTIONS = ("draw", "play", "pass", "knock", "forfeit")
_LIMITS = {f"{measure}_at_most": f"{measure}_over" for measure in ("hand", "cards", "stock", "turn")}
_OPPOSITES = _LIMITS | {over: at_most for at_most, over in _LIMITS.items()}


class Condition(Part, frozen=True):
    """Something that a step requires of the player. `~` gives its opposite."""

    test: str
    value: bool | int = True

    def __invert__(self) -> "Condition":
        if self.test in _OPPOSITES:
            return self.replace(test=_OPPOSITES[self.test])
        return self.replace(value=not self.value)

    def __bool__(self, other: object = None) -> NoReturn:
        # `OPENED and CAN_PLAY` would quietly mean `CAN_PLAY`.
        raise TypeError("write ~A for not A, when=[A, B] for A and B, and two steps for A or B")

    __and__ = __or__ = __bool__


CAN_PLAY = Condition("can_play")
OPENED = Condition("opened")
STOCK_EMPTY = Condition("stock_empty")
When = Condition | Sequence[Condition]


def hand_at_most(points: int) -> Condition:
    """The hand's card points are `points` or fewer."""
    return Condition("hand_at_most", points)


def cards_at_most(cards: int) -> Condition:
    """The hand has `cards` cards or fewer."""
    return Condition("cards_at_most", cards)


def stock_at_most(cards: int) -> Condition:
    """The stock has `cards` cards or fewer."""
    return Condition("stock_at_most", cards)


def turn_at_most(turns: int) -> Condition:
    """This is one of the deal's first `turns` turns, counting everyone's."""
    return Condition("turn_at_most", turns)


class StepLimits(Part, frozen=True):
    """Limits on the plays of one step, as `play` takes them."""

    fewest: int = 1
    most: int | None = None
    uses_table: bool = True
    required: str = ""
    barred: str = ""


class Step(Part, frozen=True):
    """An action that a phase allows `when` its conditions hold.

    The player then takes `draws` cards, and the turn goes `to` another phase, or ends.
    """

    action: str
    draws: int
    when: tuple[Condition, ...]
    to: str | None
    limits: StepLimits | None = None


def _require_list(items: object, kind: type, wanted: str) -> None:
    for item in items if isinstance(items, list | tuple) else ():
        if not isinstance(item, kind):
            raise TypeError(f"{wanted}, not {shown(item)}")


def custom(action: str, *, draws: int = 0, when: When = (), to: str | None = None) -> Step:
    """A plugin's own action, which `remeld_actions` offers and `remeld_perform` carries out."""
    conditions = tuple(when) if isinstance(when, Iterable) else (when,)
    _require_list(conditions, Condition, "when takes CAN_PLAY, OPENED, STOCK_EMPTY or a limit such as hand_at_most(5)")
    return Step(action, draws, conditions, to)


def draw(cards: int = 1, *, when: When = (), to: str | None = None) -> Step:
    """Take `cards` from the stock, or as many as it has."""
    return custom("draw", draws=cards, when=when, to=to)


def play(
    *,
    draws: int = 0,
    when: When = (),
    to: str | None = None,
    fewest: int = 1,
    most: int | None = None,
    uses_table: bool = True,
    required: str = "",
    barred: str = "",
) -> Step:
    """Lay cards within the step's own limits, and then take `draws` from the stock."""
    step, limits = custom("play", draws=draws, when=when, to=to), StepLimits(fewest, most, uses_table, required, barred)
    return step if limits == StepLimits() else step.replace(limits=limits)


def pass_(*, when: When = (), to: str | None = None) -> Step:
    """Do nothing."""
    return custom("pass", when=when, to=to)


def knock(*, when: When = ()) -> Step:
    """End the deal without going out."""
    return custom("knock", when=when)


def forfeit(draws: int = 3, *, when: When = ()) -> Step:
    """Give up an unfinished rearrangement and take `draws` cards. Apps send it; bots never do."""
    return custom("forfeit", draws=draws, when=when)


class Phase(Part, frozen=True):
    """A point in a turn. If none of its steps is open, the turn ends.

    name: The name by which steps lead here.
    steps: What the player may do.
    empty_stock: With no stock, a draw becomes a `pass` that ends the turn, or a `skip` to where it leads.
    """

    name: str
    steps: Sequence[Step]
    empty_stock: Literal["pass", "skip"] = "pass"

    def __post_init__(self) -> None:
        _require_list(self.steps, Step, "a Phase takes steps, such as draw() with its brackets")


@dataclass(frozen=True)
class Turn(InheritingPart):
    """The shape of a turn. New `phases` keep the base's last turns only where they have a phase of that name.

    phases: The phases. A turn starts in the first.
    last_round: Once the stock is gone, everyone has one more turn, which starts in this phase.
    after_out: Once a player has gone out, everyone else has one more turn, which starts in this phase.
    after_knock: The same, once a player has knocked.
    ends_with_stock: Whether the deal ends with the turn in which the stock runs out. It rules out `last_round`.
    must_play: When a player who has a play may not draw or pass in its place: `never`, `empty_stock` or `always`.
    """

    phases: Sequence[Phase] = ()
    last_round: str | None = None
    after_out: str | None = None
    after_knock: str | None = None
    ends_with_stock: bool = False
    must_play: Literal["never", "empty_stock", "always"] = "never"

    _rivals = ("last_round", "ends_with_stock")

    def __post_init__(self) -> None:
        _require_list(self.phases, Phase, 'a Turn takes phases, as in Turn([Phase("turn", [play(), draw()])])')

    def _over(self, base: Self) -> Self:
        turn = super()._over(base)
        names = {phase.name for phase in turn.phases}
        lost = {field for field in ("last_round", "after_out", "after_knock") if getattr(turn, field) not in names}
        if not any(step.action == "knock" for step in _steps(turn)):
            lost.add("after_knock")
        return turn.replace(**dict.fromkeys(lost - self._stated))


def _steps(turn: Turn) -> Iterator[Step]:
    return (step for phase in turn.phases for step in phase.steps)


def custom_actions(turn: Turn) -> set[str]:
    """The names of the turn's actions that a plugin must carry out."""
    return {step.action for step in _steps(turn)}.difference(BUILT_IN_ACTIONS)


def compels_play(turn: Turn) -> bool:
    """Whether the steps themselves, whatever `must_play` says, can leave a player who has a play no other choice."""
    if any(condition.test == "can_play" for step in _steps(turn) for condition in step.when):
        return True
    return any(
        any(step.action == "play" for step in phase.steps)
        and not any(step.action in ("draw", "pass", "knock") and not step.when for step in phase.steps)
        for phase in turn.phases
    )
