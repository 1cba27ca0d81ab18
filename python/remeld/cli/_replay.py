"""Checking records and saves, and showing their deals move by move."""

from collections.abc import Sequence

from rich.text import Text

from remeld._core import Record, Table
from remeld._play.game import Game
from remeld._play.records import MOST_BYTES, located, replay
from remeld._play.saves import SavedMatch, decode_either, match_of, size_limit
from remeld._support.lines import STANDARD_INPUT, json_objects, name_of
from remeld.cli._narration import listed, narrated
from remeld.cli._screen import Screen, additions, changes
from remeld.errors import RecordError


class Replayer:
    """Counts the `deals` and `moves` that it has checked. With `only`, it passes over deals of other numbers."""

    def __init__(self, is_shown: bool, whole_tables: bool, only: int | None = None) -> None:
        self._screen = Screen() if is_shown else None
        self._whole_tables, self._only = whole_tables, only
        self.deals = self.moves = 0

    def file(self, path: str) -> None:
        name = name_of(path)
        for number, text in json_objects(path, MOST_BYTES if path == STANDARD_INPUT else size_limit(path)):
            with located(f"{name}, line {number}"):
                stored = decode_either(text)
                if isinstance(stored, SavedMatch):
                    self._match(stored)
                elif self._only in (None, stored.deal):
                    self.deal(stored)
        if not self.deals:
            raise RecordError(f"{name} holds no deal{'s' if self._only is None else f' {self._only}'}")

    def deal(self, record: Record, names: Sequence[str] = ()) -> None:
        table, seat = Table(), record.first
        for number, game in enumerate(replay(record)):
            names = names or [f"Seat {place}" for place in range(game.rules.players)]
            if self._screen and number == 0:
                self._show_deal(self._screen, game, names)
            elif self._screen:
                self._show_move(self._screen, game, names, number, seat, table)
            if self._screen:
                table, seat = game.view(0).table, game.seat
        if self._screen and game.resigned is not None:
            self._screen.say("  ", *narrated(self._screen, game, names, None, game.move_count))
        if self._screen:
            self._show_end(self._screen, game, names)
        self.deals, self.moves = self.deals + 1, self.moves + record.move_count

    def _match(self, saved: SavedMatch) -> None:
        names = [seat.name for seat in saved.seats]
        for place in range(len(saved)):
            if self._only in (None, place):
                with located(f"deal {place}"):
                    record = saved.record(place)
                    self.deal(record, names if len(names) == record.players else ())
        if self._only is not None:
            return
        match = match_of(saved)
        if self._screen:
            names, result = names or [f"Seat {seat}" for seat in range(match.rules.players)], match.result
            winners = listed(names[seat] for seat in result.winners) if result else None
            self._screen.heading(f"The match was won by {winners}" if winners else "The match is not over")
            totals = result.scores if result else match.totals
            notes = ["" if seat in match.standing.playing else " (out)" for seat in range(len(names))]
            self._screen.columns(
                [(name + note, str(total)) for name, note, total in zip(names, notes, totals, strict=True)]
            )
            self._screen.say()

    def _show_deal(self, screen: Screen, game: Game, names: Sequence[str]) -> None:
        rules = game.rules
        screen.tiles = rules.tiles
        screen.heading(f"Deal {game.deal}: {rules.variant}, {rules.players} players, seed {game.seed}")
        for seat in game.rules.playing:
            screen.hand(names[seat], game.hands[seat])
        view = game.view(0)
        if view.table:
            screen.table(view.table, view.loose)
        elif view.loose:
            screen.hand("Loose", view.loose)
        for sentence in narrated(screen, game, names, None, 0):
            screen.say("  ", sentence)

    def _show_move(self, screen: Screen, game: Game, names: Sequence[str], number: int, seat: int, old: Table) -> None:
        screen.say(f"{number:>5}. ", Text(". ").join(narrated(screen, game, names, seat, number)))
        view = game.view(seat)
        if view.table == old:
            return
        if self._whole_tables:
            return screen.table(view.table, view.loose, additions(old, view.table))
        screen.row("", [screen.cards(*pair) for pair in changes(old, view.table)], " / ")

    def _show_end(self, screen: Screen, game: Game, names: Sequence[str]) -> None:
        result, view = game.result, game.view(0)
        winners = listed(names[seat] for seat in result.winners) if result else None
        screen.heading(f"Won by {winners}" if winners else f"Not over: {names[game.seat]} to move")
        screen.table(view.table, view.loose)
        for seat in game.rules.playing:
            screen.hand(names[seat], game.hands[seat])
        if result:
            screen.row("Scores", [Text(str(score)) for score in result.scores], "  ")
        screen.say()
