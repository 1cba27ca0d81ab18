"""The server's reads and writes of its database, all on one thread."""

import asyncio
import os
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import msgspec
from filelock import FileLock, Timeout

from remeld import InputError
from remeld._web.database import NOW, connect, database_errors, upgrade
from remeld._web.errors import unknown_link
from remeld._web.stored import Link, Move, Setup, StoredTable

_Statement = tuple[str, Sequence[object]]


class Store:
    """A write is on the disk when it returns. Writes that wait together share one commit, and so one flush."""

    def __init__(self, database: sqlite3.Connection, worker: ThreadPoolExecutor) -> None:
        self._database, self._worker = database, worker
        self._waiting: SimpleQueue[tuple[Sequence[_Statement], Future[None]]] = SimpleQueue()

    async def add_table(self, setup: Setup, start: str) -> Link:
        """Gives the invitation."""
        invitation = Link(new_token(), new_token(), None)
        await self._write(
            (f"INSERT INTO tables VALUES (?, ?, ?, {NOW})", (invitation.table, _text(setup), start)),
            ("INSERT INTO links VALUES (?, ?, ?)", invitation),
        )
        return invitation

    async def delete_table(self, table: str) -> None:
        await self._write(("DELETE FROM tables WHERE id = ?", (table,)))

    async def update(
        self,
        table: str,
        *,
        setup: Setup | None = None,
        move: tuple[int, Move] | None = None,
        draft: str | None = None,
        link: Link | None = None,
    ) -> None:
        """Writes all that is given, or nothing. A `move` clears the draft, and a `link` replaces its seat's last."""
        statements: list[_Statement] = [(f"UPDATE tables SET used = {NOW} WHERE id = ?", (table,))]
        if setup:
            statements.append(("UPDATE tables SET setup = ? WHERE id = ?", (_text(setup), table)))
        if move:
            statements.append(("INSERT INTO moves VALUES (?, ?, ?)", (table, move[0], _text(move[1]))))
            statements.append(("DELETE FROM drafts WHERE table_id = ?", (table,)))
        if draft:
            statements.append(("REPLACE INTO drafts VALUES (?, ?)", (table, draft)))
        if link:
            statements.append(("DELETE FROM links WHERE table_id = ? AND seat = ?", (table, link.seat)))
            statements.append(("INSERT INTO links VALUES (?, ?, ?)", link))
        await self._write(*statements)

    async def find_link(self, token: str) -> Link | None:
        rows = await self._query("SELECT token, table_id, seat FROM links WHERE token = ?", token)
        return Link(*rows[0]) if rows else None

    async def link(self, token: str) -> Link:
        if (link := await self.find_link(token)) is None:
            raise unknown_link()
        return link

    async def invitation(self, table: str) -> str:
        return str(_only(await self._query("SELECT token FROM links WHERE table_id = ? AND seat IS NULL", table))[0])

    async def load(self, table: str) -> StoredTable:
        query = "SELECT setup, start, draft FROM tables LEFT JOIN drafts ON table_id = id WHERE id = ?"
        setup, start, draft = _only(await self._query(query, table))
        rows = await self._query("SELECT move FROM moves WHERE table_id = ? ORDER BY number", table)
        moves = [msgspec.json.decode(move, type=Move) for (move,) in rows]
        return StoredTable(msgspec.json.decode(setup, type=Setup), start, moves, draft)

    async def tables(self) -> set[str]:
        return {table for (table,) in await self._query("SELECT id FROM tables")}

    async def idle_tables(self, seconds: float) -> list[str]:
        """Those that have not changed for so long, the longest idle first."""
        rows = await self._query(f"SELECT id FROM tables WHERE used <= {NOW} - ? ORDER BY used, rowid", seconds)
        return [table for (table,) in rows]

    async def checkpoint(self) -> None:
        """Copies recent writes from SQLite's log into the file itself."""
        await self._query("PRAGMA wal_checkpoint(PASSIVE)")

    async def _query(self, query: str, *values: object) -> list[Any]:
        return await asyncio.wrap_future(self._worker.submit(lambda: self._database.execute(query, values).fetchall()))

    async def _write(self, *statements: _Statement) -> None:
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()
        self._waiting.put((statements, done))
        self._worker.submit(self._commit_waiting)
        await asyncio.wrap_future(done)

    def _commit_waiting(self) -> None:
        self._commit([self._waiting.get() for _ in range(self._waiting.qsize())])

    def _commit(self, writes: Sequence[tuple[Sequence[_Statement], Future[None]]]) -> None:
        try:
            with self._database:
                for statements, _ in writes:
                    for statement in statements:
                        self._database.execute(*statement)
        except Exception as error:
            if len(writes) == 1:
                writes[0][1].set_exception(error)
            else:
                # One bad write must not fail those that came with it.
                for write in writes:
                    self._commit([write])
        else:
            for _, done in writes:
                done.set_result(None)


@contextmanager
def open_store(path: Path) -> Iterator[Store]:
    """Only one server may use a file. Afterwards the file holds every write, and needs no other beside it."""
    doing = f"keep tables in {path}"
    # Only its owner may read it: it holds every hand and every link.
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    with database_errors(doing), closing(connect(path)) as database, _only_server(path, doing):
        upgrade(database)
        database.execute("PRAGMA journal_mode = WAL")
        with ThreadPoolExecutor(1) as worker:
            yield Store(database, worker)
        # Closing would do this too, but would not report a full disk.
        with database_errors(f"finish writing {path}, so keep {path}-wal with it"):
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _only_server(path: Path, doing: str) -> Iterator[None]:
    """SQLite's own exclusive lock would keep `remeld tables` out as well."""
    lock_file = f"{path.resolve()}-lock"
    try:
        lock = FileLock(lock_file).acquire(timeout=0)
    except Timeout:
        raise InputError(f"cannot {doing}: another server is using it") from None
    with lock:
        yield
        # Windows cannot delete an open file, and there the lock deletes its own.
        with suppress(OSError):
            os.unlink(lock_file)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def _only(rows: list[Any]) -> Any:
    if not rows:
        raise unknown_link()
    return rows[0]


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()
