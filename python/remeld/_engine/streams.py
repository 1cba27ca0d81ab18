"""Standard input and output, out of the reach of plugins."""

import os
from collections.abc import Iterator
from typing import BinaryIO

_INPUT, _OUTPUT, _ERRORS = 0, 1, 2
_SKIPPED_AT_ONCE = 2**16


def private_streams() -> tuple[BinaryIO, BinaryIO]:
    """Standard input and output, which nothing else in this process or its children can use from now on.

    Others read nothing, and what they write goes to standard error. This lasts, since a plugin may print at exit.
    """
    # A closed standard stream is filled first, or a copy would take its number.
    while (nothing := os.open(os.devnull, os.O_RDWR)) <= _ERRORS:
        os.set_inheritable(nothing, True)
    reading, writing = os.dup(_INPUT), os.dup(_OUTPUT)
    os.dup2(nothing, _INPUT)
    os.dup2(_ERRORS, _OUTPUT)
    os.close(nothing)
    return open(reading, "rb"), open(writing, "wb")


def lines(stream: BinaryIO, limit: int) -> Iterator[bytes]:
    """Each line without its end. One of more than `limit` bytes comes cut short, but still over the limit."""
    while line := stream.readline(limit + len(b"\r\n")):
        yield line.removesuffix(b"\n").removesuffix(b"\r")
        while line and not line.endswith(b"\n"):
            line = stream.readline(_SKIPPED_AT_ONCE)
