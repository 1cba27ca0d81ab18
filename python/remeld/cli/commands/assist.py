"""`remeld assist`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from remeld.cli._arguments import (
    Goal,
    chosen_rules,
    colours_option,
    goal_option,
    load_plugins,
    optional_variant_argument,
    players_option,
    plugins_option,
    settings_option,
)
from remeld.cli._output import print_error, write_json
from remeld.cli._parameters import PATH
from remeld.cli._typed_position import opened_option, typed_position
from remeld.errors import InputError

if TYPE_CHECKING:
    from remeld.cli._assistant import Assistant

_SAVE_HELP = "A new file to keep the game in. By default, remeld-assist-VARIANT.json."
_JSON_HELP = "Take every line of standard input, and then print the position and its best play as one JSON value."


@optional_variant_argument
@click.option("--hand", metavar="CARDS", help="Your hand to start with.")
@click.option("--table", metavar="MELDS", help="The table's melds to start with.")
@click.option("--heap", metavar="CARDS", help="The table's cards, in any order.")
@click.option("--loose", metavar="CARDS", help="Face-up cards that are in no meld.")
@opened_option
@goal_option
@click.option("--save", type=PATH, metavar="FILE", help=_SAVE_HELP)
@click.option("--resume", type=PATH, metavar="FILE", help="Go on with a saved game.")
@colours_option
@players_option
@settings_option
@plugins_option
@click.option("--json", "as_json", is_flag=True, help=_JSON_HELP)
def command(
    variant: str | None,
    hand: str | None,
    table: str | None,
    heap: str | None,
    loose: str | None,
    opened: bool | None,
    goal: Goal,
    save: Path | None,
    resume: Path | None,
    colours: str | None,
    players: int | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Follow a real game: type what changes, and see your best play."""
    from remeld.cli import _followed
    from remeld.cli._assist_prompt import run_prompt
    from remeld.cli._assistant import Assistant, require_known_colours
    from remeld.cli._autosave import Autosave

    load_plugins(plugins)
    if resume is None and variant is not None and variant.lower().endswith(".json"):
        resume, variant = Path(variant), None
    if resume is not None:
        if settings or any(one is not None for one in (hand, table, heap, loose, opened, players, colours)):
            raise InputError("a resumed game keeps its position, colours, players and options")
        moments, colours, autosave = _followed.resume(resume, plugins or ())
        played = moments[-1].position.rules.variant
        if variant is not None and chosen_rules(variant, None, None).variant != played:
            raise InputError(f"{resume} is a game of {played}, not of {variant}")
    elif variant is None:
        raise InputError("name a variant, as in `remeld assist rummikub`, or go on with --resume FILE")
    else:
        rules = chosen_rules(variant, players, settings)
        start = typed_position(rules, table, hand, loose, opened, heap, colours)
        require_known_colours(start, colours)
        moments, autosave = [_followed.Moment("", start)], Autosave(Path(f"remeld-assist-{rules.variant}.json"))
    assistant = Assistant(moments, autosave if save is None else Autosave.new(save), plugins or (), goal, colours)
    if as_json:
        write_json(_after_every_line(assistant))
    else:
        run_prompt(assistant)


def _after_every_line(assistant: "Assistant") -> dict[str, object]:
    """It stops at a bad line, since what follows was typed for a position that never was."""
    from msgspec import Raw

    from remeld._core import hinted_json
    from remeld._play.records import located
    from remeld._support.lines import line_batches, require_decoded
    from remeld.cli._keyboard import QUIT_WORDS

    lines = (line for batch in line_batches("-", 2**16) for line in batch) if sys.stdin else ()
    for number, line in lines:
        if line.strip().lower() in QUIT_WORDS:
            break
        with located(f"line {number}"):
            require_decoded(line)
            if note := assistant.take(line.strip()):
                print_error(f"line {number}: {note}", "note")
    now = assistant.position
    parts = {name: str(getattr(now, name)).split() for name in ("heap", "loose", "hand")}
    advice = Raw(hinted_json(None, now, assistant.advice(), []))
    rest = {"opened": now.opened, "advice": advice, "save": str(assistant.autosave.path)}
    rules = {"variant": now.rules.variant, "players": now.rules.players, "options": dict(now.rules.options)}
    return {**rules, "colours": assistant.colours, "table": [str(meld) for meld in now.table], **parts, **rest}
