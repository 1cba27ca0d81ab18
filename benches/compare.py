"""Greedy deals here and at another commit, in one run: `python benches/compare.py COMMIT`.

The two sides take turns at each workload, on one core and in processes of their own. A row is the CPU time of the
round whose ratio is the median, since a machine's speed drifts. The last column compares the time of a turn here
with that of the plain game.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import remeld
from remeld.plugin import MeldKind, Place, Variant, hookimpl

ROOT = Path(__file__).parent.parent
RUMMIKUB_OPTIONS = (
    {"min_run": 4},
    {"min_group": 4},
    {"suits": 3},
    {"suits": 6},
    {"suits": 8},
    {"ranks": 15},
    {"groups": False},
    {"jokers": 4, "jokers_per_meld": 2},
    {"packs": 4},
)
# Each workload's variant, players and options, and the plain game that it is a change to.
WORKLOADS = [
    *((variant, 4, {}, variant) for variant in ("machiavelli", "rummikub", "carousel")),
    *(("machiavelli", 4, options, "machiavelli") for options in ({"min_run": 4}, {"suits": 6}, {"jokers": 4})),
    *(("rummikub", 4, options, "rummikub") for options in RUMMIKUB_OPTIONS),
    ("rummikub", 6, {}, "rummikub"),
    *((variant, 4, {}, "rummikub") for variant in ("twist", "skips")),
]


class Skips:
    """The manual's own kind of meld: a run in steps of two."""

    @hookimpl
    def remeld_variant(self):
        return Variant("skips", base="rummikub")

    @hookimpl
    def remeld_meld_kinds(self, cards):
        def places(last):
            for card in cards:
                if last is None or (card.suit, card.rank) == (last.suit, last.rank + 2):
                    yield Place(card, then=card)

        return [MeldKind("run in twos", places)]


def measure(variant, players, options, deals):
    remeld.register(Skips())
    rules = remeld.rules(variant, players=players, **options)

    def play(count):
        return remeld.simulate(rules, deals=count, seed=1, threads=1, progress=False)

    play(5)
    start = time.process_time()
    result = play(deals)
    return {"seconds": time.process_time() - start, "turns": result.turns}


def build(commit, folder):
    """Builds the commit, and returns the folder that it can be imported from."""
    source, built = folder / "source", folder / "built"
    source.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", built, source], check=True)
    return built


def measure_apart(workload, path=None):
    settings = os.environ | ({"PYTHONPATH": str(path)} if path else {})
    command = [sys.executable, __file__, "--workload", json.dumps(workload)]
    return json.loads(subprocess.check_output(command, env=settings))


def compare(other, deals, rounds, wanted):
    print("| Rules | Before, µs a deal | Now | Faster by | A turn, against the plain game |\n|---|---|---|---|---|")
    plain_turns = {}
    for variant, players, options, plain in WORKLOADS:
        name = " ".join([f"{variant} for {players}", *(f"{key}={json.dumps(value)}" for key, value in options.items())])
        is_plain = (variant, players, options) == (plain, 4, {})
        if wanted not in name and not is_plain:
            continue
        workload = variant, players, options, deals
        pairs = [(measure_apart(workload, other), measure_apart(workload)) for _ in range(rounds)]
        before, now = sorted(pairs, key=lambda pair: pair[0]["seconds"] / pair[1]["seconds"])[rounds // 2]
        turn = now["seconds"] / now["turns"]
        times = " | ".join(f"{side['seconds'] / deals * 1e6:,.0f}" for side in (before, now))
        ratios = f"{before['seconds'] / now['seconds']:.2f}x | {turn / plain_turns.setdefault(plain, turn):.2f}x"
        print(f"| {name} | {times} | {ratios} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    other = parser.add_mutually_exclusive_group(required=True)
    other.add_argument("commit", nargs="?", help="the commit to build and compare with")
    other.add_argument("--built", type=Path, metavar="PATH", help="a folder with a built remeld, for PYTHONPATH")
    other.add_argument("--workload", type=json.loads, help=argparse.SUPPRESS)
    parser.add_argument("--deals", type=int, default=3000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", default="", metavar="TEXT", help="the plain games, and the rows that have this text")
    given = parser.parse_args()
    if given.workload:
        print(json.dumps(measure(*given.workload)))
        return
    if given.built and not (given.built / "remeld").is_dir():
        parser.error(f"{given.built} has no folder named remeld")
    with tempfile.TemporaryDirectory() as folder:
        compare(given.built or build(given.commit, Path(folder)), given.deals, given.rounds, given.only)


if __name__ == "__main__":
    main()
