"""What happened, as lines for a page's log."""

from collections.abc import Sequence

import remeld
from remeld._web.faces import words

Line = list[str | list[str]]
"""Pieces of text, and lists of cards to draw between them."""


def lines(events: Sequence[remeld.Event], names: Sequence[str], rules: remeld.Rules) -> list[Line]:
    return [
        [part if isinstance(part, str) else words(part, rules) for part in sentence]
        for sentence in remeld.narrate(events, names, tiles=rules.tiles)
    ]
