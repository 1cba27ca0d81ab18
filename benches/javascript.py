"""The JavaScript package's size, speed and memory: `python benches/javascript.py`, after `make js c`."""

import ctypes
import gzip
import json
import statistics
import subprocess
import sys
from pathlib import Path

from workloads import POSITIONS, STYLES

from remeld.json import schema
from search import heading, microseconds, row

HERE = Path(__file__).parent
DIST = HERE.parent / "dist"
ROUNDS = 15
MATCHES = (100, 1_000, 10_000)


def ask(node, *task):
    print(json.dumps(task), file=node.stdin, flush=True)
    return json.loads(node.stdout.readline())


def report_size():
    heading("Download", "kB", "Gzipped")
    scripts = [path for path in (DIST / "js").glob("*.js") if path.name != "inline.js"]
    downloads = {
        "remeld": [*scripts, DIST / "js" / "inline.js"],
        "remeld/slim": [*scripts, DIST / "js" / "remeld.wasm"],
        "play.html": [DIST / "play.html"],
    }
    for name, paths in downloads.items():
        files = [path.read_bytes() for path in paths]
        row(name, sum(map(len, files)) // 1000, sum(len(gzip.compress(file)) for file in files) // 1000)


def native_timer():
    """Gives the microseconds of a method in the C library."""
    library = ctypes.CDLL(str(DIST / "c" / ("libremeld.dylib" if sys.platform == "darwin" else "libremeld.so")))
    library.remeld_engine_new.restype = ctypes.c_void_p
    engine, reply = ctypes.c_void_p(library.remeld_engine_new()), ctypes.c_void_p()

    def timed(method, params):
        arguments = engine, method.encode(), json.dumps(params).encode(), ctypes.byref(reply)
        time = microseconds(lambda given: library.remeld_call(*given), arguments)
        library.remeld_text_free(reply)
        return time

    return timed


def report_speed(node):
    """Within the core, `read` does all that `solve` does but search and write the answer.

    The two sides take turns, to meet one load.
    """
    heading("Positions", "A call of `solve`", "Its search", "The same in C", "Ratio")
    keys, native = schema("read-params")["properties"], native_timer()
    for style in (*STYLES, "slow"):
        lines = (POSITIONS / f"{style}.jsonl").read_text(encoding="utf-8").splitlines()
        questions = [{key: value for key, value in json.loads(line).items() if key in keys} for line in lines]
        rounds = [
            [
                *ask(node, "times", questions),
                [native("solve", one | {"ties": "none"}) for one in questions],
                [native("read", one) for one in questions],
            ]
            for _ in range(ROUNDS)
        ]
        whole, *within = (statistics.mean(map(min, *times)) for times in zip(*rounds, strict=True))
        here, in_c = within[0] - within[1], within[2] - within[3]
        row(style, whole, here, in_c, f"{here / in_c:.2f}x")


def report_memory(node):
    heading("Matches", "Seconds", "The core's MB", "The process's MB")
    for matches, figures in zip(MATCHES, ask(node, "matches", MATCHES), strict=True):
        row(f"{matches:,}", *figures)


if __name__ == "__main__":
    report_size()
    command = ["node", HERE / "javascript.mjs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as running:
        print(f"\n`init` and a first `solve` take {ask(running, 'startUp'):.0f} ms.")
        report_speed(running)
        report_memory(running)
