"""The checks that every request passes, and the headers that every response carries."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from remeld._web.errors import RequestError
from remeld._web.limits import Limits, TokenBucket

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
_BURST_SECONDS = 120
_ADDRESSES_REMEMBERED = 10_000


def error_response(error: RequestError) -> JSONResponse:
    return JSONResponse({"error": error.as_data()}, error.status)


class Guard:
    """Keeps other sites' pages from using the server through a client's browser, and limits each address's rate."""

    def __init__(self, app: ASGIApp, names: Iterable[str], limits: Limits) -> None:
        self._app, self._names = app, {"localhost", *(name.lower() for name in names)}
        self._bucket_of = lru_cache(_ADDRESSES_REMEMBERED)(
            lambda address: TokenBucket(limits.requests_per_second, _BURST_SECONDS)
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if (error := self._check(scope)) is None:
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await error_response(error)(scope, receive, send_with_headers)

    def _check(self, scope: Scope) -> RequestError | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return RequestError(
                "bad_host", "this server does not answer to that name; start it with --allow-host NAME", 421
            )
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return RequestError("bad_origin", "the request came from a page of another site", 403)
        address, _ = scope.get("client") or ("", 0)
        if scope["path"].startswith("/api/") and not self._bucket_of(address).spend():
            return RequestError("too_fast", "too many requests; wait a moment", 429)
        return None

    def _is_ours(self, host: str) -> bool:
        """Any numeric address will do: only a name can be pointed at this server by somebody else."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
