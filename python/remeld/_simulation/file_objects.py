"""Bots and measures that are named as FILE.py:NAME."""

import hashlib
import os
import re
import sys
from functools import lru_cache
from types import ModuleType
from typing import Any

from remeld._support.files import file_errors
from remeld._support.messages import failure, unknown
from remeld.errors import InputError

REFERENCE = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE)


class FileObject:
    """Something that a Python file defines. Its pickle holds the file's text, so that workers need no copy."""

    def __init__(self, path: str, source: bytes, name: str) -> None:
        self.name, self._origin = name, (path, source, name)
        defined = vars(_module(path, source))
        if name not in defined:
            known = [key for key, value in defined.items() if callable(value) and not key.startswith("_")]
            raise InputError(f"{path} has an {unknown('name', name, known)}")
        self.value = defined[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return FileObject, self._origin


def loaded(given: object) -> object:
    """A `FileObject` for text such as "mine.py:cautious", and anything else as it is.

    This runs the file, so it is for what a user gives, never for a name that was stored.
    """
    if not isinstance(given, str) or not (found := REFERENCE.fullmatch(given.strip())):
        return given
    path, name = os.path.expanduser(found[1]), found[2]
    if not name:
        raise InputError(f"say which function of {path} to use, as in {path}:NAME")
    with file_errors("read", path), open(path, "rb") as file:
        source = file.read()
    return FileObject(os.path.realpath(path), source, name)


def value_of(given: object) -> Any:
    return given.value if isinstance(given, FileObject) else given


@lru_cache(maxsize=16)
def _module(path: str, source: bytes) -> ModuleType:
    module = ModuleType(f"remeld_file_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}")
    module.__file__, sys.modules[module.__name__] = path, module
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} cannot be loaded: {failure(error)}") from error
    return module
