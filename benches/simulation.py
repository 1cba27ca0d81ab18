"""How a simulation scales with threads, and whether its memory stays flat.

python benches/simulation.py threads [DEALS]
python benches/simulation.py memory [DEALS ...]
python benches/simulation.py study [DEALS ...]

The second writes results and records to a temporary folder: about 7 GB for each million deals. The third writes
a sweep of two settings with the native measures and a table of turns. Both need Linux or macOS.
"""

import os
import subprocess
import sys
import tempfile

import remeld
from remeld._simulation.run.pools import cores

ROUNDS = 3
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def threads(deals=40_000):
    counts = sorted({1, 2, cores()})
    for variant, share in (("machiavelli", 1), ("zap", 4)):
        best = dict.fromkeys(counts, 0)
        for count in counts * ROUNDS:
            summary = remeld.simulate(variant, 4, deals=deals // share, seed=1, threads=count, progress=False)
            best[count] = max(best[count], summary.deals / summary.seconds)
        for count, rate in best.items():
            print(f"{variant:12} threads {count:<3} {rate:8,.0f} deals a second  {rate / best[1]:.2f}x")


def peak_megabytes(deals, flags):
    with tempfile.TemporaryDirectory() as place:
        command = [sys.executable, "-m", "remeld", "simulate", "machiavelli", "--deals", str(deals), "--out", "out"]
        _, status, usage = os.wait4(subprocess.Popen([*command, *flags], cwd=place, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"the simulation of {deals:,} deals failed")
    return usage.ru_maxrss * RSS_UNIT / 1e6


def memory(*sizes, flags=("--records", "records.jsonl")):
    first = None
    for deals in sizes or (200_000, 2_000_000):
        peak = peak_megabytes(deals, flags)
        first = first or peak
        print(f"{deals:>10,} deals  {peak:5.0f} MB at the peak  {peak / first - 1:+.1%}")


def study(*sizes):
    flags = "--sweep", "max_play=none,6", "--measure", "common", "--turn-table", "turns"
    memory(*sizes or (25_000, 250_000), flags=flags)


if __name__ == "__main__":
    name, *numbers = sys.argv[1:] or [""]
    if name not in ("threads", "memory", "study"):
        sys.exit(__doc__)
    {"threads": threads, "memory": memory, "study": study}[name](*map(int, numbers))
