"""Bots, plugins and helpers for the tests of simulations. Worker processes import this module too."""

import math
import os
import signal
import subprocess
from contextlib import contextmanager
from statistics import mean, stdev

import pyarrow.parquet as pq
import pytest

import remeld
from helpers.support import COMMAND
from remeld._simulation.run.columns import PlayedDeal, deal_columns
from remeld._simulation.statistics.estimating import Played
from remeld._simulation.statistics.intervals import student
from remeld._simulation.statistics.tally import tally_of
from remeld._simulation.statistics.totals import totals_of
from remeld._simulation.summary import summaries_of

# Two players with few cards: the tests here are about what surrounds the deals.
# Rummikub's defaults before format 3.
EARLIER_RULES = {"match_winner": "points", "tied_winners": "each", "must_play": "never"}
QUICK = {"players": 2, "packs": 1, "hand_size": 7}
QUICK_ARGUMENTS = ["machiavelli", "--players", 2, "-o", "packs=1", "-o", "hand_size=7"]
GREEDY = remeld.bot("greedy")


def moody(view, chance):
    return GREEDY.choose(view) if chance.random() < 0.5 else chance.choice(view.actions)


class Patient:
    """Draws for its first few moves."""

    def __init__(self, moves):
        self.moves = moves

    def choose(self, view):
        self.moves -= 1
        return "draw" if self.moves >= 0 and view.stock_size else GREEDY.choose(view)


def raising(view):
    return GREEDY.choose(view) if len(view.hand) > 1 else 1 / 0


def cheating(view):
    return "knock"


def dying(view):
    os._exit(7)


def reading_input(view):
    assert os.path.samestat(os.fstat(0), os.stat(os.devnull))
    return GREEDY.choose(view)


def fraction(game):
    return game.result.turns / 7


def several(game):
    turns = game.result.turns
    return {"left": [len(hand) for hand in game.hands], "long": turns if turns % 3 else None}


OWN_MEASURES = [fraction, several]


def bounds(estimate):
    return estimate.mean, estimate.low, estimate.high


def t_interval(values):
    half = student(len(values) - 1) * stdev(values) / math.sqrt(len(values))
    return pytest.approx((mean(values), mean(values) - half, mean(values) + half))


def model_summary(design, results, first=None):
    """The summary of made-up deals. The starter moves on with each trial, unless it is always `first`."""
    starters = (index // design.rotations % design.players if first is None else first for index in range(len(results)))
    columns = deal_columns(design, list(map(PlayedDeal, results, starters))) | {"index": range(len(results))}
    return summaries_of([design], [Played(tally_of(design, totals_of(design, columns), columns["turns"]))], "")[0]


def stop_at(count):
    def progress(done, total):
        if done >= count:
            raise KeyboardInterrupt

    return progress


def plugin_text(name="mine", penalty=1, extra=""):
    return f"""
from remeld.plugin import Score, Variant, hookimpl, lowest

@hookimpl
def remeld_variant():
    return Variant({name!r}, base="machiavelli")

@hookimpl
def remeld_score_deal(ending):
    return Score([{penalty} * points for points in ending.points], lowest(ending.points))
{extra}"""


def rows(folder):
    return pq.read_table(folder).sort_by("index").to_pylist()


def shards(folder):
    return sorted(folder.glob("part-*.parquet"))


def snapshot(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.glob("*.parquet")}


@contextmanager
def started(*arguments, command=(*COMMAND, "simulate"), **keywords):
    """A process that is killed when the block ends."""
    if os.name == "posix":
        # A shell ignores Ctrl-C for its background jobs, and their children inherit that.
        keywords["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, *map(str, arguments)], **pipes | keywords) as process:
        try:
            yield process
        finally:
            process.kill()
