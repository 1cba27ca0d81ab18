"""Views, events, actions, refusals, drafts and results as JSON, and their JSON Schemas."""

from functools import partial
from typing import Any

import msgspec

from remeld._core import (
    Action,
    Hint,
    Play,
    View,
    action_json,
    event_json,
    hint_json,
    public_draft_json,
    read_move,
    view_json,
)
from remeld._display.schemas import schemas
from remeld._play.card_lists import with_tiles
from remeld._play.card_lists import words as _words
from remeld._play.draft import Draft, PublicDraft
from remeld._play.game import Game
from remeld._play.laying import unvetoed_play_of_cards
from remeld._play.match import Match
from remeld._play.notes import written
from remeld._play.public_view import PublicView
from remeld._play.refusal import Refusal, refusal_of
from remeld._support.messages import shown, unknown
from remeld.errors import AmbiguousJoker, IllegalMove, InputError
from remeld.plugin._results import Event, MatchResult, Result

__all__ = ["SCHEMAS", "dumps", "read_action", "read_draft", "schema", "to_data"]

SCHEMAS = tuple(schemas())
"""The names that `schema` takes."""
_encode = msgspec.json.Encoder(enc_hook=written).encode


def to_data(value: object, *, tiles: bool = False) -> Any:
    """A value, or a list of them, as the dicts and lists of its JSON. With `tiles`, a game of cards is in tiles.

    It takes a view, an event, an action, a play, a hint, a draft, a result, a `Refusal`, an `IllegalMove`,
    an `AmbiguousJoker` or None.
    """
    return msgspec.json.decode(dumps(value, tiles=tiles))


def dumps(value: object, *, tiles: bool = False) -> str:
    """As `to_data`, but as JSON text."""
    document = partial(_document, tiles=bool(tiles))
    whole = list(map(document, value)) if isinstance(value, list | tuple) else document(value)
    return _encode(whole).decode()


def read_action(move: object, game: Game | Match, seat: int | None = None) -> Action:
    """The action that parsed JSON asks of the seat to move: a word such as "draw", or an object of the `move` schema.

    It raises what `game.check` would, so the action can be applied. Give the `seat` that asks: any other
    refusal of a move out of turn could tell of the hand of the seat to move.
    """
    if not isinstance(game, Game | Match):
        raise InputError(f"expected a Game or a Match, not {shown(game)}")
    (game.game if isinstance(game, Match) else game)._require_turn(seat)
    action, cards = read_move(_json_of(move, "a move").decode(), view := game.view(game.seat))
    if cards is not None and view.rules.has_veto:
        action = Action(unvetoed_play_of_cards(view, cards))
    game.check(action)
    return action


def read_draft(draft: object, game: Game | Match) -> Draft:
    """The draft that parsed JSON of the `draft` schema holds, in a game that stands as it did. It has no undos."""
    return Draft._loaded(_json_of(draft, "a draft"), game)


def schema(name: str) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) with one of the names in `SCHEMAS`."""
    if name not in SCHEMAS:
        raise InputError(unknown("schema", name, SCHEMAS))
    return schemas()[name]


def _json_of(data: object, what: str) -> bytes:
    try:
        return msgspec.json.encode(data)
    except (TypeError, ValueError, OverflowError, RecursionError):
        raise InputError(f"{shown(data)} is not {what}: it is not JSON") from None


def _document(value: object, tiles: bool) -> object:
    match value:
        case View():
            return msgspec.Raw(view_json(value, True, _encode(value.state), tiles))
        case PublicView():
            return msgspec.Raw(view_json(value._core, False, _encode(value.state), tiles))
        case Event():
            return msgspec.Raw(event_json(value, tiles))
        case Play() | Action():
            return msgspec.Raw(action_json(Action(value) if isinstance(value, Play) else value, tiles))
        case IllegalMove() | AmbiguousJoker():
            return _refusal(refusal_of(value), tiles)
        case Refusal():
            return _refusal(value, tiles)
        case Draft():
            return msgspec.Raw(value._core.to_json([_encode(_document(one, tiles)) for one in value.problems], tiles))
        case PublicDraft():
            problems = [_encode(_document(pile.problem, tiles)) for _, pile in value.piles]
            return msgspec.Raw(public_draft_json(value, problems, tiles))
        case Hint():
            return msgspec.Raw(hint_json(value, tiles))
        case Result():
            return _result(value, tiles)
        case MatchResult():
            deals = [_result(deal, tiles) for deal in value.deals]
            return {"scores": value.scores, "winners": value.winners, "deals": deals}
        case None:
            return None
    raise InputError(
        f"expected a view, an event, an action, a hint, a refusal, a draft or a result, not {shown(value)}"
    )


def _refusal(refusal: Refusal, tiles: bool) -> dict[str, object]:
    message, choices = refusal.message, list(refusal.choices)
    if tiles:
        # Of a plugin's own words, only the cards that they name can be written anew.
        message, choices = refusal.message_in_tiles or with_tiles(message), list(map(with_tiles, choices))
    return {"code": refusal.code, "message": message, "cards": _words(refusal.cards, tiles), "choices": choices}


def _result(result: Result, tiles: bool) -> dict[str, object]:
    hands = {"hands": [_words(hand, tiles) for hand in result.hands]} if result.hands else {}
    return {"scores": result.scores, "winners": result.winners, "end": result.end, "turns": result.turns} | hands
