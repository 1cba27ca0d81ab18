"""The metadata of folders of results and tables of turns in formats 1 and 2."""

from typing import Any

import msgspec

from remeld._core import stored_options

OLD_LOCK = ".lock"
"""A killed run may have left this inside its folder."""


def needs_checksum(format: int) -> bool:
    """The first release wrote none. Such a shard is checked against its own sums before its run goes on."""
    return format > 1


def upgraded(metadata: dict[str, Any]) -> dict[str, Any]:
    """Any file's metadata as format 3 has it. Nothing is known of the code that played it."""
    if metadata["format"] >= 3:
        return metadata
    if "settings" in metadata:
        return metadata | {"settings": list(map(_design, metadata["settings"])), "fingerprints": [{}]}
    return metadata | {"design": _design(metadata["design"]), "fingerprint": ""}


def _design(stored: dict[str, Any]) -> dict[str, Any]:
    """Every option is listed, with the value that it had then. A folder must open without its plugin."""
    format = stored.get("format", 1)
    options = msgspec.json.decode(stored_options(format, msgspec.json.encode(stored["options"]), b"[]"))
    steps = (step for phase in stored["rules"]["turn"]["phases"] for step in phase["steps"])
    if not any(condition["test"] == "can_play" for step in steps for condition in step["when"]):
        options.setdefault("must_play", "never")
    return stored | {"format": format, "options": stored["options"] | options}


def may_have_unchecked_veto(format: int, rules: dict[str, Any]) -> bool:
    """Those formats were played with no check for missed plays, and say only whether there were per-move hooks."""
    return format < 3 and bool(rules.get("move_hooks"))
