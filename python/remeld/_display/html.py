"""Cards as a notebook shows them. Styles are inline, and the felt is its own background, so any theme will do."""

from collections.abc import Iterable, Sequence
from html import escape

import msgspec

from remeld._core import Card, CardSet, Meld, Play, Position, Table, View, face_json
from remeld._play.card_lists import is_in_tiles
from remeld._play.draft import Draft

_JOKER = Card("JK")
# Asks for the plain glyph, since an emoji would ignore the colour.
_AS_TEXT = "\ufe0e"

_FELT = (
    "display:inline-flex;flex-direction:column;gap:8px;box-sizing:border-box;max-width:100%;padding:10px;"
    "border-radius:8px;background:#1d5c3f;color:#fff;font:13px/1.3 system-ui,sans-serif;text-align:left"
)
_ROW = "display:flex;flex-wrap:wrap;align-items:flex-start;gap:8px 16px"
_PILE = "display:flex;flex-wrap:wrap;gap:3px 2px"
_FACE = (
    "display:flex;flex:none;flex-direction:column;align-items:center;justify-content:center;box-sizing:border-box;"
    "width:32px;height:46px;border-radius:4px;font-weight:700;font-size:16px;line-height:1.1"
)
_TILE_NAME = "max-width:30px;font-size:8px;text-align:center;overflow-wrap:anywhere"
_LAID = ";border-bottom:5px solid #f5b700"
_FAULTY = ";outline:2px dashed #ffb3a7;outline-offset:3px;border-radius:4px"


def draw(value: Card | CardSet | Meld | Table | Play | Position | View) -> str:
    """The HTML of a value: as tiles if it was written as tiles, or its variant is."""
    match value:
        case Card():
            return _felt(_pile([value], is_in_tiles(value)))
        case CardSet() | Meld():
            return _felt(_row([_pile(value, is_in_tiles(value))] if value else []))
        case Table():
            return _felt(_melds(value, is_in_tiles(value)))
        case Play():
            tiles = is_in_tiles(value.cards)
            table = _section("Table", _melds(value.table, tiles))
            return _felt(_cards("Lays", value.cards, tiles, _LAID), table, _if_any("Loose", value.loose, tiles))
        case Position():
            tiles = value.tiles
            others = _if_any("Heap", value.heap, tiles), _if_any("Loose", value.loose, tiles)
            hand = _cards("Hand" if value.opened else "Hand, yet to open", value.hand, tiles)
            return _felt(_section("Table", _melds(value.table, tiles)), *others, hand)
    return _view(value)


def draw_draft(draft: Draft, tiles: bool) -> str:
    piles = [
        _section(str(number), _pile(pile.cards, tiles, frame=_FAULTY if pile.problem else ""))
        for number, pile in draft.piles.items()
    ]
    verdicts = [problem.message for problem in draft.problems] or ["Ready to commit"]
    return _felt(
        _section("Piles", _row(piles)),
        _if_any("Loose", draft.loose, tiles),
        _cards(f"Hand of seat {draft.seat}", draft.hand, tiles),
        *map(_text, verdicts),
    )


def _view(view: View) -> str:
    tiles = view.rules.tiles
    now = "the deal is over" if view.is_over else f"seat {view.to_move} to move"
    sizes = ", ".join(map(str, view.hand_sizes))
    return _felt(
        _text(f"{view.rules.variant} · {now} · stock {view.stock_size} · hands of {sizes}"),
        _section("Table", _melds(view.table, tiles)),
        _if_any("Loose", view.loose, tiles),
        _if_any("Out of the game", view.retired, tiles),
        _cards(f"Hand of seat {view.seat}", view.hand, tiles),
    )


def _felt(*parts: str) -> str:
    return f'<div style="{_FELT}">{"".join(parts)}</div>'


def _text(words: str) -> str:
    return f"<div>{escape(words)}</div>"


def _section(title: str, content: str) -> str:
    return f'<div><div style="margin-bottom:4px;color:#cfe8da">{escape(title)}</div>{content}</div>'


def _row(piles: Sequence[str]) -> str:
    return f'<div style="{_ROW}">{"".join(piles) or "<i>empty</i>"}</div>'


def _melds(table: Table, tiles: bool) -> str:
    return _row([_pile(meld, tiles) for meld in table])


def _cards(title: str, cards: CardSet, tiles: bool, mark: str = "") -> str:
    return _section(title, _row([_pile(cards, tiles, mark)] if cards else []))


def _if_any(title: str, cards: CardSet, tiles: bool) -> str:
    return _cards(title, cards, tiles) if cards else ""


def _pile(cards: Iterable[Card], tiles: bool, mark: str = "", frame: str = "") -> str:
    return f'<div style="{_PILE}{frame}">{"".join(_face(card, tiles, mark) for card in cards)}</div>'


def _face(card: Card, tiles: bool, mark: str) -> str:
    name = format(card, "tiles" if tiles else "cards")
    colour, top, bottom = _marks(card, tiles)
    if card.is_joker:
        inside = "<span>★</span>"
        if card != _JOKER:
            inside += f'<span style="{_TILE_NAME}">{name.partition("=")[0]}</span>'
    else:
        inside = f"<span>{top}{bottom}</span>" if card.stands_for else f"<span>{top}</span><span>{bottom}</span>"
    if card.stands_for is not None:
        shade, top, bottom = _marks(card.stands_for, tiles)
        inside += f'<span style="font-size:11px;color:{shade}">{top}{bottom}</span>'
    style = f"{_FACE};background:{'#fbf3dc' if tiles else '#fff'};color:{colour}{mark}"
    return f'<span role="img" aria-label="{name}" title="{name}" style="{style}">{inside}</span>'


def _marks(card: Card, tiles: bool) -> tuple[str, str, str]:
    """A card's ink, rank and suit. A tile has its colour's letter, for those who cannot tell colours."""
    face = msgspec.json.decode(face_json(card, tiles))
    if tiles or f"{card:cards}" == f"{card:tiles}":
        return face["ink"], face["label"], f'<span style="font-size:11px">{f"{card:tiles}"[0]}</span>'
    return face["ink"], face["label"], face["sign"] + _AS_TEXT
