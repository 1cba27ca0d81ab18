"""The view that a typed position stands for, once the sizes of the other hands are known."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from remeld._core import Action, CardSet, Position, Table, View, arrange
from remeld._play.game import Game
from remeld._play.stand_ins import Unknown, view_without
from remeld._play.vetoes import good_play, ignoring_veto, veto
from remeld._support.messages import counted, shown, whole
from remeld._variants.rules import Rules
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld._core import _Cards

# The members of the view that are only a guess.
_UNTYPED = ("state", "turns", "moves", "missed_turns")


def typed_view(
    position: Position,
    others: Sequence[int],
    stock: int | None = None,
    *,
    unopened: Sequence[int] | None = None,
    passed: Sequence[int] = (),
    retired: "_Cards" = "",
    phase: str | None = None,
    turns_left: int | None = None,
) -> View:
    """The view of seat 0, which is to move with the hand of `position`. Seats 1, 2 and so on hold `others` cards.

    The `stock` is what those leave of the deck, less any `retired` cards; if given, it is checked. `unopened` lists the
    other seats that have made no play: by default all on an empty table, and otherwise none.
    `passed` lists those that have passed on an empty stock since the last play.
    The `phase` is by default the first in which cards can be laid. In a last round, `turns_left` follow this one.
    """
    if not isinstance(position, Position):
        raise InputError(f"expected a Position, not {shown(position)}")
    rules = position.rules
    if not position.hand:
        raise InputError("the hand is empty, so there is no move to advise on")
    if not isinstance(others, list | tuple) or len(others) != rules.players - 1:
        raise InputError(f"give the sizes of {counted(rules.players - 1, 'other hand')}, not {shown(others)}")
    sizes = [whole(size, "a hand's size", 1, len(rules.cards)) for size in others]
    table, rest = _melds(position), rules.cards - position.hand - position.loose
    gone = Position(rules, hand=retired).hand
    if not gone <= (rest := rest - table.cards):
        raise InputError(f"the deck has too few copies for {gone - rest} to be out of the game")
    left = _stock_size(len(rest - gone), sum(sizes), stock)
    cards = iter(rest - gone)
    hands = [position.hand, *(CardSet(islice(cards, size)) for size in sizes)]
    if unopened is None:
        unopened = () if table else tuple(range(1, rules.players))
    waiting = _seats(unopened, "unopened", rules) + ([] if position.opened else [0])
    opened = [seat for seat in range(rules.players) if seat not in waiting]
    if (passers := _seats(passed, "passed", rules)) and left:
        raise InputError("passes count only once the stock is empty")
    game = Game.from_cards(rules, hands, list(cards), position.loose, table=table, opened=opened, whole_stock=True)
    last_round = None if left else rules.turn.last_round
    if last_round is None and turns_left is not None:
        raise InputError("turns_left is for a last round, once the stock is empty")
    if last_round is not None:
        turns_left = whole(rules.players - 1 if turns_left is None else turns_left, "turns_left", 0, rules.players - 1)
    view = game.view(0)._staged(_phase(rules, last_round if phase is None else phase), passers, turns_left)
    if view.to_move != 0 or not view.actions:
        raise InputError(f"this hand has no move in the phase {shown(view.phase)}")
    if rules.has_veto:
        # The melds of a heap are a guess too.
        _require_veto_can_judge(view, _UNTYPED + ("table",) * bool(position.heap))
    return view


def _require_veto_can_judge(view: View, untyped: Sequence[str]) -> None:
    play = good_play(view.position)
    simple = (Action(kind) for kind in view._kinds() if kind in ("draw", "pass", "knock"))
    try:
        for action in (*view.actions, *simple, *([Action(play)] if play else [])):
            veto(view_without(view, untyped), action)
    except Unknown as unknown:
        raise InputError(
            f"the veto of {view.rules.variant} reads {unknown}, which a typed position does not give. Ask in a game"
        ) from None


def _melds(position: Position) -> Table:
    if not position.heap:
        return position.table
    if (melds := ignoring_veto(arrange, position.rules, position.heap)) is None:
        raise InputError("the heap does not make melds, so the table cannot be played on")
    return Table([*position.table, *melds], position.rules)


def _stock_size(unseen: int, held: int, stated: int | None) -> int:
    if held > unseen:
        raise InputError(f"the other hands cannot hold {held} cards: only {unseen} are unseen")
    if stated is not None and whole(stated, "the stock", 0, 2**16) != unseen - held:
        raise InputError(f"the stock cannot have {stated}: of {unseen} unseen cards, the hands leave {unseen - held}")
    return unseen - held


def _seats(given: object, name: str, rules: Rules) -> list[int]:
    if not isinstance(given, list | tuple):
        raise InputError(f"{name} must be a list of seats, not {shown(given)}")
    return [whole(seat, f"a seat in {name}", 1, rules.players - 1) for seat in given]


def _phase(rules: Rules, name: object) -> str:
    phases = rules.turn.phases
    if name is None:
        return next((one for one in phases if any(step.action == "play" for step in one.steps)), phases[0]).name
    if name not in (names := [one.name for one in phases]):
        raise InputError(f"the turn has no phase {shown(name)}; it has {', '.join(map(repr, names))}")
    return str(name)
