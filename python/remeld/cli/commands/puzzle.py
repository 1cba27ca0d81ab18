"""`remeld puzzle`."""

from pathlib import Path

import click

from remeld._core import Hint, Play, Position
from remeld._support.messages import counted, shown
from remeld.cli._arguments import (
    chosen_rules,
    json_option,
    load_plugins,
    players_option,
    plugins_option,
    settings_option,
    variant_argument,
)
from remeld.cli._output import write_json
from remeld.cli._parameters import Number
from remeld.errors import IllegalMove, InputError

USUAL_SIZE = 4
_GRADE_HELP = "The fewest melds that must be broken: 0 to 8, or easy (1), medium (2), hard (4) or expert (6)."
_SIZE_HELP = "How many cards are in the hand. By default, four, or the grade if that is more."
_CHECK_HELP = "Judge your answer: the whole table as you would leave it."


@variant_argument
@click.option("--seed", type=Number(int), help="Which puzzle. By default, a random one.")
@click.option("--grade", default="medium", metavar="GRADE", help=_GRADE_HELP)
@click.option("--size", type=Number(int), help=_SIZE_HELP)
@click.option("--answer", is_flag=True, help="Show the answer too.")
@click.option("--check", metavar="MELDS", help=_CHECK_HELP)
@players_option
@settings_option
@plugins_option
@json_option
def command(
    variant: str,
    seed: int | None,
    grade: str,
    size: int | None,
    answer: bool,
    check: str | None,
    players: int | None,
    settings: list[str] | None,
    plugins: list[Path] | None,
    as_json: bool,
) -> None:
    """Set a position in which the whole hand can be laid."""
    import secrets

    from remeld._play.game import checked_seed
    from remeld._play.puzzles import GRADES, HIGHEST_GRADE, LARGEST_HAND, make_puzzle
    from remeld._support.messages import whole

    load_plugins(plugins)
    rules = chosen_rules(variant, players, settings)
    breaks = (GRADES | {str(count): count for count in range(HIGHEST_GRADE + 1)}).get(grade.strip().lower())
    if breaks is None:
        raise InputError(f"--grade takes 0 to {HIGHEST_GRADE} or one of {', '.join(GRADES)}, not {shown(grade)}")
    if seed is None and check is not None:
        raise InputError("--check needs the puzzle's --seed")
    least, most = (
        rules.limits.fewest,
        max(
            rules.limits.fewest,
            min(rules.limits.most or LARGEST_HAND, rules.limits.most_per_turn or LARGEST_HAND, LARGEST_HAND),
        ),
    )
    size = min(max(USUAL_SIZE, breaks, least), most) if size is None else whole(size, "--size", least, most)
    seed = secrets.randbelow(1_000_000) if seed is None else checked_seed(seed)
    position, hint = make_puzzle(rules, seed, breaks, size)
    attempt = None if check is None else _going_out(position, check)
    if as_json:
        write_json(_data(position, seed, hint, answer, attempt))
    else:
        _show(position, seed, hint, answer, attempt)


def _going_out(position: Position, table: str) -> Play:
    play = position.check(table)
    if left := position.hand - play.cards:
        raise IllegalMove(f"that is a play, but it leaves {left} in the hand", "required_cards", left)
    return play


def _data(position: Position, seed: int, hint: Hint, is_answered: bool, attempt: Play | None) -> dict[str, object]:
    """A line for `remeld solve --batch`, with the seed as its id."""
    from remeld._engine.questions import hinted

    rules, table, hand = position.rules, [str(meld) for meld in position.table], str(position.hand).split()
    data = {"id": seed, "variant": rules.variant, "players": rules.players, "options": dict(rules.options)}
    data |= {"table": table, "hand": hand, "seed": seed, "grade": hint.broken}
    data |= {} if attempt is None else {"correct": True}
    return data | ({"answer": hinted(seed, position, hint)} if is_answered else {})


def _show(position: Position, seed: int, hint: Hint, is_answered: bool, attempt: Play | None) -> None:
    from remeld.cli._hints import show_hint, show_position
    from remeld.cli._screen import Screen

    screen = Screen(position.rules.tiles)
    show_position(screen, f"{position.rules.variant.capitalize()} puzzle {seed}, grade {hint.broken}", position)
    screen.say()
    needs = f"You must break at least {counted(hint.broken, 'meld')}" if hint.broken else "You need break no meld"
    screen.say(f"Lay the whole hand in one play. {needs}.")
    if attempt is not None:
        screen.heading("Correct: your table lays the whole hand.")
    if is_answered:
        screen.say()
        show_hint(screen, position, hint)
    elif attempt is None:
        screen.say(f'Run it again with --seed {seed}, and --check "MELDS" or --answer.')
