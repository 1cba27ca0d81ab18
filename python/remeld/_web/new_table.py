"""From a request for a table to what is stored of it."""

import remeld
from remeld._web.catalogue import Catalogue
from remeld._web.errors import RequestError
from remeld._web.messages import NewTable
from remeld._web.state import finished_deals
from remeld._web.stored import Setup, people


def new_table(request: NewTable, catalogue: Catalogue) -> tuple[Setup, str]:
    """The table's setup, and the saved match that it starts from."""
    catalogue.require_bots(request.seats)
    if (request.rules is None) != bool(request.save):
        raise RequestError("bad_input", "a table needs either rules or a save")
    free = people(request.seats)
    is_shared = len(free) > 1
    if request.rules is not None:
        match = remeld.Match(catalogue.rules(request.rules))
    else:
        match = remeld.Match.from_json(bytes(request.save))
        if request.restart:
            match = remeld.Match(match.rules)
        elif is_shared and not request.keep_cards:
            match = _reshuffled(match)
    if match.rules.players != len(request.seats):
        raise RequestError("bad_input", f"there are {len(request.seats)} seats for {match.rules.players} players")
    hints = not is_shared if request.hints is None else request.hints
    cards_known = is_shared and request.keep_cards and bool(request.save) and not request.restart
    return Setup(request.seats, request.turn_seconds, hints, cards_known, free), match.to_json()


def _reshuffled(match: remeld.Match) -> remeld.Match:
    """The match with its finished deals, and a new seed for the rest. A save shows every hand, and every later deal."""
    fresh = remeld.Match(match.rules)
    return remeld.Match.from_json(finished_deals(match, fresh.seed)) if match.results else fresh
