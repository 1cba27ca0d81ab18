"""One Parquet file with Remeld's metadata: written whole or not at all, and checked when it is read."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import Struct

from remeld._migrations import require_readable
from remeld._migrations.results import needs_checksum, upgraded
from remeld._support.files import file_errors
from remeld._support.writing import FileKind, atomic_file, hidden_beside, starts_with
from remeld.errors import InputError, RecordError

DRAFT = ".remeld-draft"
_PARQUET = FileKind("a Parquet file", starts_with(b"PAR1"))
_KEY = b"remeld"
# The checksum is that of the whole file, with these zeros in its place.
_BLANK = b',"checksum":"00000000"}'
_CHECKSUM = re.compile(rb',"checksum":"([0-9a-f]{8})"}\Z')


class _Versioned(Struct, frozen=True):
    format: int


class Metadata(_Versioned, frozen=True, forbid_unknown_fields=True):
    """An unknown field may be a damaged checksum."""


Kind = TypeVar("Kind", bound=Metadata)


def write_parquet(path: Path, table: pa.Table, metadata: Metadata) -> None:
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(sink, table.schema, compression="zstd", store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({_KEY: msgspec.json.encode(metadata)[:-1] + _BLANK})
    data = sink.getvalue().to_pybytes()
    data = _swapped(data, _BLANK, _BLANK.replace(b"00000000", b"%08x" % zlib.crc32(data)))
    beside, inside = _drafts(path.parent)
    try:
        _replace(path, beside, data)
    except InputError:
        _replace(path, inside, data)


def remove_drafts(folder: Path) -> None:
    for draft in _drafts(folder):
        with suppress(OSError):
            draft.unlink()


def read_metadata(path: Path, kind: type[Kind], advice: str = "") -> tuple[Kind, int, bool]:
    """A file's metadata, its number of rows, and whether it has a checksum."""
    with file_errors("read", path):
        data = path.read_bytes()
    try:
        footer = pq.read_metadata(pa.BufferReader(data))
        text = (footer.metadata or {}).get(_KEY, b"{}")
        format, stated = msgspec.json.decode(text, type=_Versioned).format, _CHECKSUM.search(text)
        require_readable(format)
        if int(stated[1], 16) != zlib.crc32(_swapped(data, stated[0], _BLANK)) if stated else needs_checksum(format):
            raise RecordError(f"it is damaged: it has changed since it was written{advice}")
        metadata = msgspec.convert(upgraded(msgspec.json.decode(_CHECKSUM.sub(b"}", text))), kind)
    except InputError as error:
        raise RecordError(f"{path}: {error}") from None
    except (
        pa.ArrowException,
        OSError,
        msgspec.DecodeError,
        KeyError,
        TypeError,
        UnicodeError,
        RecursionError,
    ) as error:
        raise RecordError(f"{path} is damaged, or not Remeld's ({error}){advice}") from None
    return metadata, footer.num_rows, stated is not None


def read_table(path: Path, columns: list[str] | None = None, advice: str = "") -> pa.Table:
    with file_errors("read", path), open(path, "rb") as file:
        try:
            table = pq.ParquetFile(file).read(columns, use_threads=False)
            table.validate(full=True)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise RecordError(f"{path} is damaged ({' '.join(str(error).split())}){advice}") from None
    return table


def _swapped(data: bytes, old: bytes, new: bytes) -> bytes:
    """The metadata is near the end of the file."""
    return new.join(data.rsplit(old, 1))


def _drafts(folder: Path) -> tuple[Path, Path]:
    """A half-written file goes beside the folder if it can, since one inside would stop polars from reading it."""
    return hidden_beside(folder, "draft"), folder / DRAFT


def _replace(path: Path, draft: Path, data: bytes) -> None:
    with atomic_file(path, _PARQUET, draft=draft) as file:
        file.write(data)
