"""The methods on drafts. The engine keeps one for each seat of an open game, until the game moves on."""

from collections.abc import Callable
from typing import Any

from remeld import json
from remeld._core import Action
from remeld._engine.games import Games, Opened
from remeld._play.draft import Draft, Place


class Drafting(Opened):
    seat: int


class Showing(Drafting):
    public: bool = False


class Shifting(Drafting):
    cards: str | list[str]
    source: Place
    target: Place | None = None
    at: int | None = None
    picked: list[int] | None = None


class Declaring(Drafting):
    pile: int
    cards: str | list[str]


class Restoring(Opened):
    draft: dict[str, Any]


class Drafts:
    def __init__(self, games: Games) -> None:
        self._find = games._find

    def draft(self, params: Showing) -> object:
        sitting = self._find(params)
        draft = sitting.draft(params.seat)
        return sitting.written(draft.public() if params.public else draft)

    def draft_move(self, params: Shifting) -> object:
        return self._changed(
            params,
            lambda draft: draft.move(params.cards, params.source, params.target, params.at, picked=params.picked),
        )

    def draft_declare(self, params: Declaring) -> object:
        return self._changed(params, lambda draft: draft.declare(params.pile, params.cards))

    def draft_undo(self, params: Drafting) -> object:
        return self._changed(params, Draft.undo)

    def draft_redo(self, params: Drafting) -> object:
        return self._changed(params, Draft.redo)

    def draft_reset(self, params: Drafting) -> object:
        return self._changed(params, Draft.reset)

    def draft_load(self, params: Restoring) -> object:
        sitting = self._find(params)
        with sitting.turn_of(None):
            draft = json.read_draft(params.draft, sitting.played)
        sitting.drafts[draft.seat] = draft
        return sitting.written(draft)

    def draft_commit(self, params: Drafting) -> object:
        sitting = self._find(params)
        with sitting.turn_of(params.seat):
            return sitting.make(Action(sitting.draft(params.seat).play()))

    def _changed(self, params: Drafting, change: Callable[[Draft], object]) -> object:
        sitting = self._find(params)
        with sitting.turn_of(None):
            change(draft := sitting.draft(params.seat))
        return sitting.written(draft)
