"""The metadata of folders of results and tables of turns in formats 1 and 2."""

from typing import Any

from remeld._migrations import FORMAT

OLD_LOCK = ".lock"
"""A killed run may have left this inside its folder."""


def needs_checksum(format: int) -> bool:
    """The first release wrote none. Such a shard is checked against its own sums before its run goes on."""
    return format > 1


def upgraded(metadata: dict[str, Any]) -> dict[str, Any]:
    """Any file's metadata as format 3 has it. Nothing is known of the code that played it."""
    if metadata["format"] == FORMAT:
        return metadata
    if "settings" in metadata:
        return metadata | {"settings": list(map(_design, metadata["settings"])), "fingerprints": [{}]}
    return metadata | {"design": _design(metadata["design"]), "fingerprint": ""}


def _design(stored: dict[str, Any]) -> dict[str, Any]:
    return {"format": 1, **stored}
