"""The JavaScript package's size, speed and memory: `python benches/javascript.py`, after `make js`."""

import gzip
import json
import statistics
import subprocess
from pathlib import Path

from workloads import POSITIONS, STYLES, known

import remeld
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
    heading("File", "kB", "Gzipped")
    package = [path.read_bytes() for path in (DIST / "js").iterdir()]
    for name, files in {"The package": package, "The offline page": [(DIST / "play.html").read_bytes()]}.items():
        row(name, sum(map(len, files)) // 1000, sum(len(gzip.compress(file)) for file in files) // 1000)


def report_speed(node):
    """Within the core, `read` does all that `solve` does but search. The two sides take turns, to meet one load."""
    heading("Positions", "A call of `solve`", "Its search", "Native search", "Ratio")
    keys = schema("read-params")["properties"]
    for style in STYLES:
        lines = (POSITIONS / f"{style}.jsonl").read_text(encoding="utf-8").splitlines()
        questions = [{key: value for key, value in json.loads(line).items() if key in keys} for line in lines]
        positions = [remeld.Position(*text) for text in known(style)]
        rounds = [
            [*ask(node, "times", questions), [microseconds(remeld.Position.best_play, one) for one in positions]]
            for _ in range(ROUNDS)
        ]
        whole, solving, reading, native = (statistics.mean(map(min, *times)) for times in zip(*rounds, strict=True))
        row(style, whole, solving - reading, native, f"{(solving - reading) / native:.2f}x")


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
