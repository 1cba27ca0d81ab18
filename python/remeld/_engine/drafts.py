"""The methods on drafts. The engine keeps one for each seat of an open game, until the game moves on."""

from collections.abc import Callable

from msgspec.json import decode

from remeld import json
from remeld._core import Action
from remeld._engine.games import Games, parsed
from remeld._play.draft import Draft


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
        source: bytes,
        target: bytes = b"null",
        at: int | None = None,
        picked: list[int] | None = None,
    ) -> object:
        return self._changed(
            game, seat, lambda draft: draft.move(cards, decode(source), decode(target), at, picked=picked)
        )

    def draft_declare(self, game: int, seat: int, pile: int, cards: str) -> object:
        return self._changed(game, seat, lambda draft: draft.declare(pile, cards))

    def draft_undo(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.undo)

    def draft_redo(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.redo)

    def draft_reset(self, game: int, seat: int) -> object:
        return self._changed(game, seat, Draft.reset)

    def draft_load(self, game: int, draft: bytes) -> object:
        found = self._find(game)
        with found.turn_of(None):
            loaded = json.read_draft(parsed(draft), found.played)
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
