"""Leaving a test out where the machine lacks a tool. The run ends by listing the reasons."""

import shutil

import pytest

from helpers.support import ROOT


def needs(*programs):
    if missing := [name for name in programs if shutil.which(name) is None]:
        pytest.skip(f"this machine has no {' or '.join(missing)}")


def needs_built(path, target):
    if not path.exists():
        pytest.skip(f"there is no {path.relative_to(ROOT).as_posix()}, which `make {target}` builds")
