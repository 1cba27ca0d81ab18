"""The engine as a whole."""

from typing import BinaryIO

from msgspec import Raw

from remeld._core import Question, read_request
from remeld._engine.advising import Adviser
from remeld._engine.drafts import Drafts
from remeld._engine.games import Games
from remeld._engine.library import Library, chosen_rules
from remeld._engine.limits import Limits
from remeld._engine.protocol import Server
from remeld._engine.streams import lines
from remeld._engine.words import Words


class Methods:
    """The core reads every request, and answers the questions. The other methods are those of the classes here."""

    def __init__(self, limits: Limits) -> None:
        owners = Library(limits), (games := Games(limits)), Drafts(games), Adviser(games), Words(games)
        self.by_name = {name: getattr(owner, name) for owner in owners for name in vars(type(owner)) if name[0] != "_"}

    def __call__(self, method: str, params: str) -> object:
        request = read_request(method, params)
        if isinstance(request, Question):
            return Raw(request.answer(chosen_rules(*request.choice)))
        return self.by_name[method](**request)


def new_server(limits: Limits) -> Server:
    return Server(Methods(limits), limits)


def serve(requests: BinaryIO, responses: BinaryIO, limits: Limits) -> None:
    """Answers each line in turn, until there are no more."""
    server = new_server(limits)
    for line in lines(requests, limits.line_bytes):
        responses.writelines(server.answer(line))
        responses.flush()
