"""PettingZoo and Gymnasium environments for any variant.

Actions 0 to 52 choose a card by `Card.index`; the rest are named here.
"""

from remeld._support.extras import require_extra as _require_extra

_require_extra("rl", "remeld.env")

from remeld._variants.registry import registry as _registry  # noqa: E402
from remeld.env._encoding import COMMIT, DRAW, FIRST_KIND, FIRST_TILE, FIRST_VALUE, KNOCK, PASS, encode  # noqa: E402
from remeld.env._environment import Environment, env  # noqa: E402
from remeld.env._policy import PolicyBot  # noqa: E402
from remeld.env._registration import register as _register  # noqa: E402
from remeld.env._single import single  # noqa: E402
from remeld.env._vector import vector  # noqa: E402

for _variant in _registry().names():
    _register(_variant)

__all__ = [
    "COMMIT",
    "DRAW",
    "FIRST_KIND",
    "FIRST_TILE",
    "FIRST_VALUE",
    "KNOCK",
    "PASS",
    "Environment",
    "PolicyBot",
    "encode",
    "env",
    "single",
    "vector",
]
