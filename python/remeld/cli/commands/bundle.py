"""`remeld bundle`."""

from pathlib import Path

import click

from remeld._support.writing import FileKind, atomic_file, starts_with
from remeld._variants.registering import register
from remeld.cli._arguments import load_plugins, plugins_option
from remeld.cli._output import output, warn
from remeld.cli._parameters import PATH, argument
from remeld.errors import InputError

_BUNDLE = FileKind("a file of variants", starts_with(b'{"format":3,"variants":'))


@argument(
    "variants",
    "[VARIANT]...",
    "A variant's name, a plugin's file, or house rules. By default, all.",
    nargs=-1,
)
@plugins_option
@click.option("--out", type=PATH, metavar="FILE", help="Write the file here, and not to standard output.")
def command(variants: tuple[str, ...], plugins: list[Path] | None, out: Path | None) -> None:
    """Turn variants into a file that JavaScript, C and the Rust crate load at run time."""
    from remeld._engine.bundle import bundle

    load_plugins(plugins)
    text, limits = bundle([_registered(one) if one.lower().endswith(".py") else one for one in variants])
    if out is None:
        print(text, file=output())
    else:
        with atomic_file(out, _BUNDLE) as file:
            file.write(f"{text}\n".encode())
    warn(limits)


def _registered(plugin: str) -> str:
    if (name := register(Path(plugin))) is None:
        raise InputError(f"{plugin} has no variant: only bots, which need Python")
    return name
