"""What one seat, or an onlooker, is shown of a sitting. Nothing else about a match reaches a page while it lasts."""

from typing import Any

import msgspec

import remeld
import remeld.json
from remeld._web.faces import words
from remeld._web.sitting import Sitting
from remeld._web.story import Line, lines

_EXCUSES = {"time": "{} ran out of time", "fault": "{} could not choose a move"}


def greeting(sitting: Sitting, seat: int | None) -> dict[str, object]:
    """What never changes."""
    return {"type": "hello", "seat": seat, **msgspec.structs.asdict(sitting.setup)}


def scene(sitting: Sitting, seat: int | None, moves_told: int) -> dict[str, object]:
    """How things stand, and the story of the last so many moves."""
    match = sitting.match
    view, results = match.view(seat), match.results
    is_own_turn = seat == view.to_move and not view.is_over
    return {
        "type": "scene",
        "at": len(sitting.entries),
        "view": _written(view, match),
        "turn": _turn(sitting) if is_own_turn else None,
        "draft": _written(sitting.draft.public(), match) if sitting.draft and not is_own_turn else None,
        "playing": match.standing.playing,
        "totals": match.result.scores if match.result else match.totals,
        "winners": match.result.winners if match.result else None,
        "scores": [result.scores for result in results],
        "last_deal": _ending(match, results[-1]) if results else None,
        "log": _story(sitting, seat, moves_told),
    }


def hint(sitting: Sitting, seat: int) -> object:
    sitting.require_turn(seat)
    return _written(sitting.match.hint(), sitting.match)


def _turn(sitting: Sitting) -> dict[str, object]:
    """The play among the actions is left out: that there is one is for the player to find."""
    untouched = remeld.Draft(sitting.match)
    draft = sitting.draft or untouched
    return {
        "actions": _written([action for action in sitting.match.actions if action.play is None], sitting.match),
        "may_play": all(problem.code != "not_allowed" for problem in untouched.problems),
        "draft": _written(draft, sitting.match),
        "can_undo": draft.can_undo,
        "can_redo": draft.can_redo,
    }


def _ending(match: remeld.Match, result: remeld.Result) -> dict[str, object]:
    game = match.games[len(match.results) - 1]
    return {**remeld.json.to_data(result), "table": words(game.view(None).table, match.rules)}


def _story(sitting: Sitting, seat: int | None, moves_told: int) -> list[Line]:
    match = sitting.match
    if not moves_told:
        return []
    names = ["You" if place == seat else one.name for place, one in enumerate(sitting.setup.seats)]
    first = match.move_count + 1 - moves_told
    told = lines(match.events(seat, first if first > 1 else 0), names, match.rules)
    last = sitting.entries[-1] if sitting.entries and moves_told == 1 else None
    return [[_EXCUSES[last.why].format(names[last.seat])], *told] if last and last.why else told


def _written(value: object, match: remeld.Match) -> Any:
    return msgspec.Raw(remeld.json.dumps(value).encode())
