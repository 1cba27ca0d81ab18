"""Opening what earlier releases stored. Each kind of file has a module here; the rest of Remeld knows only `FORMAT`."""

from remeld._core import __version__
from remeld.errors import RecordError

FORMAT = 3
"""The format in which records, saves, followed games and pickles are written."""
FIRST_WITH_INHERITANCE = 3
"""Before this format, the fields that a plugin's part did not state had their defaults, and not the base's values."""


def require_readable(format: int) -> None:
    if not 1 <= format <= FORMAT:
        advice = "; it needs a newer version" if format > FORMAT else ""
        raise RecordError(f"it is in format {format}, and Remeld {__version__} reads formats 1 to {FORMAT}{advice}")
