"""A view as labelled rows of text. `remeld play` adds colour to them, and marks what is new."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from remeld._core import Card, CardSet, Meld, View
from remeld._play.names import YOU, seat_names
from remeld._play.public_view import PublicView
from remeld._support.messages import counted, printable, shown
from remeld._variants.description import handbook
from remeld.errors import InputError

NOTHING = CardSet()


class Bunch(NamedTuple):
    """Cards that stay on one line, and those of them that are to stand out."""

    cards: Sequence[Card]
    marked: CardSet = NOTHING


class Row(NamedTuple):
    label: str
    items: Sequence[Bunch | str]
    between: str = " "


def view_text(view: View | PublicView, names: Sequence[str] = ()) -> str:
    """A view as the lines of plain text that `remeld play` shows, with cards written as they are typed.

    `names` has one for each seat. An onlooker's view has no hand, so anyone may be shown it.
    """
    if not isinstance(view, View | PublicView):
        raise InputError(f"expected a view, not {shown(view)}")
    names, notation = seat_names(view, names), "tiles" if view.rules.tiles else "cards"

    def written(item: Bunch | str) -> str:
        return item if isinstance(item, str) else " ".join(format(card, notation) for card in item.cards)

    rows = (f"{row.label}: {row.between.join(map(written, row.items))}" for row in view_rows(view, names))
    return "\n".join(map(printable, [heading(view, names), *rows, *reminders(view)]))


def heading(view: View | PublicView, names: Sequence[str], *details: str) -> str:
    if view.is_over:
        return "The deal is over"
    whose = "Your" if (name := names[view.to_move]) == YOU else f"{name}'s"
    return f"{whose} turn ({', '.join([*details, 'last round' if view.last_round else f'stock {view.stock_size}'])})"


def view_rows(
    view: View | PublicView,
    names: Sequence[str],
    *,
    added: Sequence[CardSet] = (),
    gained: CardSet = NOTHING,
    by_rank: bool = False,
) -> Iterator[Row]:
    """`added` has the cards to mark in each meld, and `gained` those in the hand."""
    noun, playing = "tile" if view.rules.tiles else "card", view.rules.playing
    sizes = [counted(size, noun) if seat in playing else "out" for seat, size in enumerate(view.hand_sizes)]
    yield Row("Players", [f"{name}: {size}" for name, size in zip(names, sizes, strict=True)], " | ")
    yield from table_rows(view.table, view.loose, added)
    if view.retired:
        yield hand_row("Gone", view.retired)
    yield from state_rows(view.state)
    if isinstance(view, View):
        yield hand_row("Hand", view.hand, gained, by_rank)


def reminders(view: View | PublicView) -> Iterator[str]:
    """What the rules make it worth a seat's knowing now."""
    if isinstance(view, PublicView) or view.is_over:
        return
    steps = (step for phase in view.rules.turn.phases for step in phase.steps)
    if any(condition.test in ("hand_at_most", "hand_over") for step in steps for condition in step.when):
        yield f"Your hand counts {view.rules.points(view.hand)}."
    if not view.opened[view.seat] and view.rules.opening and (opening := handbook(view.rules)["opening"]):
        yield opening


def table_rows(melds: Iterable[Meld], loose: CardSet = NOTHING, marks: Sequence[CardSet] = ()) -> Iterator[Row]:
    """Runs, groups and other melds apart, and then any loose cards. `marks` has the cards to mark in each meld."""
    kinds: dict[str, list[Bunch]] = {"Runs": [], "Groups": [], "Melds": []}
    for place, meld in enumerate(melds):
        kind = "Runs" if meld.is_run else "Groups" if meld.is_group else "Melds"
        kinds[kind].append(Bunch(list(meld), marks[place] if marks else NOTHING))
    kinds["Runs"].sort(key=lambda run: _by_suit(_lowest_card(run)))
    kinds["Groups"].sort(key=lambda group: _lowest_card(group).rank)
    yield from [Row(label, some, " / ") for label, some in kinds.items() if some] or [Row("Table", ["empty"])]
    if loose:
        yield Row("Loose", [Bunch([card]) for card in loose])


def hand_row(label: str, cards: CardSet, marked: CardSet = NOTHING, by_rank: bool = False) -> Row:
    ordered = list(cards) if by_rank else sorted(cards, key=_by_suit)
    bunches = groupby(ordered, key=lambda card: card.rank if by_rank else card.suit)
    return Row(label, [Bunch(list(bunch), marked) for _, bunch in bunches] or ["empty"], "  ")


def state_rows(state: Mapping[Any, Any]) -> Iterator[Row]:
    return (Row(str(key), [_plain(value)]) for key, value in state.items())


def _plain(value: object, *, is_nested: bool = False) -> str:
    """A value of a plugin's state, without Python's quotes and class names."""
    if isinstance(value, dict):
        items = [f"{_plain(key)}: {_plain(item, is_nested=True)}" for key, item in value.items()]
    elif isinstance(value, list | tuple | set):
        items = [_plain(item, is_nested=True) for item in value]
    else:
        return str(value)
    return f"({', '.join(items)})" if is_nested else ", ".join(items) or "none"


def _by_suit(card: Card) -> tuple[bool, int, int]:
    return card.is_joker, "borkgpwm".find(f"{card:tiles}"[0]), card.rank


def _lowest_card(meld: Bunch) -> Card:
    faces = [card.stands_for or card for card in meld.cards]
    return next((card for card in faces if not card.is_joker), faces[0])
