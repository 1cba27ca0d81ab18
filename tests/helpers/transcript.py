"""One transcript of requests, for Python's engine, the C library and the JavaScript package."""

import json

import remeld
from helpers.c import CClient
from helpers.engine import Client
from helpers.javascript import tool
from helpers.support import ROOT

ELIGIBLE = [one for one in remeld.list_variants() if not json.loads(remeld.rules(one.name).to_json())["move_hooks"]]


def shared_part(response):
    """A response less what only one side has: the core tells more of a finished deal."""
    if "error" in response:
        error = response["error"]
        error = error["data"] | {"message": error["message"]} if "data" in error else error
        is_of_a_list = error["message"].startswith(("unknown method", "unknown variant", "unknown bot"))
        return {
            "error": error | {"message": error["message"].partition(" Choose from")[0].replace("'", '"')}
            if is_of_a_list
            else error
        }
    result = response["result"]
    status = result.get("status", result) if isinstance(result, dict) else {}
    if "is_over" in status and status.get("match") is False:
        shared = ("end", "turns", "hands", "scores", "winners")
        status["result"] = status["result"] and {name: status["result"][name] for name in shared}
    return {"result": result}


class Script:
    """Python's answers, and the requests that got them."""

    def __init__(self):
        self.python, self.requests, self.answers = Client(), [], []

    def __call__(self, method, /, **params):
        self.requests.append((method, params))
        self.answers.append(shared_part(self.python.respond(method, params)))
        return self.answers[-1].get("result")

    def require_alike(self, folder):
        (path := folder / "requests.json").write_text(json.dumps(self.requests), encoding="utf-8")
        in_node = tool("node", ROOT / "tests" / "bindings" / "replay.mjs", path).rstrip("\n").split("\n")
        in_c = CClient()
        for request, answer, line in zip(self.requests, self.answers, in_node, strict=True):
            assert shared_part(in_c.respond(*request)) == answer, ("C", request)
            assert shared_part(json.loads(line)) == answer, ("Node", request)
