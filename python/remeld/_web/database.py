"""The SQLite file: its formats, and opening it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec

from remeld import InputError
from remeld._web.messages import Seat
from remeld._web.stored import Setup, people

_APPLICATION = int.from_bytes(b"RMLD")
_BUSY_SECONDS = 5
NOW = "CAST(strftime('%s', 'now') AS INTEGER)"


def connect(path: Path) -> sqlite3.Connection:
    """Opens a file that exists and is empty or ours, and changes nothing in it."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    database = sqlite3.connect(address, _BUSY_SECONDS, uri=True, check_same_thread=False)
    try:
        query = "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        application, contents = database.execute(query).fetchone()
        if contents and application != _APPLICATION:
            raise sqlite3.DatabaseError("it is the database of some other program")
        if (found := format_of(database)) > FORMAT:
            raise sqlite3.DatabaseError(f"it is in format {found}, which needs a newer version of Remeld")
        # Without `fullfsync`, macOS reports a write as flushed while it is still in the drive's cache.
        database.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def database_errors(doing: str) -> Iterator[None]:
    """Turns SQLite's errors into ones that say what could not be done."""
    try:
        yield
    except sqlite3.Error as error:
        raise InputError(f"cannot {doing}: {error}") from None


def short_id(key: str) -> str:
    """A table's name for the host. Unlike its key, it is no secret."""
    return sha256(key.encode()).hexdigest()[:8]


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def upgrade(database: sqlite3.Connection) -> None:
    """Brings an empty or an older database to the newest format, in one transaction."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for number in range(format_of(database), FORMAT):
            _UPGRADES[number](database)
            database.execute(f"PRAGMA user_version = {number + 1}")


def _to_format_1(database: sqlite3.Connection) -> None:
    table_id = "table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE"
    database.execute(f"PRAGMA application_id = {_APPLICATION}")
    database.execute("CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, start TEXT NOT NULL)")
    database.execute(f"CREATE TABLE links (token TEXT PRIMARY KEY, {table_id}, seat INTEGER)")
    database.execute(f"CREATE TABLE drafts ({table_id} PRIMARY KEY, draft TEXT NOT NULL)")
    columns = f"{table_id}, number INTEGER, move TEXT NOT NULL, PRIMARY KEY (table_id, number)"
    database.execute(f"CREATE TABLE moves ({columns}) WITHOUT ROWID")


class _Setup1(msgspec.Struct):
    seats: list[Seat]
    turn_seconds: int | None = None


def _to_format_2(database: sqlite3.Connection) -> None:
    """Moves and drafts stay as they are. Format 1 wrote tiles as cards, which a game of tiles still reads."""
    database.execute("ALTER TABLE tables ADD COLUMN used INTEGER NOT NULL DEFAULT 0")
    database.execute("CREATE INDEX links_of_table ON links (table_id)")
    for key, text in database.execute("SELECT id, setup FROM tables").fetchall():
        old = msgspec.json.decode(text, type=_Setup1)
        # Whoever set such a table up was given every seat's link.
        is_shared = len(people(old.seats)) > 1
        setup = Setup(old.seats, old.turn_seconds, hints=not is_shared, cards_known=is_shared, started=True)
        text = msgspec.json.encode(setup).decode()
        database.execute(f"UPDATE tables SET setup = ?, used = {NOW} WHERE id = ?", (text, key))


_UPGRADES = (_to_format_1, _to_format_2)
FORMAT = len(_UPGRADES)
