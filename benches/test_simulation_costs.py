"""What a simulation adds to Rust's play: scoring and statistics, rows, and records. Each plays 1,000 deals."""

import itertools

import pytest

import remeld
from remeld._bots.lineup import Lineup
from remeld._core import play_deals
from remeld._simulation.run.games import Wanted

pytestmark = pytest.mark.benchmark(group="simulation")
DEALS = 1000


def test_play_alone(benchmark):
    rules = remeld.rules("machiavelli", 4)
    due = [(rules, number, number % rules.players) for number in range(DEALS)]
    assert (
        len(benchmark(play_deals, due, Lineup("greedy", rules).natives, 0, Wanted(False, False, False, False))) == DEALS
    )


@pytest.mark.parametrize("kept", [None, "out", "records"])
def test_simulate(benchmark, kept, tmp_path):
    paths = (tmp_path / str(number) for number in itertools.count())

    def simulate():
        files = {kept: next(paths)} if kept else {}
        return remeld.simulate("machiavelli", 4, deals=DEALS, threads=1, progress=False, **files)

    assert benchmark(simulate).deals == DEALS
