"""A recorded deal as frames for the viewer."""

from typing import Any

import msgspec

import remeld
from remeld._web.errors import RequestError
from remeld._web.faces import words
from remeld._web.log import lines
from remeld._web.messages import ReplayRequest, Seat, read


class _SaveHeader(msgspec.Struct):
    deals: list[msgspec.Raw] | None = None
    seats: Any = None
    data: Any = None


def frames(request: ReplayRequest) -> dict[str, object]:
    """The deal as it was dealt and after each move, with every hand."""
    game, deals, names = _chosen(request)
    rules, result, shown = game.rules, game.result, []
    movers = [None, *(seat for seat, _ in game.moves), None]
    for number in range(game.move_count, -1, -1):
        view = game.view(None)
        shown.append(
            {
                "hands": [words(hand, rules) for hand in game.hands],
                "table": words(view.table, rules),
                "loose": words(view.loose, rules),
                "stock_size": view.stock_size,
                "to_move": None if view.is_over else view.to_move,
                "log": lines(game.events(movers[number], number), names, rules),
            }
        )
        if number:
            game.undo()
    ending = result and {"scores": result.scores, "winners": result.winners}
    return {"handbook": remeld.handbook(rules), "names": names, "deals": deals, "frames": shown[::-1], "result": ending}


def _chosen(request: ReplayRequest) -> tuple[remeld.Game, int, list[str]]:
    """The deal asked for, how many the file has, and the players' names."""
    text = request.text.removeprefix("\ufeff")
    try:
        header = read(text, _SaveHeader)
    except RequestError:
        header, records = _SaveHeader(), [line for line in text.split("\n") if line.strip()]
    else:
        records = [text] if header.deals is None else [bytes(deal).decode() for deal in header.deals]
    if request.deal >= len(records):
        raise RequestError("bad_input", f"the file has no deal {request.deal + 1}")
    game = remeld.Game.from_json(records[request.deal])
    return game, len(records), _names(header, game.rules.players)


def _names(header: _SaveHeader, players: int) -> list[str]:
    """Those that this server or `remeld play` saved, if any."""
    seats = header.data.get("seats", header.seats) if isinstance(header.data, dict) else header.seats
    try:
        names = [seat.name for seat in msgspec.convert(seats, list[Seat])]
    except msgspec.ValidationError:
        names = []
    return names if len(names) == players else [f"Seat {seat}" for seat in range(players)]
