"""Running the site."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NoReturn

import uvicorn

from remeld import InputError
from remeld._web.app import application
from remeld._web.limits import Limits
from remeld._web.manager import TableManager
from remeld._web.store import open_store

# A plugin that computes without a break gives up the interpreter only this often, and a move needs it many times.
_SWITCH_SECONDS = 0.0005
_STOP_SIGNALS = {"SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"}


def serve(
    host: str,
    port: int,
    data: Path,
    *,
    names: Sequence[str],
    limits: Limits,
    pause: float,
    announce: Callable[[str], None],
) -> NoReturn:
    """Serves until a signal comes, and then ends the process. `announce` is given the address once it is open."""
    received = _record_stop_signals()
    with _listening(host, port) as listener, open_store(data) as store:
        manager = TableManager(store, data.with_name(f"{data.name}-saves"), limits, pause)
        address, port, *_ = listener.getsockname()
        if ip_address(address).is_unspecified:
            host = socket.gethostname()
            names = [*names, f"{host}.local"]
        config = uvicorn.Config(
            application(manager, [host, *names]),
            ws="websockets-sansio",
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,
            lifespan="off",
            log_level="warning",
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        _allow_sockets(limits.connections)
        sys.setswitchinterval(_SWITCH_SECONDS)
        announce(f"http://{f'[{host}]' if ':' in host else host}:{port}/")
        asyncio.run(_run(uvicorn.Server(config), listener, manager, received))
    _exit(received[0])


def _record_stop_signals() -> list[int]:
    """From now on these signals are only listed, so that however many come, none interrupts closing the database."""
    received: list[int] = []
    for number in signal.Signals:
        # `nohup` asks for SIGHUP to be ignored.
        if number.name in _STOP_SIGNALS and (number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, lambda number, _: received.append(number))
    return received


async def _run(server: uvicorn.Server, listener: socket.socket, manager: TableManager, received: list[int]) -> None:
    """Uvicorn itself stops for SIGINT and SIGTERM, and passes them on afterwards."""

    async def stop_on_signal() -> None:
        while not received:
            await asyncio.sleep(0.1)
        server.should_exit = True

    async with asyncio.TaskGroup() as tasks:
        background = [tasks.create_task(manager.maintain()), tasks.create_task(stop_on_signal())]
        await server.serve([listener])
        for task in background:
            task.cancel()


def _exit(number: int) -> NoReturn:
    """An ordinary exit would wait for any thread that a plugin or a search still occupies."""
    sys.stderr.flush()
    if number == signal.SIGTERM:
        # Service managers take this as a clean stop, and status 143 as a failure.
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
    os._exit(128 + number)


def _allow_sockets(count: int) -> None:
    """Many systems let a process open only about a thousand, unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < 2 * count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (2 * count if hard < 0 else min(2 * count, hard), hard))


def _listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}; choose another --host or --port") from None
    # Connections inherit this. Without it, a reply that follows a snapshot waits for that to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
