"""The routes."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, cast

import msgspec
from anyio import CapacityLimiter
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route, Router, WebSocketRoute
from starlette.types import ASGIApp

from remeld import handbook
from remeld._web import replay
from remeld._web.connection import serve_socket
from remeld._web.errors import RequestError, public_error
from remeld._web.guard import Guard, error_response
from remeld._web.manager import TableManager
from remeld._web.messages import Choice, ClaimSeat, NewTable, ReplayRequest, ReviewRequest, Shape, TransferSeat, read
from remeld._web.pages import MEDIA_TYPES, STATIC, content_of
from remeld._web.state import TableState, finished_deals
from remeld._web.stored import Link
from remeld._web.threads import in_thread

_LONG_JOBS = 2


class _Api:
    def __init__(self, manager: TableManager) -> None:
        self._manager, self._catalogue = manager, manager.catalogue
        self._long_jobs, self._reviews = CapacityLimiter(_LONG_JOBS), CapacityLimiter(_LONG_JOBS)

    async def catalogue(self, request: Request) -> object:
        return await in_thread(lambda: self._catalogue.contents)

    async def handbook(self, request: Request) -> object:
        choice = await self._body(request, Choice)
        return await in_thread(lambda: handbook(self._catalogue.rules(choice)))

    async def read(self, request: Request) -> object:
        return await in_thread(
            partial(self._catalogue.read, await self._body(request, dict[str, Any])), self._long_jobs
        )

    async def hint(self, request: Request) -> object:
        return await in_thread(
            partial(self._catalogue.hint, await self._body(request, dict[str, Any])), self._long_jobs
        )

    async def replay(self, request: Request) -> object:
        return await in_thread(partial(replay.frames, await self._body(request, ReplayRequest)), self._long_jobs)

    async def review(self, request: Request) -> object:
        return await in_thread(partial(replay.review, await self._body(request, ReviewRequest)), self._reviews)

    async def create(self, request: Request) -> object:
        """The `key` only deletes the table."""
        invitation = await self._manager.create(await self._body(request, NewTable))
        return {"key": invitation.table, "invitation": invitation.token}

    async def delete(self, request: Request) -> None:
        await self._manager.delete(request.path_params["key"])

    async def take_seat(self, request: Request) -> None:
        wanted = await self._body(request, cast(type[ClaimSeat | TransferSeat], ClaimSeat | TransferSeat))
        async with self._manager.table_of(await self._link(request)) as table:
            await table.take_seat(wanted)

    async def save(self, request: Request) -> object:
        state = await self._state(request)
        if not state.match.is_over:
            raise RequestError("not_over", "a save shows every card, so it can be had only when the match is over", 409)
        return await in_thread(lambda: msgspec.Raw(state.saved_match().to_json().encode()))

    async def deals(self, request: Request) -> object:
        state = await self._state(request)
        return await in_thread(lambda: msgspec.Raw(finished_deals(state.saved_match(), 0)))

    async def deal_handbook(self, request: Request) -> object:
        return await in_thread(partial(handbook, (await self._state(request)).match.game.rules))

    async def _link(self, request: Request) -> Link:
        return await self._manager.store.link(request.path_params["token"])

    async def _state(self, request: Request) -> TableState:
        async with self._manager.table_of(await self._link(request)) as table:
            return table.state

    async def _body(self, request: Request, shape: type[Shape]) -> Shape:
        body, most = bytearray(), self._manager.limits.request_bytes
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise RequestError("too_large", f"a request has at most {most:,} bytes", 413)
        return read(bytes(body), shape)


def _route(method: str, path: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    async def endpoint(request: Request) -> Response:
        try:
            return Response(msgspec.json.encode(await answer(request)), media_type="application/json")
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            return error_response(public_error(error))

    return Route(path, endpoint, methods=[method])


def _files() -> list[Route]:
    """The pages are read once, here, so that no request opens a file."""
    routes = []
    for file in sorted(path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES):
        path = "/" + file.relative_to(STATIC).as_posix().removesuffix("index.html").removesuffix(".html")
        routes.append(Route(path, partial(_file, content_of(file).encode(), MEDIA_TYPES[file.suffix])))
    return routes


async def _file(content: bytes, media_type: str, request: Request) -> Response:
    return Response(content, media_type=media_type)


def application(manager: TableManager, names: Iterable[str] = ()) -> ASGIApp:
    """The whole site. It answers to numeric addresses, to localhost, and to `names`."""
    api = _Api(manager)
    routes = [
        WebSocketRoute("/api/links/{token}", partial(serve_socket, manager)),
        _route("GET", "/api/links/{token}/save", api.save),
        _route("GET", "/api/links/{token}/deals", api.deals),
        _route("GET", "/api/links/{token}/handbook", api.deal_handbook),
        _route("POST", "/api/links/{token}/seats", api.take_seat),
        _route("GET", "/api/catalogue", api.catalogue),
        _route("POST", "/api/handbook", api.handbook),
        _route("POST", "/api/read", api.read),
        _route("POST", "/api/hint", api.hint),
        _route("POST", "/api/replay", api.replay),
        _route("POST", "/api/review", api.review),
        _route("POST", "/api/tables", api.create),
        _route("DELETE", "/api/tables/{key}", api.delete),
        *_files(),
    ]
    return Guard(Router(routes, redirect_slashes=False), names, manager.limits)
