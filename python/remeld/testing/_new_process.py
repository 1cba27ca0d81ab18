"""Replaying deals in a new process, where sets have another order and a plugin is imported afresh."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from remeld._support.messages import failure
from remeld.testing._checked_deal import CheckedDeal, CheckFailed
from remeld.testing._checks import replay

_DOING = "in a new process, "
_IS_CHILD = "REMELD_CHECK_CHILD"


def check_in_new_process(checked_deals: Sequence[CheckedDeal]) -> str | None:
    """Gives the reason if it cannot be done, as for a plugin that was defined inside a function."""
    # The new process imports the plugin. If that calls check_variant, each process would start another.
    if _IS_CHILD in os.environ:
        return "this process was itself started by a check"
    parts = [(one.rules, one.rules.to_json(), one.seed, one.deal, one.actions, one.snapshots) for one in checked_deals]
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": hash_seed, _IS_CHILD: "1"}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "checked_deals")
        try:
            file.write_bytes(pickle.dumps(parts))
        except Exception as error:
            return failure(error)
        command = [sys.executable, "-P", "-m", __name__, str(file)]
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode != 0:
            return done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "the process failed"
        fault = pickle.loads(file.read_bytes())
    if fault is not None:
        place, move, reason = fault
        raise checked_deals[place].failure("replays", move, reason)
    return None


def _first_fault(file: Path) -> tuple[int, int, str] | None:
    for place, (rules, text, seed, deal, actions, snapshots) in enumerate(pickle.loads(file.read_bytes())):
        if rules.to_json() != text:
            return place, 0, f"{_DOING}the describing hooks give other rules"
        checked = CheckedDeal(rules, seed, deal)
        checked.actions, checked.snapshots = actions, snapshots
        try:
            replay(checked, _DOING)
        except CheckFailed as error:
            return place, error.move, error.reason
    return None


if __name__ == "__main__":
    exchange = Path(sys.argv[1])
    exchange.write_bytes(pickle.dumps(_first_fault(exchange)))
