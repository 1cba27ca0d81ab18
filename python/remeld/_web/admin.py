"""What the host can do to the file of tables, whether or not a server is using it."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from remeld import InputError
from remeld._web.database import FORMAT, connect, database_errors, format_of, short_id, upgrade
from remeld._web.stored import Setup


class Summary(msgspec.Struct):
    """A table, without its cards or secrets. A free seat's player is None."""

    id: str
    variant: str
    players: list[str | None]
    moves: int
    last_used: datetime


class _Save(msgspec.Struct):
    variant: str


def list_tables(path: Path) -> list[Summary]:
    """The longest idle first."""
    with _opened(path, "read") as database, closing(sqlite3.connect(":memory:")) as copy:
        # Only looking must leave an older file as it is.
        if is_old := format_of(database) < FORMAT:
            database.backup(copy)
            upgrade(copy)
        moves = "SELECT count(*) FROM moves WHERE table_id = id"
        query = f"SELECT id, setup, start, ({moves}), used FROM tables ORDER BY used, rowid"
        return [_summary(*row) for row in (copy if is_old else database).execute(query)]


def delete_tables(path: Path, ids: Sequence[str]) -> None:
    """Deletes all of them, or none if one is unknown."""
    with _opened(path, "change") as database, database:
        keys = {short_id(key): key for (key,) in database.execute("SELECT id FROM tables")}
        if unknown := [one for one in ids if one.lower() not in keys]:
            raise InputError(f"{path} has no table {unknown[0]!r}; `remeld tables` lists the IDs")
        database.executemany("DELETE FROM tables WHERE id = ?", [(keys[one.lower()],) for one in ids])


def back_up(path: Path, target: Path) -> None:
    """Copies one moment of the database to a new file, which only its owner may read."""
    with _opened(path, "back up") as database:
        try:
            os.close(os.open(target, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
        except FileExistsError:
            raise InputError(f"{target} exists already, and a backup replaces nothing; choose a new name") from None
        try:
            with closing(connect(target)) as copy:
                database.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except BaseException:
            target.unlink()
            raise


@contextmanager
def _opened(path: Path, doing: str) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise InputError(f"there is no file {path}; give the server's file with --data")
    with database_errors(f"{doing} the tables in {path}"), closing(connect(path)) as database:
        yield database


def _summary(key: str, setup_text: str, start: str, moves: int, used: int) -> Summary:
    setup = msgspec.json.decode(setup_text, type=Setup)
    players = [None if number in setup.free else seat.name for number, seat in enumerate(setup.seats)]
    variant = msgspec.json.decode(start, type=_Save).variant
    return Summary(short_id(key), variant, players, moves, datetime.fromtimestamp(used, UTC))
