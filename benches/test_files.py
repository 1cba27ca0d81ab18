"""The commands that stream a file, with the interpreter's start left out."""

import pytest
from click.testing import CliRunner
from workloads import POSITIONS

import remeld
from remeld.cli import application


def run(*arguments):
    assert CliRunner().invoke(application, list(map(str, arguments))).exit_code == 0


@pytest.mark.parametrize("name", ["eager", "dense"])
def test_a_batch_of_800_positions(benchmark, name):
    benchmark(run, "solve", "--batch", POSITIONS / f"{name}.jsonl", "--ignore-keys", "style,most_cards,most_points")


def test_checking_200_records(benchmark, tmp_path):
    remeld.simulate("machiavelli", deals=200, seed=1, records=tmp_path / "deals.jsonl")
    benchmark(run, "replay", tmp_path / "deals.jsonl", "--check")
