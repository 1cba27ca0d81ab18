"""`remeld solve`."""

from pathlib import Path
from typing import Any

import click

from remeld._core import Hint, Position
from remeld._engine.questions import answer
from remeld.cli._arguments import (
    Goal,
    chosen_rules,
    colours_option,
    goal_option,
    json_option,
    load_plugins,
    optional_variant_argument,
    players_option,
    plugins_option,
    settings_option,
)
from remeld.cli._output import write_json
from remeld.cli._parameters import Number, repeatable
from remeld.cli._typed_position import heap_option, loose_option, opened_option, table_option, typed_position
from remeld.errors import InputError, SearchLimit

_TIES_HELP = "Break ties by points and then tidiness, by points, or not. By default all, or quick for --batch."


@optional_variant_argument
@table_option
@heap_option
@repeatable("--hand", metavar="CARDS", help='The hand, such as "7H TC TS" or "r7 b13 j".')
@loose_option
@opened_option
@goal_option
@click.option("--ties", type=click.Choice(("all", "quick", "points", "none"), case_sensitive=False), help=_TIES_HELP)
@repeatable("--must-lay", metavar="CARDS", help="Cards that the play must lay.")
@repeatable("--must-keep", metavar="CARDS", help="Cards that must stay in the hand.")
@click.option("--fewest", type=Number(int, 0), help="Lay at least this many cards.")
@click.option("--most", type=Number(int, 0), help="Lay at most this many cards.")
@click.option("--budget", type=Number(int, 1), help="Give up after this many steps of search.")
@click.option("--batch", metavar="FILE", help="Answer each line of a JSON Lines file; - is standard input.")
@repeatable("--ignore-keys", metavar="KEY,...", help="The file's own columns. Any other unknown key is refused.")
@click.option("--threads", type=Number(int, 1), help="Threads for --batch. By default, one for each core.")
@colours_option
@players_option
@settings_option
@plugins_option
@json_option
def command(
    variant: str | None,
    table: list[str] | None,
    heap: list[str] | None,
    hand: list[str] | None,
    loose: list[str] | None,
    opened: bool | None,
    goal: Goal,
    ties: str | None,
    must_lay: list[str] | None,
    must_keep: list[str] | None,
    fewest: int | None,
    most: int | None,
    budget: int | None,
    batch: str | None,
    ignore_keys: list[str] | None,
    threads: int | None,
    colours: str | None,
    players: int | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Find the best play of a hand, and show how to make it."""
    load_plugins(plugins)
    if variant is None and (batch is None or players is not None or settings):
        raise InputError('name a variant, as in: remeld solve carousel --table "8H 9H JK=TH" --hand "7H TC TS"')
    rules = None if variant is None else chosen_rules(variant, players, settings)
    limits: dict[str, Any] = {"must_lay": must_lay, "must_keep": must_keep, "fewest": fewest, "most": most}
    tie_breaks: Any = ties or ("all" if batch is None else "quick")
    if batch is not None:
        from remeld.cli._batch import solve_batch

        given = {"table": table, "heap": heap, "hand": hand, "loose": loose, "opened" if opened else "unopened": opened}
        given |= limits
        if stray := [f"--{name.replace('_', '-')}" for name, value in given.items() if value is not None]:
            raise InputError(f"--batch takes its positions from the file, so it cannot have {', '.join(stray)}")
        usual = {"goal": goal, "ties": tie_breaks, "budget": budget, "colours": colours}
        return solve_batch(batch, rules, usual, [key for keys in ignore_keys or () for key in keys.split(",")], threads)
    if ignore_keys:
        raise InputError("--ignore-keys is for the lines of --batch")
    if rules is None or hand is None:
        raise InputError('give the hand, as in: --hand "7H TC TS"')
    position = typed_position(rules, table, hand, loose, opened, heap, colours)
    try:
        hint = position.solve(goal, ties=tie_breaks, budget=budget, **limits)
    except SearchLimit as limit:
        if as_json:
            from remeld.cli._batch import reply

            write_json(reply(None, position, limit))
        elif limit.play is not None:
            _show(position, position.hint(limit.play, budget=budget))
        unsure = "there may still be a play" if limit.play is None else "there may be a better play than this"
        raise SearchLimit(f"{limit}, so {unsure}; raise --budget", limit.play) from None
    if as_json:
        write_json(answer(None, position, hint and hint.play, hint is None or hint.exact))
    else:
        _show(position, hint, any(value is not None for value in limits.values()))


def _show(position: Position, hint: Hint | None, is_limited: bool = False) -> None:
    from remeld.cli._hints import show_hint, show_position, show_unmelded
    from remeld.cli._screen import Screen

    screen = Screen(position.tiles)
    show_position(screen, "Before" if hint else "Position", position, hint)
    screen.say()
    if hint:
        show_hint(screen, position, hint)
    else:
        screen.heading("No play within those limits." if is_limited else "No play.")
        show_unmelded(screen, position)
