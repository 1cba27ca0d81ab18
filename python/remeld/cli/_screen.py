"""Cards, tables and hands on a terminal. They are written as they are typed, and colour only adds to that."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from remeld._core import Card, CardSet, Meld, Table, cards_in
from remeld._display.rows import NOTHING, Row, hand_row, table_rows
from remeld._play.card_lists import is_in_tiles
from remeld.cli._output import console, harmless

# Mid-tones, which show on white and on black. A black tile takes the terminal's own ink.
_RED, _ORANGE, _GREEN, _BLUE, _PURPLE = "color(196)", "color(172)", "color(34)", "color(33)", "color(165)"
_SUIT_COLOURS = {"C": _GREEN, "D": _ORANGE, "H": _RED, "S": _BLUE}
_VIOLET, _GREY, _MAGENTA = "color(99)", "color(245)", "color(205)"
_TILE_COLOURS = {"b": _BLUE, "o": _ORANGE, "r": _RED, "k": "", "g": _GREEN, "p": _VIOLET, "w": _GREY, "m": _MAGENTA}
_LABEL_WIDTH = 10


def additions(before: Iterable[Meld], after: Iterable[Meld], among: CardSet | None = None) -> list[CardSet]:
    """For each meld of `after`, its cards that were not on the table `before`, so far as they are `among` these."""
    old, new = [meld.cards for meld in before], [meld.cards for meld in after]

    def kinship(pair: tuple[int, int]) -> tuple[bool, int, int]:
        was, now = old[pair[0]], new[pair[1]]
        return was <= now, len(was & now), -len(now)

    # Of two copies of a card, the old one is the one that still has most of its old neighbours.
    pairs = [(source, place) for source, was in enumerate(old) for place, now in enumerate(new) if was & now]
    for source, place in sorted(pairs, key=kinship, reverse=True):
        old[source], new[place] = old[source] - new[place], new[place] - old[source]
    if among is not None:
        for place, cards in enumerate(new):
            new[place], among = cards & among, among - cards
    return new


def changes(before: Iterable[Meld], after: Sequence[Meld] | Table) -> list[tuple[Meld, CardSet]]:
    """The melds of `after` that are new or changed, each with its cards that were not on the table."""
    old = list(before)
    return [pair for pair in zip(after, additions(old, after), strict=True) if pair[1] or pair[0] not in old]


class Screen:
    """Standard output, with cards shown as cards or as tiles."""

    def __init__(self, tiles: bool = False) -> None:
        self.tiles = tiles
        self.console = console()
        self._is_plain = self.console.no_color or self.console.color_system is None

    @property
    def noun(self) -> str:
        return "tile" if self.tiles else "card"

    def say(self, *parts: Text | str, style: str = "", wrap: bool = True) -> None:
        line = Text.assemble(*(harmless(part) if isinstance(part, str) else part for part in parts), style=style)
        if not self.console.is_terminal:
            self.console.file.write(f"{line.plain}\n")
        else:
            self.console.print(line.plain if self._is_plain else line, soft_wrap=not wrap)

    def heading(self, words: str) -> None:
        self.say(words, style="bold")

    def card(self, card: Card, is_marked: bool = False) -> Text:
        written = format(card, "tiles" if self.tiles else "cards")
        if card.is_joker or card.stands_for:
            colour = _PURPLE
        else:
            colour = _TILE_COLOURS[written[0]] if written[0].islower() else _SUIT_COLOURS[written[-1]]
        if self.tiles and is_in_tiles(card):
            written = str(card)  # in the user's own letters
        return Text(f"[{written}]", f"bold {colour}") if is_marked else Text(written, colour)

    def cards(self, cards: Iterable[Card], marked: CardSet = NOTHING) -> Text:
        return Text(" ").join(self._each(cards, marked))

    def prose(self, words: str) -> Text:
        """A sentence, with the cards in it drawn as all others are."""
        pieces = cards_in(harmless(words))
        return Text.assemble(*(piece if isinstance(piece, str) else self.card(piece) for piece in pieces))

    def table(self, melds: Iterable[Meld], loose: CardSet = NOTHING, marks: Sequence[CardSet] = ()) -> None:
        self.rows(table_rows(melds, loose, marks))

    def hand(self, label: str, cards: CardSet, marked: CardSet = NOTHING, by_rank: bool = False) -> None:
        self.rows([hand_row(label, cards, marked, by_rank)])

    def rows(self, rows: Iterable[Row]) -> None:
        for label, items, between in rows:
            self.row(label, [self.prose(one) if isinstance(one, str) else self.cards(*one) for one in items], between)

    def row(self, label: str, items: Sequence[Text], between: str = " ") -> None:
        """A label and its items, which run on to further lines without being split."""
        margin = Text(f"  {harmless(label)} ")
        margin.pad_right(max(0, _LABEL_WIDTH - margin.cell_len))
        line = margin + items[0]
        for item in items[1:]:
            if line.cell_len + len(between) + item.cell_len < self.console.width:
                line += between
            else:
                self.say(line)
                line = Text(" " * margin.cell_len)
            line += item
        self.say(line)

    def examples(self, rows: Iterable[tuple[str, str]]) -> None:
        """Things to type, each beside its meaning."""
        for example, meaning in rows:
            typed = self.prose(example)
            typed.align("left", max(typed.cell_len, 22))
            self.say("  ", typed, " ", meaning)

    def columns(self, rows: Sequence[Sequence[str]]) -> None:
        """A small table: names at the left, and figures to the right."""
        cells = [[Text(harmless(cell)) for cell in row] for row in rows]
        for place, column in enumerate(zip(*cells, strict=True)):
            width = max(cell.cell_len for cell in column)
            for cell in column:
                cell.align("right" if place else "left", width)
        for row in cells:
            self.say("  ", Text("  ").join(row))

    def _each(self, cards: Iterable[Card], marked: CardSet = NOTHING) -> list[Text]:
        drawn = []
        for card in cards:
            drawn.append(self.card(card, card in marked))
            marked -= card
        return drawn
