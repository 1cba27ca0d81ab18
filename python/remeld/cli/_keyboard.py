"""Reading what players type."""

import io
import sys
from contextlib import redirect_stdout, suppress

from remeld.cli._output import harmless, output
from remeld.cli._screen import Screen

QUIT_WORDS = ("quit", "exit", "q")
_ERASE_SCROLLBACK = "\x1b[3J"


class Quit(Exception):
    """The player has quit, or there is no more input."""


class Keyboard:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._is_live = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if self._is_live:
            # Loading it gives `input` line editing and a history, where the platform has it.
            with suppress(ImportError):
                import readline  # noqa: F401

    def ask(self, prompt: str) -> str:
        encoding = output().encoding
        try:
            with redirect_stdout(output()):
                line = input(harmless(prompt).encode(encoding, "replace").decode(encoding)) if sys.stdin else None
        except (EOFError, OSError):
            line = None
        if line is None or not self._is_live:
            self._screen.say(line or "")
        if line is None:
            raise Quit
        return line.strip()

    def pause(self, prompt: str) -> None:
        """Waits for Enter, unless the moves come from a script."""
        if self._is_live and self.ask(f"{prompt} ").lower() in QUIT_WORDS:
            raise Quit

    def hide(self) -> None:
        """Leaves nothing of one player's turn for the next to scroll or step back to."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        console = self._screen.console
        if console.is_dumb_terminal:
            self._screen.say("\n" * console.height)
        elif console.is_terminal:
            console.clear()
            if not console.legacy_windows:
                output().write(_ERASE_SCROLLBACK)
