"""The C library on a thread with a small stack, as macOS and musl give."""

import os
import subprocess
import sys

from helpers.c import library
from helpers.support import ROOT

SCRIPT = """
import json, sys, threading
from helpers.c import CClient

def ask(client):
    for line in sys.stdin:
        reply = client.respond("solve", json.loads(line) | {"budget": 3000})
        print(reply["error"]["data"]["code"] if "error" in reply else "play")

threading.stack_size(256 * 1024)
thread = threading.Thread(target=ask, args=[CClient()])
thread.start()
thread.join()
"""


def test_the_largest_positions_fit_a_stack_of_256_kib():
    library()
    lines, env = (ROOT / "tests/data/positions/largest.jsonl").read_bytes(), {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run([sys.executable, "-c", SCRIPT], input=lines, capture_output=True, env=os.environ | env)
    assert (done.returncode, done.stderr, len(done.stdout.split())) == (0, b"", len(lines.splitlines()))
    assert {*done.stdout.split(), b"search_limit"} == {b"play", b"search_limit"}
