"""Whether a folder is a fit place for results."""

import os
from pathlib import Path

from remeld._migrations.results import OLD_LOCK
from remeld._simulation.storage.folder import MANIFEST, read_manifest
from remeld._simulation.storage.parquet import DRAFT, remove_drafts
from remeld._simulation.storage.paths import real, require_outside
from remeld._support.files import file_errors
from remeld.errors import RecordError

ADVICE = "choose another folder"
_IGNORED = (OLD_LOCK, DRAFT, ".DS_Store", "lost+found")


def names_in(folder: Path) -> list[str]:
    """The files that matter in a folder, which need not exist."""
    with file_errors("use the folder", folder):
        return sorted(set(os.listdir(folder)).difference(_IGNORED)) if folder.exists() else []


def require_outside_results(folder: Path, what: str) -> None:
    for parent in real(folder).parents:
        if os.path.isfile(parent / MANIFEST):
            try:
                read_manifest(parent)
            except RecordError:
                continue
            require_outside(parent, folder, what)


def prepare(folder: Path) -> None:
    """Makes the folder if need be, and clears what a killed run left."""
    with file_errors("write", folder):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / OLD_LOCK).unlink(missing_ok=True)
    remove_drafts(folder)
