"""Everything that Remeld raises. Each is a `RemeldError`, and the call that raised it has changed nothing."""

import sys
from collections.abc import Sequence

from remeld._core import CardSet, Play, raise_from


class RemeldError(Exception):
    """The base of every error."""


class InputError(RemeldError, ValueError):
    """An argument that makes no sense."""


class NotationError(InputError):
    """Text that is not a card."""


class AmbiguousJoker(InputError):
    """An undeclared joker could stand for several cards. `choices` holds each way to write its meld."""

    def __init__(self, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class RulesError(InputError):
    """An unknown variant or option, or options that cannot make a game."""


class RecordError(InputError):
    """A record or a save that cannot be read, or that breaks the rules."""


class IllegalMove(InputError):
    """A meld or a move breaks a rule. `code` names the rule for programs, and `cards` are at fault."""

    def __init__(self, message: str, code: str = "not_allowed", cards: CardSet | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.cards = CardSet(cards)


class SearchLimit(RemeldError):
    """A search spent its budget of steps. `play` is the best that it found, if any."""

    def __init__(self, message: str, play: Play | None = None) -> None:
        super().__init__(message)
        self.play = play


class PluginError(RemeldError):
    """A plugin cannot be loaded, or one of its hooks failed."""


class EndlessDeal(RemeldError):
    """A deal or a match was stopped because it would not end."""


class BotError(RemeldError):
    """A bot raised an error or chose an illegal move."""


class MeasureError(RemeldError):
    """A study's measure raised an error, or gave something that is not a number."""


raise_from(sys.modules[__name__])
