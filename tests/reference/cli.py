"""The tables of docs/cli.md and docs/advice.md. Any other name than those defined here gives a command's flags."""

from functools import partial

import click

from remeld.cli import application

SHARED = ("players", "settings", "plugins", "colours")


def commands():
    rows = (f"| `{name}` | {command.help.splitlines()[0]} |" for name, command in application.commands.items())
    return "\n".join(["| Command | Does |", "|---|---|", *rows])


def shared_flags():
    return _table(option for option in _options("solve") if _is_shared(option))


def _own_flags(command):
    return _table(option for option in _options(command) if not _is_shared(option))


def _is_shared(option):
    return option.name in SHARED or (option.name == "as_json" and option.help.startswith("Print one"))


def _options(command):
    return [one for one in application.commands[command].params if isinstance(one, click.Option)]


def _table(options):
    rows, context = ["| Flag | Meaning |", "|---|---|"], click.Context(application)
    for option in options:
        usage = option.get_help_record(context)[0].replace("|", r"\|")
        has_default = type(option.default) in (str, int) and option.default != ""
        rows.append(f"| `{usage}` | {option.help}{f' By default, {option.default}.' if has_default else ''} |")
    return "\n".join(rows)


def __getattr__(command):
    if command not in application.commands:
        raise AttributeError(command)
    return partial(_own_flags, command)
