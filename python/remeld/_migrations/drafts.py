"""Pickles of drafts from before format 3, which held the attributes of a class that was all Python."""

from typing import Any, Self


class Fields(tuple[Any, ...]):
    """Stands in for that class's named tuples."""

    def __new__(cls, *fields: object) -> Self:
        return super().__new__(cls, fields)


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """The state that `Draft` pickles now."""
    undos, redos = old.get("_undos", ()), old.get("_redos", ())
    current = old["_piles"], old["_hand"], old["_loose"], old["_next_number"]
    spreads = [
        ([(number, None, [one[:2] for one in placed]) for number, (_, placed) in piles.items()], loose, next_number)
        for piles, _, loose, next_number in (*undos, current, *reversed(redos))
    ]
    return {"game": old["_game"], "view": old["_view"], "spreads": spreads, "current": len(undos)}
