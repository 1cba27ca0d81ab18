"""What the engine refuses, so that no one request can take all its memory or time."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    line_bytes: int = 8 * 2**20
    save_bytes: int = 6 * 2**20
    """Less than a line, since a client may write the save back with spaces."""
    batch: int = 1000
    games: int = 1000
