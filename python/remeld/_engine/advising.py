"""The methods that appraise moves, and their JSON, which `remeld advise` and `remeld review` print too."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from remeld import json
from remeld._advice.api import ADVICE_SAMPLES, REVIEW_SAMPLES, WORST, Lapse, advise, review
from remeld._advice.appraisal import Appraisal
from remeld._advice.typed_view import typed_view
from remeld._core import Position, answer_json
from remeld._engine.games import Games, Opened
from remeld._engine.questions import Question
from remeld._play.laying import shown_position
from remeld._variants.lookup import rules_named


class Situation(Question, kw_only=True, forbid_unknown_fields=True):
    others: list[int]
    stock: int | None = None
    others_unopened: tuple[int, ...] | None = None
    passed: tuple[int, ...] = ()
    retired: str | list[str] = ""
    phase: str | None = None
    turns_left: int | None = None
    goal: Literal["wins", "score"] = "wins"
    samples: int = ADVICE_SAMPLES
    seed: int = 0


class Consulting(Opened):
    seat: int | None = None
    goal: Literal["wins", "score"] = "wins"
    samples: int = ADVICE_SAMPLES
    seed: int = 0


class LookingBack(Opened):
    seats: list[int] | None = None
    goal: Literal["wins", "score"] = "wins"
    worst: int = WORST
    samples: int = REVIEW_SAMPLES
    seed: int = 0


class Adviser:
    def __init__(self, games: Games) -> None:
        self._games = games

    def advise(self, params: Situation) -> object:
        players = len(params.others) + 1 if params.players is None else params.players
        position = params.position(rules_named(params.variant, players, params.options))
        later = {name: getattr(params, name) for name in ("passed", "phase", "turns_left")}
        later["retired"] = Position(position.rules, hand=params.retired, colours=params.colours).hand
        view = typed_view(position, params.others, params.stock, unopened=params.others_unopened, **later)
        return advice_data(position, advise(view, params.goal, samples=params.samples, seed=params.seed))

    def advise_move(self, params: Consulting) -> object:
        sitting = self._games._find(params)
        with sitting.turn_of(params.seat):
            view = sitting.played.view(sitting.played.seat)
            appraisals = advise(view, params.goal, samples=params.samples, seed=params.seed)
        return advice_data(shown_position(view, sitting.tiles), appraisals)

    def review_game(self, params: LookingBack) -> object:
        sitting = self._games._find(params)
        sizes = {"worst": params.worst, "samples": params.samples, "seed": params.seed}
        lapses = review(sitting.played, params.seats, params.goal, **sizes)
        return review_data(lapses, sitting.tiles)


def advice_data(position: Position, appraisals: Sequence[Appraisal]) -> dict[str, object]:
    return {"moves": [_appraisal(position, one) for one in appraisals]}


def review_data(lapses: Sequence[Lapse], tiles: bool) -> dict[str, object]:
    def written(lapse: Lapse) -> dict[str, object]:
        position = shown_position(lapse.view, tiles)
        place = {"deal": lapse.deal, "number": lapse.move, "seat": lapse.view.seat}
        return place | {"made": _appraisal(position, lapse.made), "best": _appraisal(position, lapse.best)}

    return {"lapses": list(map(written, lapses))}


def _appraisal(position: Position, appraisal: Appraisal) -> dict[str, object]:
    """Its cards are written as those of `position` are."""
    move = json.to_data(appraisal.action)
    if play := appraisal.action.play:
        laid = msgspec.json.decode(answer_json(b"null", position, position._without_veto().check(play), True))
        move |= {name: laid[name] for name in ("cards", "table", "loose")}
    return {"move": move, "win": appraisal.win, "score": appraisal.score, "behind": appraisal.behind}
