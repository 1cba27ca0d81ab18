"""`Game` as users get it: the rules of play, joined to saving and bots.

Those are imported when they are first used, so that a process's first game starts quickly.
"""

from typing import Any

import msgspec

from remeld._core import Action, View
from remeld._migrations import FORMAT, require_readable
from remeld._play.game import BaseGame
from remeld._support.files import StrPath
from remeld._variants.rules import Rules
from remeld.plugin._results import Result


class Game(BaseGame):
    """One deal of a variant: deal number `deal` of the series that `seed` gives.

    Without a seed, it takes a random one. Further keywords are the variant's options.
    """

    __slots__ = ()

    def play_out(self, bots: object = "greedy") -> Result:
        """The result if `bots`, one for each seat or one for all, played on from here. The game is unchanged."""
        from remeld._bots.lineup import Lineup

        return Lineup(bots, self._rules).play_out(self)

    def record(self) -> dict[str, Any]:
        """The deal so far, as a line of `remeld simulate --records` holds it."""
        from remeld._play import records

        return msgspec.json.decode(records.text_of(self), type=dict[str, Any])

    def to_json(self) -> str:
        """The text of a saved game."""
        from remeld._play import records

        return records.text_of(self).decode()

    @staticmethod
    def from_json(text: str | bytes) -> "Game":
        """The game that a save or a record holds, with every move checked."""
        from remeld._play import records, saves

        return records.game_of(saves.decode_as(text, records.Record), Game)

    def save(self, path: StrPath) -> None:
        """Writes `to_json()` to a file, atomically."""
        from remeld._play import file_kinds, records, saves

        saves.write(path, file_kinds.SAVED_GAME, [records.text_of(self)])

    @staticmethod
    def load(path: StrPath) -> "Game":
        """Reads what `save` wrote."""
        from remeld._play import saves

        return saves.read(path, Game.from_json)

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self._origin, View):
            actions = [action for _, action in self.moves]
            return unpickled_sample, (FORMAT, self._origin, self.seed, actions, self.resigned, self.data)
        return unpickled_game, (FORMAT, self._rules, self.to_json())


# Unpickling the rules, before each of these is called, registers any plugin that the text needs.
def unpickled_game(format: int, rules: Rules, text: str) -> Game:
    require_readable(format)
    return Game.from_json(text)


def unpickled_sample(
    format: int,
    view: View,
    seed: int,
    actions: list[Action],
    resigned: int | None = None,
    data: dict[str, Any] | None = None,
) -> Game:
    require_readable(format)
    game = view.sample(seed)
    for action in actions:
        game.apply(action)
    if resigned is not None:
        game.resign(resigned)
    game.data = data or {}
    return game
