"""What is to be played, as plain data: the rules, the bots, the measures and the number of games."""

from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from remeld._core import DEALS_BETWEEN_MATCHES
from remeld._migrations import FORMAT
from remeld.plugin._option import OptionValue

MOST_GAMES = 10**11
Columns = dict[str, Sequence[Any]]
"""What differs from deal to deal, under the headings of a folder of results. `index` counts within the setting."""


class Column(Struct, frozen=True):
    """A measure of each deal: one number, or one for each seat."""

    name: str
    by_seat: bool
    is_native: bool = False

    def headings(self, players: int) -> list[str]:
        """The names of its columns in a table."""
        return [f"{self.name}_{seat}" for seat in range(players)] if self.by_seat else [self.name]


class Design(Struct, frozen=True):
    """One setting of a study, as plain data. `bots` are by seat, before any rotation."""

    variant: str
    players: Annotated[int, Meta(ge=2, le=8)]
    options: dict[str, OptionValue]
    rules: dict[str, Any]
    high_wins: bool
    bots: list[str]
    seed: int
    matches: bool
    trials: Annotated[int, Meta(ge=1)]
    rotations: Annotated[int, Meta(ge=1, le=8)]
    measures: tuple[Column, ...] = ()
    format: int = FORMAT
    """The one in which it was first stored, which decides how its plugins are read."""
    warning: str | None = None
    """How often the bots miss plays, if the user allowed that."""
    by_deal: bool = False
    """Whether each deal of a match has figures of its own."""

    @property
    def games(self) -> int:
        """How many deals or matches there are."""
        return self.trials * self.rotations

    @property
    def stride(self) -> int:
        """How many deal numbers each trial takes up."""
        return DEALS_BETWEEN_MATCHES if self.matches else 1

    @property
    def span(self) -> int:
        """How many indexes each trial takes up."""
        return self.rotations * self.stride

    @property
    def distinct_bots(self) -> list[str]:
        """Each different bot once."""
        return list(dict.fromkeys(self.bots))

    def locate(self, index: int) -> tuple[int, int]:
        """The deal's number and the rotation, for an index counted from this setting's first deal."""
        game, place = divmod(index, self.stride)
        trial, rotation = divmod(game, self.rotations)
        return trial * self.stride + place, rotation

    def has_arguments_of(self, other: "Design") -> bool:
        """Whether the user asked for the same, but for the number of games. Two versions may list other options."""
        names = ("variant", "players", "bots", "seed", "matches", "rotations", "measures")
        return all(getattr(self, name) == getattr(other, name) for name in names) and all(
            other.options.get(name, value) == value for name, value in self.options.items()
        )

    def resized(self, trials: int) -> "Design":
        return structs.replace(self, trials=trials)


def rotated(seats: Sequence[Any], rotation: int) -> list[Any]:
    """Everyone moved `rotation` seats on."""
    return [seats[seat - rotation] for seat in range(len(seats))]
