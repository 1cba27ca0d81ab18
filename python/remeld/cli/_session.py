"""A match at one keyboard."""

import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from remeld._advice.api import advise
from remeld._bots.entrants import Bot
from remeld._core import Action, Hint, View
from remeld._play.file_kinds import SAVED_MATCH
from remeld._play.laying import doubt_of_hint
from remeld._play.match import Match
from remeld._play.saves import Seat, match_text
from remeld._play.typed_moves import SIMPLE_MOVES, has_play_step, is_last_draw, typed_hint, typed_move
from remeld._play.vetoes import veto
from remeld.cli._advice import show_advice, wishes_of
from remeld.cli._autosave import Autosave, command_line, plugin_paths
from remeld.cli._board import Board, last_move
from remeld.cli._hints import show_hint
from remeld.cli._keyboard import QUIT_WORDS, Keyboard, Quit
from remeld.cli._screen import Screen
from remeld.cli._seating import lineup_of
from remeld.errors import InputError, NotationError, RemeldError, SearchLimit
from remeld.plugin._turn import compels_play, custom_actions

_SHORT = {"h": "hint", "u": "undo", "advice": "advise", "?": "help", "score": "scores", "look": "show"}
_SHORT |= dict.fromkeys(QUIT_WORDS, "quit")


class Session:
    """Plays `match` from where it is, until it ends or the players leave."""

    def __init__(self, match: Match, seats: Sequence[Seat], autosave: Autosave, plugins: Sequence[Path] = ()) -> None:
        self._match, self._seats, self._autosave, self._plugins = match, seats, autosave, plugins
        self._lineup = lineup_of(seats, match.rules)
        self._bots: dict[tuple[int, int], Bot] = {}
        self._people = [seat for seat, one in enumerate(seats) if not one.bot]
        self._screen = Screen(match.rules.tiles)
        self._board, self._keyboard = Board(self._screen, seats), Keyboard(self._screen)
        self._viewer: int | None = None
        self._commands: dict[str, Callable[[View, str], None]] = {
            "hint": lambda view, text: self._show_hint(view, typed_hint(view, text)),
            "advise": self._advise,
            "scores": lambda view, text: self._board.scores(self._match),
            "help": lambda view, text: self._board.help(view.rules),
            "rules": lambda view, text: self._board.rules(view.rules),
            "undo": self._undo,
            "show": self._show,
            "sort": self._sort,
            "save": self._save_copy,
            "quit": self._quit,
        }

    def run(self) -> None:
        self._autosave.keep(self._text(), SAVED_MATCH)
        try:
            self._board.seating(self._match)
            if self._match.results:
                self._board.scores(self._match)
            if not self._match.is_over:
                self._screen.say(f"Saving to {self._autosave.path} as you go. Type help to see what you can do.")
            while not self._match.is_over:
                self._next_move()
        except Quit:
            pass
        except KeyboardInterrupt:
            self._screen.say()
            raise
        finally:
            self._save_and_leave()

    def _next_move(self) -> None:
        game, finished = self._match.game, len(self._match.results)
        if game.seat in self._people:
            self._human_move()
        else:
            key = game.deal, game.seat
            self._bots[key] = self._bots.get(key) or self._lineup.seated(game, game.seat)
            try:
                self._lineup.move(game, self._bots[key], watched=True)
            except SearchLimit as limit:
                what = "the best play that it found" if limit.play else "the default move"
                self._screen.say(f"The position is too hard for {self._board.names[game.seat]}, so it makes {what}.")
                play = limit.play and Action(limit.play)
                game.apply(play if play and veto(game.view(game.seat), play) is None else game.default_action)
        for number in range(finished, len(self._match.results)):
            self._deal_over(number)

    def _human_move(self) -> None:
        game = self._match.game
        seat, since = game.seat, last_move(game, game.seat)
        self._keep()
        if len(self._people) > 1 and self._viewer != seat:
            if self._viewer is not None:
                self._keyboard.pause("Press Enter to hide your hand.")
                self._keyboard.hide()
            self._keyboard.pause(f"{self._board.names[seat]}, press Enter when only you are looking.")
        self._viewer = seat
        self._board.show_events(game, seat, since and since + 1)
        self._board.turn(self._match)
        match, view = self._match, game.view(seat)
        prompt, default = self._prompt(view)
        # Undoing puts another match in this one's place.
        while self._match is match:
            try:
                if (move := self._read_move(view, self._keyboard.ask(prompt) or default)) is not None:
                    match.apply(move)
                    break
            except NotationError as error:
                self._screen.say(f"{error}.")
            except RemeldError as error:
                self._screen.say("Sorry: ", self._screen.prose(f"{str(error).rstrip('.')}."))
        self._keep()
        if self._match is match:
            self._board.show_events(game, seat, len(game.moves))

    def _prompt(self, view: View) -> tuple[str, str]:
        """The prompt, and what an empty line stands for."""
        kinds = list(dict.fromkeys(action.kind for action in view.actions))
        others = [kind for kind in kinds if kind != "play"]
        may_lay = has_play_step(view) and ("play" in kinds or not compels_play(view.rules.turn))
        if not may_lay and len(others) == 1 and others[0] in SIMPLE_MOVES:
            return f"Enter to {others[0]} > ", others[0]
        others = ["draw (ends your turn)" if kind == "draw" and is_last_draw(view) else kind for kind in others]
        choices = [f"{self._screen.noun}s to lay", *others, "hint"] if may_lay else others
        if not others and may_lay:
            return f"You must play: {', '.join(choices)}, default or help > ", ""
        return f"{', '.join(choices)} or help > ".capitalize(), ""

    def _read_move(self, view: View, line: str) -> Action | None:
        """The move that is typed, or None once a command has been carried out."""
        first, rest = (*line.split(maxsplit=1), "", "")[:2]
        # The colon reaches a command whose name a plugin's action has taken.
        word = "" if first.lower() in custom_actions(view.rules.turn) else first.lower().removeprefix(":")
        word = "show" if word == "table" and not rest else _SHORT.get(word, word)
        if word in self._commands:
            self._commands[word](view, rest)
        elif line:
            return typed_move(line, view, self._board.names, [*self._commands, "table"])
        return None

    def _deal_over(self, number: int) -> None:
        game = self._match.games[number]
        self._keep()
        since = max(last_move(game, seat) for seat in self._people)
        self._board.show_events(game, self._people[0] if len(self._people) == 1 else None, since and since + 1)
        self._board.deal_over(game, number + 1)
        self._board.scores(self._match)
        self._bots.clear()
        self._viewer = None
        if not self._match.is_over and not set(self._people).isdisjoint(self._match.standing.playing):
            self._keyboard.pause("Press Enter for the next deal.")

    def _show_hint(self, view: View, hint: Hint) -> None:
        show_hint(self._screen, view.position, hint, doubt_of_hint(view, hint))

    def _undo(self, view: View, text: str) -> None:
        if not any(last_move(game, view.seat) for game in self._match.games):
            raise InputError("you have no move to undo")
        earlier = self._match.copy()
        earlier.undo()
        while earlier.seat != view.seat:
            earlier.undo()
        self._match = earlier
        self._bots.clear()
        self._screen.say("Your last move is taken back, and any that came after it.")

    def _advise(self, view: View, text: str) -> None:
        goal, assume = wishes_of(text.split())
        show_advice(self._screen, view.position, advise(view, goal, assume=assume))

    def _show(self, view: View, text: str) -> None:
        self._board.turn(self._match)

    def _sort(self, view: View, text: str) -> None:
        self._board.by_rank = {"rank": True, "number": True, "suit": False, "colour": False}.get(
            text.lower(), not self._board.by_rank
        )
        self._screen.hand("Hand", view.hand, by_rank=self._board.by_rank)

    def _save_copy(self, view: View, text: str) -> None:
        copy = Autosave.new(Path(os.path.expanduser(text.strip("\"'")))) if text else self._autosave
        copy.keep(self._text(), SAVED_MATCH)
        self._screen.say(f"Saved to {copy.path}.")

    def _quit(self, view: View, text: str) -> None:
        raise Quit

    def _text(self) -> str:
        return match_text(self._match, self._seats, plugin_paths(self._plugins))

    def _keep(self) -> None:
        """Saves the match, in the temporary folder if its own file can no longer be written."""
        path = self._autosave.path
        try:
            self._autosave.keep(self._text(), SAVED_MATCH)
            trouble = f"something else has changed {path}"
        except InputError as error:
            self._autosave, trouble = Autosave(Path(tempfile.mkdtemp(prefix="remeld-"), path.name)), str(error)
            self._autosave.keep(self._text(), SAVED_MATCH)
        if self._autosave.path != path:
            self._screen.say(f"Now saving to {self._autosave.path}: {trouble}.")

    def _save_and_leave(self) -> None:
        self._keep()
        if len(self._people) > 1 and self._viewer is not None:
            self._keyboard.hide()
        is_over, path = self._match.is_over, str(self._autosave.path)
        command = command_line(["replay", path] if is_over else ["play", "--resume", path], self._plugins)
        self._screen.say(f"Saved. To {'see it again' if is_over else 'go on'}:")
        self._screen.say(f"  {command}", wrap=False)
