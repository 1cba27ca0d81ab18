"""The methods of `remeld engine`, called within this process."""

from collections.abc import Mapping
from typing import Any

import msgspec

from remeld._engine.limits import Limits
from remeld._engine.serving import new_server
from remeld.errors import EngineError, InputError

__all__ = ["Engine", "EngineError"]


class Engine:
    """An engine with open games of its own. Methods that need no open game may be called from several threads."""

    def __init__(self) -> None:
        self._server = new_server(Limits())

    def call(self, method: str, params: Mapping[str, object] | None = None) -> Any:
        """The result of one request, as the dicts and lists of its JSON."""
        try:
            request = msgspec.json.encode({"jsonrpc": "2.0", "id": 0, "method": method, "params": params or {}})
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"a request holds only what JSON can: {error}") from None
        response = msgspec.json.decode(b"".join(self._server.answer(request)))
        if "error" in response:
            raise EngineError(*map(response["error"].get, ("message", "data", "code")))
        return response["result"]
