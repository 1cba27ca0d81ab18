"""What can be played here, and the solver."""

from functools import cached_property
from typing import Any

import remeld
from remeld._web.errors import RequestError
from remeld._web.messages import Choice, Seat
from remeld.engine import Engine

SEARCH_STEPS = 5_000_000


class Catalogue:
    def __init__(self) -> None:
        self._engine = Engine()

    @cached_property
    def contents(self) -> dict[str, Any]:
        return {name: self._engine.call(name) for name in ("variants", "bots")}

    def rules(self, choice: Choice) -> remeld.Rules:
        """Only a listed name is looked up, since `remeld.rules` would also take the path of a file."""
        variant = next((one for one in self.contents["variants"] if one["name"] == choice.variant), None)
        if variant is None:
            raise RequestError("bad_input", f"this server has no variant {choice.variant!r}")
        if unknown := choice.options.keys() - {option["name"] for option in variant["options"]}:
            raise RequestError("bad_input", f"{choice.variant} has no option {min(unknown)!r}")
        return remeld.rules(choice.variant, choice.players, **choice.options)

    def require_bots(self, seats: list[Seat]) -> None:
        """Only a plain name or a level will do: other settings could ask for any amount of work."""
        bots = self.contents["bots"]
        known = {None, *(bot["name"] for bot in bots), *(one["spec"] for bot in bots for one in bot.get("levels", ()))}
        if unknown := [seat.bot for seat in seats if seat.bot not in known]:
            raise RequestError("bad_input", f"this server has no bot {unknown[0]!r}")

    def hint(self, question: dict[str, Any]) -> object:
        """The engine's `hint`, within a budget of the server's choosing."""
        return self._engine.call("hint", question | {"budget": SEARCH_STEPS})

    def read(self, question: dict[str, Any]) -> object:
        """The engine's `read`."""
        return self._engine.call("read", question)
