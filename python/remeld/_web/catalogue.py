"""What can be played here, and the solver."""

from functools import cached_property
from typing import Any

import remeld
from remeld._web.errors import RequestError, server_error
from remeld._web.messages import Choice, Seat
from remeld.engine import Engine, EngineError

SEARCH_STEPS = 5_000_000


class Catalogue:
    def __init__(self) -> None:
        self._engine = Engine()

    @cached_property
    def contents(self) -> dict[str, Any]:
        return {"variants": self._engine.call("variants"), "bots": self._engine.call("about")["bots"]}

    def rules(self, choice: Choice) -> remeld.Rules:
        """Only a listed name is looked up, since `remeld.rules` would also take the path of a file."""
        variant = next((one for one in self.contents["variants"] if one["name"] == choice.variant), None)
        if variant is None:
            raise RequestError("bad_input", f"this server has no variant {choice.variant!r}")
        if unknown := choice.options.keys() - {option["name"] for option in variant["options"]}:
            raise RequestError("bad_input", f"{choice.variant} has no option {min(unknown)!r}")
        return remeld.rules(choice.variant, choice.players, **choice.options)

    def require_bots(self, seats: list[Seat]) -> None:
        """Only a plain name will do: a bot's settings could ask for any amount of work."""
        if unknown := {seat.bot for seat in seats if seat.bot is not None} - set(self.contents["bots"]):
            raise RequestError("bad_input", f"this server has no bot {min(unknown)!r}")

    def hint(self, question: dict[str, Any]) -> object:
        """The engine's `hint`, within a budget of the server's choosing."""
        return self._ask("hint", question | {"budget": SEARCH_STEPS})

    def read(self, question: dict[str, Any]) -> object:
        """The engine's `read`."""
        return self._ask("read", question)

    def _ask(self, method: str, params: dict[str, Any]) -> object:
        try:
            return self._engine.call(method, params)
        except EngineError as error:
            is_ours = error.code in ("plugin_failed", "internal_error")
            raise (
                server_error(error)
                if is_ours
                else RequestError(error.code, str(error), choices=error.data.get("choices", ()))
            ) from None
