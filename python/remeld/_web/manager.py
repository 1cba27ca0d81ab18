"""All the tables: making them, finding them, and making room. Only those in use are kept in memory."""

import asyncio
import os
import sqlite3
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

import remeld
from remeld._web.catalogue import Catalogue
from remeld._web.database import short_id
from remeld._web.errors import RequestError, logger, server_error, unknown_link
from remeld._web.limits import Limits
from remeld._web.messages import NewTable
from remeld._web.new_table import new_table
from remeld._web.state import TableState
from remeld._web.store import Store
from remeld._web.stored import Link
from remeld._web.table import Table
from remeld._web.threads import in_thread
from remeld._web.transfers import Transfers

_MAINTENANCE_SECONDS = 1


class TableManager:
    def __init__(self, store: Store, saves: Path, limits: Limits, pause: float) -> None:
        """Idle tables are put aside in the folder `saves`."""
        self.store, self.limits, self.catalogue = store, limits, Catalogue()
        self._saves, self._pause, self._transfers = saves, pause, Transfers()
        self._creating = asyncio.Lock()
        self._unreadable: set[str] = set()
        self._open: dict[str, Table] = {}
        self._users: Counter[str | Link | None] = Counter()
        """How many use each table, each link, and under None the whole server."""

    async def create(self, request: NewTable) -> Link:
        """Gives the invitation."""
        setup, start = await in_thread(partial(new_table, request, self.catalogue))
        async with self._creating:
            await self._make_room()
            return await self.store.add_table(setup, start)

    async def delete(self, key: str) -> None:
        await self.store.delete_table(key)
        if key in self._open:
            self._open[key].close(unknown_link())

    @asynccontextmanager
    async def table_of(self, link: Link) -> AsyncIterator[Table]:
        if self._users[None] >= self.limits.connections or self._users[link] >= self.limits.connections_per_link:
            raise RequestError("too_many_connections", "too many pages are open; close one, or try again later", 503)
        if link.table not in self._open:
            self._open[link.table] = Table(link.table, self.store, self._transfers, self.limits, self._pause)
        counted = (link.table, link, None)
        self._users.update(counted)
        try:
            await self._open[link.table].load()
            yield self._open[link.table]
        finally:
            self._users.subtract(counted)
            for unused in (key for key in counted if not self._users[key]):
                del self._users[unused]
            if link.table not in self._users:
                del self._open[link.table]

    async def maintain(self) -> None:
        """Closes the tables that `remeld tables` has deleted, and keeps the file whole in case the server is killed."""
        while True:
            await asyncio.sleep(_MAINTENANCE_SECONDS)
            # A full disk is reported where a move fails.
            with suppress(sqlite3.Error):
                if in_use := dict(self._open):
                    for key in in_use.keys() - await self.store.tables():
                        in_use[key].close(unknown_link())
                await self.store.checkpoint()

    async def _make_room(self) -> None:
        excess = len(await self.store.tables()) + 1 - self.limits.tables
        for key in await self.store.idle_tables(self.limits.idle_days * 86_400) if excess > 0 else ():
            if key not in self._open and key not in self._unreadable and await self._put_aside(key):
                excess -= 1
            if excess <= 0:
                break
        if excess > 0:
            raise RequestError("too_many_tables", "this server has no room for another table; delete one first", 507)

    async def _put_aside(self, key: str) -> bool:
        """Deletes a table only once its save is on the disk, and only if nobody has come back to it meanwhile."""
        stored = await self.store.load(key)
        path = self._saves / f"{datetime.now():%Y-%m-%d-%H%M%S}-{short_id(key)}.json"
        try:
            match = (await in_thread(partial(TableState.restored, stored))).saved_match()
        except Exception as error:
            self._unreadable.add(key)
            logger.warning("table %s cannot be put aside, so it is kept: %s", short_id(key), ascii(str(error)))
            return False
        try:
            await in_thread(partial(_save, match, path))
        except (remeld.InputError, OSError) as error:
            raise server_error(error) from None
        if await self.store.load(key) != stored or key in self._open:
            path.unlink()
            return False
        await self.store.delete_table(key)
        logger.warning("to make room, idle table %s was put aside as %s", short_id(key), path)
        return True


def _save(match: remeld.Match, path: Path) -> None:
    path.parent.mkdir(0o700, exist_ok=True)
    match.save(path)
    if os.name == "posix":
        # The file's name is safe from a power cut only once its folder is flushed.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
