"""The methods on drafts. The engine keeps one for each seat of an open game, until the game moves on."""

from collections.abc import Callable

from remeld import json
from remeld._core import Action
from remeld._engine.games import Games, parsed
from remeld._play.draft import Draft, Place


class Drafts:
    def __init__(self, games: Games) -> None:
        self._find = games._find

    def review(self, game: int, table: str | list[str], loose: str | None = None, seat: int | None = None) -> object:
        found = self._find(game)
        with found.turn_of(None):
            draft = Draft(found.played, seat)
            draft.arrange(table, loose)
        return found.written(draft)

    def draft(self, game: int, seat: int, public: bool = False) -> object:
        found = self._find(game)
        draft = found.draft(seat)
        return found.written(draft.public() if public else draft)

    def draft_move(
        self,
        game: int,
        seat: int,
        cards: str,
        source: Place,
        target: Place | None = None,
        at: int | None = None,
        picked: list[int] | None = None,
        split: bool = False,
    ) -> object:
        return self._changed(
            game, seat, lambda draft: draft.move(cards, source, target, at, picked=picked, split=split)
        )

    def draft_declare(self, game: int, seat: int, pile: int, cards: str) -> object:
        return self._changed(game, seat, lambda draft: draft.declare(pile, cards))

    def draft_arrange(self, game: int, seat: int, table: str | list[str], loose: str | None = None) -> object:
        return self._changed(game, seat, lambda draft: draft.arrange(table, loose))

    def draft_undo(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.undo)

    def draft_redo(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.redo)

    def draft_history(self, game: int, seat: int) -> object:
        draft = self._find(game).draft(seat)
        return {"can_undo": draft.can_undo, "can_redo": draft.can_redo}

    def draft_reset(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.reset)

    def draft_load(self, game: int, draft: bytes, moves: int | None = None) -> object:
        found = self._find(game)
        then = found.played if moves is None else found.at_move(moves)
        with found.turn_of(None):
            loaded = json.read_draft(parsed(draft), then)
        loaded.catch_up(found.played)
        found.drafts[loaded.seat] = loaded
        return found.written(loaded)

    def draft_commit(self, game: int, seat: int) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            return found.make(Action(found.draft(seat).play()))

    def _changed(self, game: int, seat: int, change: Callable[[Draft], object]) -> object:
        found = self._find(game)
        with found.turn_of(None):
            change(draft := found.draft(seat))
        return found.written(draft)
