"""The record of one deal. It holds the cards as dealt and the moves, so reading one replays it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from remeld._core import MAX_MOVES, Action, CardSet, Deal, View, __version__
from remeld._migrations import FORMAT, require_readable
from remeld._play.card_lists import words
from remeld._play.game import Frame, Game, checked_seed
from remeld._play.notes import Outcomes
from remeld._play.piles import notation_of
from remeld._play.recorded_standing import RecordedStanding, recorded_standing
from remeld._support.files import json_errors, whole_numbers
from remeld._support.messages import shown
from remeld._variants.lookup import stored_rules
from remeld._variants.rules import Rules
from remeld.errors import EndlessDeal, InputError, RecordError, SearchLimit
from remeld.plugin._results import Result

MOST_BYTES = 32 * 2**20
MOST_DATA_BYTES = 2**20
TOO_LARGE = f"it is too large: the limit is {MOST_BYTES:,} bytes, for each deal and for what is not a deal"
WHAT = "a record or a save"
Words = Annotated[list[str], Meta(max_length=1024)]
Scalar = bool | int | float | str | None
_encode = msgspec.json.encode


class RecordedMove(Struct):
    seat: int
    action: Annotated[str, Meta(max_length=100)]
    cards: Words | None = None
    table: Words | None = None
    loose: Words | None = None
    arguments: dict[str, bool | int | str] = {}
    chance: list[int | str] = []


class Header(Struct):
    format: int
    version: str
    variant: str
    players: int
    options: dict[str, Scalar]
    seed: int


class Record(Header):
    """One deal. Until it is over, `end`, `winners` and `scores` are null."""

    deal: int
    first: int
    hands: Annotated[list[Words], Meta(max_length=8)]
    loose: Words
    stock: Words
    moves: Annotated[list[RecordedMove], Meta(max_length=MAX_MOVES)]
    end: str | None
    winners: list[int] | None
    scores: list[int] | None
    chance: list[int | str] | UnsetType = UNSET
    """The outcomes of a plugin's chance before the first move."""
    table: Words | UnsetType = UNSET
    opened: Annotated[list[int], Meta(max_length=8)] | UnsetType = UNSET
    retired: Words | UnsetType = UNSET
    standing: RecordedStanding | None = None
    resigned: int | UnsetType = UNSET
    """The seat that ended the deal by resigning, after the last of `moves`."""
    data: Any = None


class _Versioned(Struct):
    format: int


Shape = TypeVar("Shape", bound=Struct)


def head_of(rules: Rules, seed: int) -> bytes:
    """The members of a `Header`, with the opening brace."""
    return _encode(Header(FORMAT, __version__, rules.variant, rules.players, dict(rules.options), seed))[:-1]


class RecordWriter:
    """Writes the records of one seed's deals under one set of rules. The core writes the cards and the moves.

    `members` are those that few records have, such as what a deal had on the table from the start.
    """

    def __init__(self, rules: Rules, seed: int, members: Mapping[str, object] | None = None) -> None:
        later = dict(members or {}) | ({"standing": recorded_standing(rules._standing)} if rules._standing else {})
        self._head = head_of(rules, seed)
        self._tail = b"," + _encode(later)[1:] if later else b"}"

    def text(self, number: int, body: bytes, result: Result | None, chance: Outcomes = ()) -> bytes:
        end, winners, scores = map(_encode, (result.end, result.winners, result.scores) if result else [None] * 3)
        tail = b',"chance":' + _encode(chance) + self._tail if chance else self._tail
        return b'%b,"deal":%d,%b,"end":%b,"winners":%b,"scores":%b%b' % (
            self._head,
            number,
            body,
            end,
            winners,
            scores,
            tail,
        )


def text_of(game: Game) -> bytes:
    """The record of one moment of `game`, even if another thread is moving."""
    game = game.copy()
    if isinstance(game._origin, View):
        raise RecordError("a sampled game has no past, so it has no record; pickle it instead")
    if isinstance(past := game._frame.past, _Packed):
        return with_data(past.text, game.data)
    chance = [frame.notes.chance if frame.notes else () for frame in game._frames() if frame.resigned is None]
    moves = [(*move, _encode(picks) if picks else None) for move, picks in zip(game.moves, chance[1:], strict=True)]
    resignation = {} if game.resigned is None else {"resigned": game.resigned}
    writer = RecordWriter(game.rules, game.seed, _midgame(game._origin.view(0)) | resignation)
    return with_data(writer.text(game.deal, game._origin.record_body(moves), game.result, chance[0]), game.data)


def with_data(text: bytes, data: dict[str, Any]) -> bytes:
    """The end of a JSON object, with an app's data added if there is any."""
    return b'%b,"data":%b}' % (text[:-1], _encode(data)) if checked_data(data) else text


def checked_data(data: dict[str, Any]) -> dict[str, Any]:
    """An app's data, which must come back from a save unchanged."""
    try:
        written = _encode(data)
        is_sound = isinstance(data, dict) and msgspec.json.decode(written) == data
    except (TypeError, ValueError, RecursionError, OverflowError):
        is_sound = False
    if not is_sound:
        raise RecordError(f"data must be a dict of text, numbers, booleans, None, lists and dicts, not {shown(data)}")
    if len(written) > MOST_DATA_BYTES:
        raise RecordError(f"data has {len(written):,} bytes as JSON; the limit is {MOST_DATA_BYTES:,}")
    return data


def data_of(stored: object) -> dict[str, Any]:
    """Format 1 lets other programs' keys through, so a `data` that is no object is not ours."""
    return stored if isinstance(stored, dict) else {}


def _midgame(start: View) -> dict[str, object]:
    opened = [seat for seat, has_opened in enumerate(start.opened) if has_opened]
    members = {"table": words(start.table), "opened": opened, "retired": words(start.retired)}
    return {name: value for name, value in members.items() if value}


def record_of(game: Game) -> Record:
    return decode(text_of(game), Record)


class _Packed(Struct, frozen=True, eq=False):
    """The past of a finished deal as its record, which takes a tenth of the memory of its frames."""

    text: bytes
    rules: Rules

    def __call__(self) -> Frame:
        return _unpacked(self)


@lru_cache(maxsize=8)
def _unpacked(past: _Packed) -> Frame:
    return game_of(decode(past.text, Record), past.rules)._frame


def packed(game: Game) -> Game:
    """A copy of a finished deal that replays its record whenever its past is asked for."""
    twin, frame = game.copy(), game._frame
    twin.data = {}
    past = _Packed(text_of(twin), game.rules)
    twin._frame, twin.data = Frame(frame.core, frame.notes, frame.result, past=past, resigned=frame.resigned), game.data
    return twin


def decode(text: bytes, shape: type[Shape]) -> Shape:
    """JSON with its size, version and shape checked."""
    if len(text) > MOST_BYTES:
        raise RecordError(TOO_LARGE)
    with json_errors(WHAT, RecordError):
        try:
            return _decoded(text, shape)
        except msgspec.ValidationError:
            # Only now, since an app's data or a plugin's state may hold 2.0 on purpose.
            return _decoded(whole_numbers(text), shape)


def _decoded(text: bytes, shape: type[Shape]) -> Shape:
    require_readable(msgspec.json.decode(text, type=_Versioned).format)
    return msgspec.json.decode(text, type=shape)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Says where in a record a fault is."""
    try:
        yield
    except (InputError, EndlessDeal, SearchLimit) as error:
        raise RecordError(f"{place}: {error}") from error


def rules_of(header: Header) -> Rules:
    with located("the rules"):
        return stored_rules(header.format, header.variant, header.players, header.options)


def _deal_rules(record: Record) -> Rules:
    rules = rules_of(record)
    with located("the standing"):
        return rules._at(record.standing.checked(rules.players) if record.standing else None)


def replay(record: Record, rules: Rules | None = None) -> Iterator[Game]:
    """One game, as dealt and again after each move. The recorded result is checked after the last."""
    rules = rules or _deal_rules(record)
    with located("the deal"):
        midgame = record.table or (), record.opened or (), record.retired or ()
        dealt = Deal.from_layout(rules, record.first, record.hands, record.loose, record.stock, *midgame)
        series = checked_seed(record.seed), checked_seed(record.deal)
        game = Game._of(rules, dealt, series, record.chance or ())
    yield game
    for number, move in enumerate(record.moves, 1):
        with located(f"move {number}"):
            game._frame = game._after(_action(game, move), move.chance)
        yield game
    if record.resigned is not UNSET:
        with located("the resignation"):
            game.resign(record.resigned)
    game.data = data_of(record.data)
    result = game.result
    found = (result.end, list(result.winners), list(result.scores)) if result else (None, None, None)
    said = record.end, record.winners and sorted(record.winners), record.scores
    if record.format > 1 and (record.winners, record.scores) == (None, None):
        # An engine without Python knows how a deal ended, but cannot score it.
        said = record.end, found[1], found[2]
    for name, theirs, ours in zip(("end", "winners", "scores"), said, found, strict=True):
        if theirs != ours:
            truth = f"the moves give {ours!r}" if result else "the deal is not over"
            raise RecordError(f"after move {len(record.moves)}: the record has {name} {shown(theirs)}, but {truth}")


def _action(game: Game, move: RecordedMove) -> Action:
    if game.is_over:
        raise RecordError("the deal is already over")
    if move.seat != game.seat:
        ended = [f", whose {action.kind} ended the turn" for seat, action in game.moves[-1:] if seat == move.seat]
        raise RecordError(f"it is the turn of seat {game.seat}, not of seat {shown(move.seat)}{''.join(ended)}")
    if move.chance and not game.rules._has_move_hooks:
        raise RecordError(f"{game.rules.variant} has no chance in its moves")
    if move.action != "play":
        return Action(move.action, **move.arguments)
    if move.arguments:
        raise RecordError("a play takes no arguments")
    if move.cards is None or move.table is None:
        raise RecordError("a play needs its cards and its table")
    play = game.view(game.seat).position._without_veto().check(move.table, move.loose)
    if play.cards != CardSet(move.cards):
        noun = notation_of(game.rules)
        said, laid = format(CardSet(move.cards), noun), format(play.cards, noun)
        raise RecordError(f"the play names the {noun} {said}, but its table lays {laid}")
    return Action(play)


def game_of(record: Record, rules: Rules | None = None) -> Game:
    *_, game = replay(record, rules)
    return game
