"""Talking to the engine without a process of its own."""

import io
import json

from remeld._engine.limits import Limits
from remeld._engine.serving import new_server, serve


def request(method, params=None, id=1):
    return {"jsonrpc": "2.0", "id": id, "method": method} | ({} if params is None else {"params": params})


def compact(value):
    """As JavaScript writes JSON. A message may quote it."""
    return json.dumps(value, separators=(",", ":")).encode()


def encoded(*messages):
    return b"".join((one if isinstance(one, bytes) else json.dumps(one).encode()) + b"\n" for one in messages)


def served(data, **limits):
    """The bytes that a new engine answers."""
    responses = io.BytesIO()
    serve(io.BytesIO(data), responses, Limits(**limits))
    return responses.getvalue()


def exchange(*messages, **limits):
    return [json.loads(line) for line in served(encoded(*messages), **limits).decode().splitlines()]


class Client:
    def __init__(self, **limits):
        self._server = new_server(Limits(**limits))

    def respond(self, method, params):
        return json.loads(b"".join(self._server.answer(compact(request(method, params)))))

    def __call__(self, method, /, **params):
        response = self.respond(method, params)
        assert "result" in response, response
        return response["result"]

    def error(self, method, /, **params):
        return self.respond(method, params)["error"]

    def codes(self, method, /, **params):
        return codes(self.respond(method, params))


def codes(response):
    return response["error"]["code"], response["error"]["data"]["code"]
