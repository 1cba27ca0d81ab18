"""One page's WebSocket to its table."""

import asyncio
from contextlib import suppress
from typing import cast

from starlette.websockets import WebSocket, WebSocketDisconnect

from remeld._web.client import Client
from remeld._web.errors import RequestError, public_error
from remeld._web.limits import TokenBucket
from remeld._web.manager import TableManager
from remeld._web.messages import AnyRequest, AskHint, read
from remeld._web.table import Table

_BURST_SECONDS = 5


async def serve_socket(manager: TableManager, socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            link = await manager.store.link(socket.path_params["token"])
            async with manager.table_of(link) as table:
                bucket = TokenBucket(manager.limits.messages_per_second, _BURST_SECONDS)
                await _serve_client(table, Client(link, manager.limits.unread_messages), socket, bucket)
        except Exception as error:
            await socket.send_json({"type": "refused", "error": public_error(error).as_data()})
            await socket.close()


async def _serve_client(table: Table, client: Client, socket: WebSocket, bucket: TokenBucket) -> None:
    """Requests are answered in order, except that none waits for a hint, whose search may be long."""
    sending, hints = asyncio.create_task(_send_all(client, socket)), set[asyncio.Task[None]]()
    try:
        await table.join(client)
        while (message := await socket.receive())["type"] == "websocket.receive":
            # A client that sends too fast is simply made to wait.
            while not bucket.spend():
                await asyncio.sleep(0.05)
            try:
                request = read(message.get("text") or "", cast(type[AnyRequest], AnyRequest))
            except RequestError as error:
                client.send({"type": "reply", "id": None, "error": error.as_data()})
                continue
            if isinstance(request, AskHint):
                hints.add(task := asyncio.create_task(_reply(table, client, request)))
                task.add_done_callback(hints.discard)
            else:
                await _reply(table, client, request)
    finally:
        sending.cancel()
        await table.leave(client)
        # The table must stay open while a hint is being counted.
        await asyncio.gather(*hints)


async def _send_all(client: Client, socket: WebSocket) -> None:
    # Starlette raises RuntimeError for a send that comes just after the other side has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await client.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close()


async def _reply(table: Table, client: Client, request: AnyRequest) -> None:
    try:
        client.send({"type": "reply", "id": request.id, "result": await table.answer(client, request)})
    except RequestError as error:
        client.send({"type": "reply", "id": request.id, "error": error.as_data()})
