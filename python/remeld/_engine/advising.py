"""The methods that appraise moves, and their JSON, which `remeld advise` and `remeld review` print too."""

from collections.abc import Sequence
from typing import Any

import msgspec

from remeld import json
from remeld._advice.adviser import assumed
from remeld._advice.api import Lapse, advise, review
from remeld._advice.appraisal import Appraisal
from remeld._advice.typed_view import typed_view
from remeld._core import DEFAULT_ASSUMED, Position, answer_json, assumption
from remeld._engine.games import Games
from remeld._engine.library import Options, chosen_rules
from remeld._play.laying import shown_position
from remeld.errors import IllegalMove


def _taken(params: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: params.pop(name) for name in names if name in params}


class Adviser:
    def __init__(self, games: Games) -> None:
        self._find = games._find

    def advise(
        self,
        variant: str | bytes,
        others: list[int],
        players: int | None = None,
        options: Options | None = None,
        **params: Any,
    ) -> object:
        rules = chosen_rules(variant, len(others) + 1 if players is None else players, options)
        retired = Position(rules, hand=params.pop("retired", ""), colours=params.get("colours")).hand
        try:
            position = Position(rules, **_taken(params, "table", "hand", "loose", "opened", "heap", "colours"))
        except IllegalMove as refusal:
            refusal.advice = 'if the table is not in melds, give it as "heap"'
            raise
        stock, unopened = params.pop("stock", None), params.pop("others_unopened", None)
        stage = _taken(params, "passed", "phase", "turns_left")
        view = typed_view(position, others, stock, unopened=unopened, retired=retired, **stage)
        return advice_data(position, advise(view, **_taken(params, "goal", "samples", "seed", "assume")))

    def advise_move(self, game: int, seat: int | None = None, **sampling: Any) -> object:
        found = self._find(game)
        with found.turn_of(seat):
            view = found.played.view(found.played.seat)
            appraisals = advise(view, **sampling)
        return advice_data(shown_position(view, found.tiles), appraisals)

    def review_game(self, game: int, **params: Any) -> object:
        found = self._find(game)
        # Checked here, so that a bad deal or seat is refused in the same words as in the core's engine.
        found.deal(params.get("deal"))
        for seat in params.get("seats", ()):
            found.seat(seat)
        return review_data(review(found.played, **params), found.tiles, params.get("assume", DEFAULT_ASSUMED))


def advice_data(position: Position, appraisals: Sequence[Appraisal]) -> dict[str, object]:
    return {"moves": [_appraisal(position, one) for one in appraisals]} | _assumption(str(appraisals[0].assume))


def review_data(lapses: Sequence[Lapse], tiles: bool, assume: object) -> dict[str, object]:
    def written(lapse: Lapse) -> dict[str, object]:
        position = shown_position(lapse.view, tiles)
        place = {"deal": lapse.deal, "number": lapse.move, "seat": lapse.view.seat}
        place |= {"view": json.to_data(lapse.view, tiles=tiles)}
        return place | {"made": _appraisal(position, lapse.made), "best": _appraisal(position, lapse.best)}

    return {"lapses": list(map(written, lapses))} | _assumption(assumed(assume).name)


def _assumption(bot: str) -> dict[str, object]:
    return {"assume": bot, "assumption": assumption(bot)}


def _appraisal(position: Position, appraisal: Appraisal) -> dict[str, object]:
    """Its cards are written as those of `position` are."""
    move = json.to_data(appraisal.action)
    if play := appraisal.action.play:
        laid = msgspec.json.decode(answer_json(b"null", position, position._without_veto().check(play), True))
        move |= {name: laid[name] for name in ("cards", "table", "loose")}
    return {"move": move, "win": appraisal.win, "score": appraisal.score, "behind": appraisal.behind}
