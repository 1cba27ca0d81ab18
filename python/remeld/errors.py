"""Everything that Remeld raises. Each is a `RemeldError`, and the call that raised it has changed nothing."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from remeld._core import CardSet, Play, raise_from


class RemeldError(Exception):
    """The base of every error. Its `code` is the name that programs in any language know it by.

    Its text is its `message`, and then any `advice` on what a programmer could set to mend it.
    """

    code = "bad_params"
    advice = ""

    @property
    def message(self) -> str:
        """What went wrong, without the `advice`."""
        return super().__str__()

    def __str__(self) -> str:
        return f"{self.message}; {self.advice}" if self.advice else self.message


class InputError(RemeldError, ValueError):
    """An argument that makes no sense."""


class NotationError(InputError):
    """Text that is not a card."""

    code = "bad_card"


class AmbiguousJoker(InputError):
    """An undeclared joker could stand for several cards. `choices` holds each way to write its meld."""

    code = "ambiguous_joker"
    message_in_tiles = ""

    def __init__(self, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = tuple(choices)


class RulesError(InputError):
    """An unknown variant or option, or options that cannot make a game."""

    code = "bad_rules"


class RecordError(InputError):
    """A record or a save that cannot be read, or that breaks the rules."""

    code = "bad_save"


class IllegalMove(InputError):
    """A meld or a move breaks a rule. `code` names the rule for programs, and `cards` are at fault."""

    message_in_tiles = ""
    """The message for an app that shows a game of cards as tiles, unless it is in a plugin's words."""

    def __init__(self, message: str, code: str = "not_allowed", cards: CardSet | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.cards = CardSet(cards)


class SearchLimit(RemeldError):
    """A search spent its budget of steps. `play` is the best that it found, if any."""

    code = "search_limit"

    def __init__(self, message: str, play: Play | None = None) -> None:
        super().__init__(message)
        self.play = play


class PluginError(RemeldError):
    """A plugin cannot be loaded, or one of its hooks failed."""

    code = "plugin_failed"


class EndlessDeal(RemeldError):
    """A deal or a match was stopped because it would not end."""

    code = "endless_deal"


class BotError(RemeldError):
    """A bot raised an error or chose an illegal move."""

    code = "bot_failed"


class MeasureError(RemeldError):
    """A study's measure raised an error, or gave something that is not a number."""


class EngineError(RemeldError):
    """The error of an engine's response. `data` is all that the engine said, and `number` is JSON-RPC's."""

    def __init__(self, message: str, data: Mapping[str, Any] | None = None, number: int = -32603) -> None:
        super().__init__(message)
        self.data, self.number = dict(data or {}), number
        self.code = self.data.get("code", "internal_error")


raise_from(sys.modules[__name__])
