"""What one seat, or an onlooker, is sent about a table. Nothing else about a match reaches a page while it lasts."""

from collections import Counter
from typing import Any

import msgspec

import remeld
import remeld.json
from remeld._web.faces import words
from remeld._web.log import Line, lines
from remeld._web.state import TableState

Message = dict[str, object]
_MOVES_IN_FIRST_LOG = 60
_REASONS = {"time": "{} ran out of time", "fault": "{} could not choose a move"}


def on_joining(state: TableState, seat: int | None) -> list[Message]:
    """No card is shown before the game starts."""
    setup = state.setup
    public = ("seats", "free", "started", "turn_seconds", "hints", "cards_known", "stand_ins")
    hello = {"type": "hello", "seat": seat, "variant": state.match.rules.variant}
    messages: list[Message] = [hello | {name: getattr(setup, name) for name in public}]
    if setup.started:
        messages.append(_snapshot(state, seat, _log(state, seat, _MOVES_IN_FIRST_LOG)))
    return messages


def on_change(before: TableState, after: TableState, seat: int | None) -> list[Message]:
    if not before.setup.started:
        return on_joining(after, seat)
    is_private = after.moves is before.moves and after.setup is before.setup
    if is_private and _drafts_seen(before, seat) == _drafts_seen(after, seat):
        return []
    names, log = _names(after, seat), list[Line]()
    if len(after.moves) > len(before.moves):
        move, log = after.moves[-1], _log(after, seat, 1)
        if move.why:
            log.insert(0, [_REASONS[move.why].format(names[move.seat])])
    log += ([f"{names[asker]} asked for a hint"] for asker, _ in after.setup.hinted[len(before.setup.hinted) :])
    was, now = set(before.setup.stand_ins), set(after.setup.stand_ins)
    log += ([f"A bot plays for {names[away]}"] for away in now - was)
    log += ([f"{names[back]} came back"] for back in was - now)
    return [_snapshot(after, seat, log)]


def hint(state: TableState) -> object:
    return _json(state.match.hint())


def _drafts_seen(state: TableState, seat: int | None) -> tuple[remeld.Draft | None, remeld.Draft | None]:
    """A seat's own draft, and that of another who is to move."""
    is_shown = seat != state.match.seat and not state.setup.is_planned
    return None if seat is None else state.drafts.get(seat), state.draft if is_shown else None


def _snapshot(state: TableState, seat: int | None, log: list[Line]) -> Message:
    match = state.match
    results, is_own_turn = match.results, seat is not None and seat == state.to_move
    own, shown = _drafts_seen(state, seat)
    own = (own or remeld.Draft(match, seat)) if state.can_arrange(seat) else None
    hints = Counter(asker for asker, _ in state.setup.hinted)
    return {
        "type": "snapshot",
        "at": len(state.moves),
        "view": _json(match.view(seat)),
        "turn": _turn(state, own) if own and is_own_turn else None,
        "plan": _arranging(own) if own and not is_own_turn else None,
        "draft": _json(shown.public()) if shown else None,
        "table_last_turn": words(_table_last_turn(match.game, seat), match.rules),
        "deals": match.rules.match.deals,
        "playing": match.standing.playing,
        "totals": match.result.scores if match.result else match.totals,
        "wins": match.standing.wins if match.rules.match.winner == "deals" else None,
        "winners": match.result.winners if match.result else None,
        "scores": [result.scores for result in results],
        "last_deal": _ending(match, results[-1]) if results else None,
        "is_ending_unseen": seat in state.setup.unseen,
        "awaited": state.awaited,
        "stand_ins": state.setup.stand_ins,
        "has_rematch": state.setup.rematch is not None,
        "hints_used": [hints[number] for number in range(match.rules.players)],
        "log": log,
    }


def _turn(state: TableState, draft: remeld.Draft) -> dict[str, object]:
    """Whether there is a play is for the player to find, unless the rules demand one."""
    return _arranging(draft) | {
        "actions": _json(state.match.view(state.match.seat).other_actions),
        "may_play": all(problem.code != "not_allowed" for problem in remeld.Draft(state.match).problems),
    }


def _arranging(draft: remeld.Draft) -> dict[str, object]:
    return {"draft": _json(draft), "can_undo": draft.can_undo, "can_redo": draft.can_redo}


def _table_last_turn(game: remeld.Game, seat: int | None) -> remeld.Table:
    """The table as the seat's last turn left it. An onlooker gets the table before the last play."""
    earlier, moves = game.copy(), list(game.moves)
    while moves and moves[-1][0] == seat == game.seat:
        moves.pop()
    while moves and moves[-1][0] != seat:
        if moves.pop()[1].play and seat is None:
            break
    while earlier.move_count > len(moves):
        earlier.undo()
    return earlier.view(None).table


def _ending(match: remeld.Match, result: remeld.Result) -> dict[str, object]:
    game = match.games[len(match.results) - 1]
    return {**remeld.json.to_data(result), "table": words(game.view(None).table, match.rules)}


def _log(state: TableState, seat: int | None, moves: int) -> list[Line]:
    """What happened in the last so many moves."""
    first = state.match.move_count + 1 - moves
    return lines(state.match.events(seat, first if first > 1 else 0), _names(state, seat), state.match.rules)


def _names(state: TableState, seat: int | None) -> list[str]:
    return ["You" if number == seat else one.name for number, one in enumerate(state.setup.seats)]


def _json(value: object) -> Any:
    return msgspec.Raw(remeld.json.dumps(value).encode())
