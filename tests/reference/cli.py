"""The index of commands and their flags, for docs/cli.md."""

import click

from remeld.cli import application

SHARED = ("players", "settings", "plugins", "as_json")


def commands():
    return "\n".join(_entry(name, command) for name, command in application.commands.items())


def _entry(name, command):
    own = [one for one in command.params if isinstance(one, click.Option) and one.name not in SHARED]
    flags = " ".join("/".join([one.opts[0], *one.secondary_opts]) for one in own)
    return f"- **`{name}`**: {command.help.splitlines()[0]}" + (f"\n  `{flags}`" if own else "")
