import math

import pytest

from remeld._simulation.storage import resuming, writer


@pytest.fixture(autouse=True, scope="module")
def _ignore_the_clock():
    """The machine's speed decides neither where shards end nor how many stored trials are played again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writer, "SECONDS_BETWEEN_SHARDS", math.inf)
        patch.setattr(resuming, "_PROBE_SECONDS", math.inf)
        yield
