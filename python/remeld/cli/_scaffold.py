"""The package that `remeld new-variant` writes."""

import importlib.util
import shutil
from pathlib import Path

from remeld._support.files import file_errors
from remeld._support.messages import shown
from remeld._variants.loading import NAME, NAME_RULE
from remeld._variants.registry import registry
from remeld.errors import InputError

_PYPROJECT = """\
[build-system]
requires = ["setuptools>=64"]
build-backend = "setuptools.build_meta"

[project]
name = "remeld-{name}"
version = "0.1.0"
description = "{title}, a variant for Remeld"
readme = "README.md"
requires-python = ">=3.11"
# Remeld is not listed, because it is not on PyPI. Install it first, from a clone.
dependencies = []

[project.entry-points.remeld]
{name} = "{module}"

[tool.setuptools]
py-modules = ["{module}"]

[tool.pytest.ini_options]
pythonpath = ["."]
"""

_PLUGIN = '''\
"""{title}: Machiavelli with small hands and two jokers."""

from remeld.plugin import Deck, Variant, hookimpl


@hookimpl
def remeld_variant() -> Variant:
    return Variant("{name}", "Small hands and two jokers.", base="machiavelli")


@hookimpl
def remeld_deck() -> Deck:
    return Deck(jokers=2, hand_size=7)
'''

_TEST = """\
import {module}

import remeld
from remeld.testing import check_variant

VARIANT = remeld.register({module})


def test_it_passes_the_checks_for_every_variant():
    check_variant(VARIANT)
"""

_README = """\
# remeld-{name}

{title}, a variant of manipulation rummy for Remeld. Its rules are in `{module}.py`.

Remeld is not on PyPI. Install it from a clone, and then this package into the same environment:

```sh
pip install path/to/remeld pytest
pip install -e .
```

```sh
remeld rules {name}
remeld play {name}
remeld simulate {name} --players 4 --deals 1000 --seed 1
pytest
```

Without installing the package, add `--plugin {module}.py` to a `remeld` command.
`docs/hooks.md` in Remeld's clone lists the hooks that a plugin may have.
"""


def write_package(name: str, parent: Path) -> Path:
    """Writes the package of a new variant into a new folder of `parent`, and returns that folder."""
    if not NAME.fullmatch(name) or not name[-1].isalnum():
        raise InputError(f"{shown(name)} cannot name a variant: use {NAME_RULE} and not ending in - or _")
    folder, stem = parent / f"remeld-{name}", name.replace("-", "_")
    module = f"remeld_{stem}"
    if folder.exists() or folder.is_symlink():
        raise InputError(f"{folder} already exists")
    if registry().has_like(name):
        raise InputError(f"there is already a variant named {name}; choose another name")
    if importlib.util.find_spec(module) is not None:
        raise InputError(f"there is already a module named {module}; choose another name")
    files = {
        "pyproject.toml": _PYPROJECT,
        f"{module}.py": _PLUGIN,
        f"tests/test_{stem}.py": _TEST,
        "README.md": _README,
    }
    with file_errors("write", folder):
        folder.mkdir()
        try:
            (folder / "tests").mkdir()
            for path, template in files.items():
                text = template.format(name=name, module=module, title=name.capitalize())
                (folder / path).write_text(text, encoding="utf-8", newline="\n")
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    return folder
