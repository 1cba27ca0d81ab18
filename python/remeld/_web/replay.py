"""A recorded deal for the viewer: its frames, and the turns in which a player lost most."""

import msgspec

import remeld
import remeld.json
from remeld._web.errors import RequestError
from remeld._web.faces import words
from remeld._web.log import lines
from remeld._web.messages import ReplayRequest, ReviewRequest
from remeld.engine import Engine

MOST_REVIEWED_MOVES = 1000


def frames(request: ReplayRequest) -> dict[str, object]:
    """The deal as it was dealt and after each move, with every hand."""
    game = remeld.Game.from_json(bytes(request.record))
    rules, result, shown = game.rules, remeld.json.to_data(game.result), []
    movers = [None, *(seat for seat, _ in game.moves), None]
    for number in range(game.move_count, -1, -1):
        hands = [words(hand, rules) for hand in game.hands]
        log = lines(game.events(movers[number], number), request.names, rules)
        shown.append({"view": remeld.json.to_data(game.view(None)), "hands": hands, "log": log})
        if number:
            game.undo()
    return {"handbook": remeld.handbook(rules), "frames": shown[::-1], "result": result}


def review(request: ReviewRequest) -> object:
    """The engine's `review_game`."""
    engine = Engine()
    status = engine.call("load", {"save": msgspec.json.decode(request.record)})
    if status["match"] or status["moves"] > MOST_REVIEWED_MOVES:
        raise RequestError("bad_input", f"this server reviews one deal, of at most {MOST_REVIEWED_MOVES:,} moves")
    return engine.call("review_game", {"game": status["game"], "seats": [request.seat]})
