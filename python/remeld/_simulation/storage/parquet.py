"""One Parquet file with a note in its metadata: written whole or not at all, and checked when it is read."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Struct

from remeld._core import __version__
from remeld._simulation.storage.paths import real
from remeld._support.claims import Claimed
from remeld._support.files import file_errors
from remeld._support.writing import FileKind, atomic_file, starts_with
from remeld.errors import InputError, RecordError

NEWEST_FORMAT = 2
DRAFT = ".remeld-draft"
_PARQUET = FileKind("a Parquet file", starts_with(b"PAR1"))
_KEY = b"remeld"
# The checksum is that of the whole file, with these zeros in its place.
_BLANK = b',"checksum":"00000000"}'
_CHECKSUM = re.compile(rb',"checksum":"([0-9a-f]{8})"}\Z')


class _Versioned(Struct, frozen=True):
    format: int


class Note(_Versioned, frozen=True, forbid_unknown_fields=True):
    """An unknown field may be a damaged checksum."""


Noted = TypeVar("Noted", bound=Note)


def publish(path: Path, table: pa.Table, note: Note) -> None:
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, table.schema, compression="zstd", store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({_KEY: msgspec.json.encode(note)[:-1] + _BLANK})
    data = sink.getvalue().to_pybytes()
    data = _swapped(data, _BLANK, _BLANK.replace(b"00000000", b"%08x" % zlib.crc32(data)))
    beside, inside = _drafts(path.parent)
    try:
        _replace(path, beside, data)
    except (InputError, Claimed):
        _replace(path, inside, data)


def remove_drafts(folder: Path) -> None:
    for draft in _drafts(folder):
        _remove(draft)


def read_note(path: Path, kind: type[Noted], advice: str = "") -> tuple[Noted, int, bool]:
    """A file's note, its number of rows, and whether a checksum vouches for them: the first release wrote none."""
    with file_errors("read", path):
        data = path.read_bytes()
    try:
        metadata = pq.read_metadata(pa.BufferReader(data))
        text = (metadata.metadata or {}).get(_KEY, b"{}")
        if not 1 <= (found := msgspec.json.decode(text, type=_Versioned).format) <= NEWEST_FORMAT:
            advice = "; it needs a newer version" if found > NEWEST_FORMAT else ""
            raise RecordError(f"{path} is in format {found}, and Remeld {__version__} reads 1 and 2{advice}")
        stated = _CHECKSUM.search(text)
        if stated and int(stated[1], 16) != zlib.crc32(_swapped(data, stated[0], _BLANK)):
            raise RecordError(f"{path} is damaged: it has changed since it was written{advice}")
        return msgspec.json.decode(_CHECKSUM.sub(b"}", text), type=kind), metadata.num_rows, stated is not None
    except (pa.ArrowException, OSError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RecordError(f"{path} is damaged, or not Remeld's ({error}){advice}") from None


def read_table(path: Path, columns: list[str] | None = None, advice: str = "") -> pa.Table:
    with file_errors("read", path), open(path, "rb") as file:
        try:
            table = pq.ParquetFile(file).read(columns, use_threads=False)
            table.validate(full=True)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise RecordError(f"{path} is damaged ({' '.join(str(error).split())}){advice}") from None
    return table


def _swapped(data: bytes, old: bytes, new: bytes) -> bytes:
    """The note is near the end of the file."""
    return new.join(data.rsplit(old, 1))


def _drafts(folder: Path) -> tuple[Path, Path]:
    """A half-written file goes beside the folder if it can, since one inside would stop polars from reading it."""
    place = real(folder)
    return place.parent / f".{place.name}{DRAFT}", folder / DRAFT


def _replace(path: Path, draft: Path, data: bytes) -> None:
    with atomic_file(path, _PARQUET, draft=draft) as file:
        file.write(data)


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
