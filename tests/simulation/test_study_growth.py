"""Studies that grow: to a precision, and by extending a folder."""

import json
import random
from collections import Counter

import polars
import pytest

import remeld
from helpers.simulation import QUICK, QUICK_ARGUMENTS, model_summary, rows, shards, snapshot, stop_at
from helpers.support import DATA, run
from remeld import studies
from remeld._simulation.design import Design
from remeld._simulation.statistics.precision import first_sizes, next_sizes

RIVALS = QUICK | {"bots": "random,greedy", "precision": 0.03}


def reach(summary):
    shares = [one.win_share for one in (*summary.by_seat, *summary.by_order, *summary.by_bot.values())]
    return max(max(share.high - share.mean, share.mean - share.low) for share in shares)


def test_it_plays_until_the_shares_are_known_and_little_further():
    summary = remeld.simulate("machiavelli", **RIVALS)
    assert 0.028 < reach(summary) <= 0.03
    assert summary == remeld.simulate("machiavelli", **QUICK, bots="random,greedy", deals=summary.deals)


def test_it_stops_at_the_same_deal_however_it_is_run(tmp_path):
    expected = remeld.simulate("machiavelli", **RIVALS, threads=1, records=tmp_path / "expected")
    assert remeld.simulate("machiavelli", **RIVALS, threads=3) == expected
    assert remeld.simulate("machiavelli", **RIVALS, processes=2) == expected
    files = {"out": tmp_path / "results", "records": tmp_path / "records"}
    for stop in (40, 100, 500):
        with pytest.raises(KeyboardInterrupt):
            remeld.simulate("machiavelli", **RIVALS, **files, progress=stop_at(stop), shard_size=stop)
    for _ in range(2):
        assert remeld.simulate("machiavelli", **RIVALS, **files) == expected
    assert (tmp_path / "records").read_bytes() == (tmp_path / "expected").read_bytes()
    assert [row["index"] for row in rows(tmp_path / "results")] == list(range(expected.deals))
    assert reach(remeld.simulate("machiavelli", **RIVALS | {"precision": 0.025}, **files)) <= 0.025


def test_a_sweep_stops_when_every_setting_is_known():
    summaries = studies.sweep("tahiti", {"players": [2, 3]}, precision=0.06)
    assert max(map(reach, summaries)) <= 0.06
    assert summaries[0].deals == summaries[1].deals == summaries[1].change.trials > 100


def test_a_number_of_games_is_a_limit_and_the_command_says_when_it_was_met():
    done = run("simulate", *QUICK_ARGUMENTS, "--precision", 0.01, "--matches", 150, "--json")
    assert (done.returncode, json.loads(done.stdout)["matches"]) == (0, 150)
    assert done.stderr.startswith("warning: stopped at the most games allowed")


@pytest.mark.parametrize("precision", [0, 0.0, -0.1, 1, 5.0, 1e-9, float("nan"), "0.01", True])
def test_a_precision_that_is_no_share_is_refused(precision):
    with pytest.raises(remeld.InputError, match="precision must be a share"):
        remeld.simulate("machiavelli", precision=precision)


@pytest.mark.parametrize(("share", "precision"), [(0.5, 0.08), (0.1, 0.06), (0.02, 0.025)])
def test_intervals_keep_their_coverage_when_they_decide_the_stop(share, precision):
    """Seat 0 wins this share. Seat 0 always starts, so that only the stop depends on how often it has won."""
    chance, covered, count = random.Random(1), Counter(), 500
    design = Design("model", 2, {}, {}, True, ["a", "b"], 0, False, 10**6, 1)
    won, lost = (remeld.Result((0, 0), (seat,), "out", 1) for seat in (0, 1))
    for _ in range(count):
        games, [size] = [], first_sizes([design])
        while len(games) < size:
            games += chance.choices([won, lost], [share, 1 - share], k=size - len(games))
            summary = model_summary(design, games, first=0)
            [size] = next_sizes([summary], precision, [design])
        found = summary.by_bot["a"].win_share
        covered.update(covered=found.low <= share <= found.high, stopped_later=size > 100)
        assert reach(summary) <= precision
    assert 0.925 < covered["covered"] / count < 0.985
    assert covered["stopped_later"] > count / 2


def test_an_extended_folder_is_that_of_the_longer_run(tmp_path):
    def simulate(name, deals):
        files = {"out": tmp_path / name, "records": tmp_path / f"{name}.jsonl"}
        summary = remeld.simulate("machiavelli", **QUICK, bots="random,greedy", rotate=True, deals=deals, **files)
        return summary, rows(files["out"]), files["records"].read_bytes()

    simulate("grown", 20)
    before = snapshot(tmp_path / "grown")
    assert simulate("grown", 50) == simulate("straight", 50)
    assert [name for name in before if before[name] != snapshot(tmp_path / "grown")[name]] == ["run.parquet"]
    assert studies.load(tmp_path / "grown").total == 50


@pytest.mark.parametrize("unit", ["deals", "matches"])
def test_an_extended_sweep_keeps_its_indexes_in_the_order_of_its_records(unit, tmp_path):
    def sweep(size, **files):
        found = studies.sweep("machiavelli", {"players": [2, 3]}, match_deals=2, **{unit: size}, **files)
        return found, found[1].change

    files = {"out": tmp_path / "r", "records": tmp_path / "records", "turn_table": tmp_path / "turns"}
    sweep(3, **files)
    before = rows(tmp_path / "r")
    sweep(5, **files)
    shards(tmp_path / "r")[1].unlink()
    assert sweep(8, **files) == sweep(8)
    table, study = rows(tmp_path / "r"), studies.load(tmp_path / "r")
    assert table[: len(before)] == before
    assert [study.game(row["index"]).to_json() for row in table] == (tmp_path / "records").read_text().splitlines()
    turns = Counter(polars.read_parquet(tmp_path / "turns")["index"])
    assert turns == {row["index"]: row["turns"] for row in table}


def test_a_folder_in_format_2_always_opens():
    folder = DATA / "formats" / "results-2"
    study, table = studies.load(folder), rows(folder)
    assert [(row["index"], row["setting"], row["deal"]) for row in table[3:5]] == [(3, 1, 1), (4, 0, 2)]
    for setting, summary in enumerate(study.summaries):
        ours = [row for row in table if row["setting"] == setting]
        assert summary.measures["plays"].by_seat[1].mean == sum(row["plays_1"] for row in ours) / 4
        assert summary.measures["fraction"].overall.mean == pytest.approx(summary.length.mean / 7)
    assert study.summaries[1].change.trials == 4
    turns = polars.read_parquet(DATA / "formats" / "turns-2")
    assert Counter(turns["index"]) == {row["index"]: row["turns"] for row in table}
