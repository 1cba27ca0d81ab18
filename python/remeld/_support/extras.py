"""Optional dependencies."""

from importlib.util import find_spec

from remeld.errors import RemeldError

_MODULES = {
    "cluster": ("distributed",),
    "data": ("matplotlib", "pyarrow"),
    "rl": ("numpy", "pettingzoo", "gymnasium"),
    "web": ("anyio", "filelock", "starlette", "uvicorn", "websockets"),
}


class MissingExtra(RemeldError, ImportError):
    """A feature needs a package that the base install leaves out."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Says what to install unless `modules`, by default all of the extra's, are there. It imports none of them."""
    for module in modules or _MODULES[extra]:
        if find_spec(module) is None:
            advice = f'run `pip install ".[{extra}]"` in a clone of Remeld'
            raise MissingExtra(f"{purpose} needs {module}, from the {extra} extra: {advice}", name=module)
