"""`remeld assist` at the keyboard."""

from contextlib import suppress

from remeld._advice.api import advise
from remeld._advice.typed_view import typed_view
from remeld._core import Position
from remeld.cli._advice import numbers_of, show_advice, wishes_of
from remeld.cli._assistant import Assistant
from remeld.cli._autosave import command_line
from remeld.cli._hints import show_hint, show_position, show_unmelded
from remeld.cli._keyboard import QUIT_WORDS, Keyboard, Quit
from remeld.cli._screen import Screen
from remeld.errors import InputError, RemeldError, SearchLimit

_HELP = (
    ("hand 7H 8H KS", "This is your whole hand."),
    ("drew 7H, +7H", "You took these."),
    ("laid 7H 8H", "Someone else laid these. Their melds are worked out for you."),
    ("laid 7H in 7H 8H 9H", "The same, with the melds that are new or changed."),
    ("play, p", "You made the play that is shown."),
    ("play 7H", "You laid these instead. It takes melds as laid does."),
    ("moved 5H 6H 7H", "These melds were made of what was already on the table."),
    ("lost 7H, -7H", "These left your hand in some other way."),
    ("table MELDS", "This is the whole table, with / between melds."),
    ("heap 7H 2C 8H", "This is the whole table, in any order."),
    ("loose 2C", "These lie face up in no meld, and need not be used."),
    ("opened, unopened", "You have made your first play, or have not."),
    ("advise 5 9 14*", "Rank your moves, if the others hold so many. A * has made no play yet."),
    ("advise 5 9 14 as greedy", "The same, if everyone plays as that bot does."),
    ("undo, u", "Take back the last change."),
    ("new", "Clear everything for the next deal."),
    ("show", "Show the position and the best play again."),
    ("quit, q", "Leave. Every change is already saved."),
)


def run_prompt(assistant: Assistant) -> None:
    """Shows the best play after every change, until the player leaves."""
    screen, path = Screen(assistant.position.rules.tiles), assistant.autosave.path
    keyboard = Keyboard(screen)
    screen.say(f"Saving to {path} as you go. Type what changes, or help.")
    try:
        with suppress(Quit):
            _show(screen, assistant)
            while (line := keyboard.ask("hand, drew, laid, play, undo or help > ")).lower() not in QUIT_WORDS:
                _answer(screen, assistant, line)
                if assistant.autosave.path != path:
                    screen.say(f"Now saving to {assistant.autosave.path}: something else has changed {path}.")
                    path = assistant.autosave.path
    finally:
        screen.say("Saved. To go on:")
        screen.say(f"  {command_line(['assist', '--resume', str(path)], assistant.plugins)}", wrap=False)


def _answer(screen: Screen, assistant: Assistant, line: str) -> None:
    if line.lower() in ("help", "?", "h"):
        return screen.examples(_HELP)
    try:
        if (words := line.lower().replace(",", " ").split())[:1] in (["advise"], ["advice"]):
            assistant.require_whole_table()
            return _advise(screen, assistant.position, words[1:])
        note = "" if line.lower() in ("", "show", "hint") else assistant.take(line, ("advise", "help", "show", "quit"))
    except RemeldError as error:
        return screen.say(f"Sorry: {str(error).rstrip('.')}.")
    _show(screen, assistant, note)


def _advise(screen: Screen, position: Position, words: list[str]) -> None:
    count = next((at for at, word in enumerate(words) if word.isalpha()), len(words))
    (goal, assume), words = wishes_of(words[count:]), words[:count]
    others = position.rules.players - 1
    if len(words) != others:
        example = " ".join(["advise", *["9"] * others])
        raise InputError(f"say how many each of the others holds, as in: {example}. --players sets how many play")
    sizes = numbers_of(" ".join(word.removesuffix("*") or word for word in words), "advise")
    unopened = [seat for seat, word in enumerate(words, 1) if word.endswith("*")] or None
    show_advice(screen, position, advise(typed_view(position, sizes, unopened=unopened), goal, assume=assume))


def _show(screen: Screen, assistant: Assistant, note: str = "") -> None:
    position, trouble = assistant.position, ""
    try:
        hint = assistant.advice()
    except SearchLimit as limit:
        hint = limit.play and position.hint(limit.play)
        trouble = f"There may be a {'better ' if hint else ''}play: {limit}."
    except InputError as error:
        hint, trouble = None, f"No advice: {error}."
    screen.tiles = position.tiles
    screen.say()
    show_position(screen, "Now", position, hint)
    if note:
        screen.say(f"  {note}")
    if position.rules.opening and not position.opened:
        screen.say("  Your first play is still to come. If you have made it, type opened.")
    screen.say()
    if hint:
        show_hint(screen, position, hint)
        screen.say("Type play once you have made it.")
    elif position.hand and not trouble:
        screen.heading("No play.")
        show_unmelded(screen, position)
    if trouble:
        screen.say(trouble)
