"""What a simulation plays, and that the way it is run never changes that."""

import json
import math
import statistics

import numpy
import pytest

import remeld
from helpers.simulation import QUICK, QUICK_ARGUMENTS, Patient, moody, plugin_text
from helpers.support import VARIANTS, finish, run
from remeld import studies


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("variant", VARIANTS)
def test_deal_k_is_the_game_of_that_seed_and_number(variant, tmp_path):
    summary = remeld.simulate(variant, 3, deals=7, seed=5, records=tmp_path / "records", threads=1)
    games = [finish(remeld.Game(variant, 3, seed=5, deal=deal)) for deal in range(7)]
    results = [game.result for game in games]
    assert lines(tmp_path / "records") == [game.to_json() for game in games]
    assert (summary.deals, summary.turns) == (7, sum(result.turns for result in results))
    assert summary.wins == [sum(seat in result.winners for result in results) for seat in range(3)]
    assert summary.mean_scores == [sum(result.scores[seat] for result in results) / 7 for seat in range(3)]


@pytest.mark.parametrize("variant", ["carousel", "vatikan", "zap"])
def test_match_k_is_the_match_of_that_seed_and_number(variant, tmp_path):
    summary = remeld.simulate(variant, 2, matches=4, seed=3, records=tmp_path / "records", threads=1)
    matches = [finish(remeld.Match(variant, 2, seed=3, match=number)) for number in range(4)]
    assert lines(tmp_path / "records") == [game.to_json() for match in matches for game in match.games]
    assert (summary.matches, summary.deals) == (4, sum(len(match.results) for match in matches))
    assert summary.wins == [sum(seat in match.result.winners for match in matches) for seat in range(2)]
    assert summary.mean_scores == [sum(match.result.scores[seat] for match in matches) / 4 for seat in range(2)]
    assert summary.by_order == summary.by_seat


@pytest.mark.parametrize("bots", ["random,greedy", [moody, Patient(3)]], ids=["native", "python"])
@pytest.mark.parametrize("size", [{"deals": 150}, {"matches": 30}], ids=["deals", "matches"])
def test_threads_and_processes_change_nothing(bots, size, tmp_path):
    found = []
    for means in ({"threads": 1}, {"threads": 3}, {"processes": 2}):
        summary = remeld.simulate(
            "machiavelli", **QUICK, **size, **means, bots=bots, rotate=True, records=tmp_path / "records"
        )
        found.append((summary, lines(tmp_path / "records")))
    assert found[0] == found[1] == found[2]


def test_four_player_machiavelli_agrees_with_an_independent_simulation():
    # That one played 2,000 deals of each. Three standard errors of the difference are allowed.
    greedy = remeld.simulate("machiavelli", 4, deals=2000, seed=1)
    assert greedy.length.mean == pytest.approx(41.2, abs=3 * 13.6 * math.sqrt(2 / 2000))
    spread = statistics.stdev(turns for turns, count in greedy.length_counts for _ in range(count))
    assert spread == pytest.approx(13.6, abs=3 * 13.6 * math.sqrt(1 / 2000))
    mixed = remeld.simulate("machiavelli", 4, bots="hoarder,greedy,...", deals=2000, seed=1)
    assert mixed.wins[0] / 2000 == pytest.approx(0.85, abs=3 * math.sqrt(2 * 0.85 * 0.15 / 2000))


def test_rotation_seats_each_bot_everywhere_on_the_same_shuffle(tmp_path):
    summary = remeld.simulate("machiavelli", bots="random,greedy,greedy", deals=4, rotate=True, records=tmp_path / "r")
    assert (summary.rotations, summary.trials, summary.deals) == (3, 2, 6)
    expected = []
    for deal in range(2):
        for seat in range(3):
            game = remeld.Game("machiavelli", 3, seed=0, deal=deal)
            while not game.is_over:
                game.apply(remeld.bot("random" if game.seat == seat else "greedy").choose(game.view(game.seat)))
            expected.append(game.to_json())
    assert lines(tmp_path / "r") == expected


@pytest.mark.parametrize(("bots", "rotations"), [("greedy", 1), ("points,greedy,points,greedy", 2)])
def test_a_rotation_that_seats_the_same_bots_is_not_played_again(bots, rotations):
    assert remeld.simulate("machiavelli", 4, bots=bots, deals=4, rotate=True).rotations == rotations


def test_bots_are_counted_together_only_if_they_are_the_same():
    bots = [Patient(1), Patient(9), Patient(1), "Greedy", remeld.bot("greedy")]
    summary = remeld.simulate("machiavelli", bots=bots, deals=1, threads=1)
    assert summary.bots == ["Patient", "Patient#2", "Patient", "greedy", "greedy"]


def test_a_sweep_is_its_simulations_in_order():
    over = {"max_play": [3, None], "players": range(2, 4)}
    assert studies.sweep("tahiti", over, bots=["random", "greedy", ...], deals=5, seed=2) == [
        remeld.simulate("tahiti", bots=["random"] + ["greedy"] * others, max_play=cap, deals=5, seed=2)
        for cap in (3, None)
        for others in (1, 2)
    ]


def test_progress_counts_up_to_the_total():
    seen = []
    remeld.simulate("machiavelli", **QUICK, deals=300, progress=lambda *counts: seen.append(counts))
    assert len(seen) > 2
    assert seen == sorted(set(seen))
    assert seen[-1] == (300, 300)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"deals": 0}, "deals must be"),
        ({"deals": 1e3}, "deals must be"),
        ({"matches": 10**30}, "matches must be"),
        ({"deals": 1, "matches": 1}, "not both"),
        ({"seed": -1}, "seed"),
        ({"rotate": "no"}, "rotate"),
        ({"threads": 0}, "threads"),
        ({"threads": 1, "processes": 1}, "only one"),
        ({"shard_size": 0}, "shard_size"),
        ({"progress": "yes"}, "progress"),
        ({"bots": "gredy"}, 'did you mean "greedy"'),
        ({"bots": []}, "0 bots"),
        ({"bots": "..."}, "unknown bot"),
        ({"bots": "greedy,greedy", "players": 3}, "2 bots for 3"),
        ({"bots": "greedy,random,points,...", "players": 2}, "3 bots for 2"),
        ({"pack": 1}, "did you mean .packs"),
        ({"records": 3}, "path"),
        ({"records": "no/such/file"}, "no/such/file"),
        ({"records": "no/such/file", "out": "results"}, "no/such/file"),
        ({"records": "results/file", "out": "results"}, "outside"),
        ({"out": ""}, "path"),
        ({"cluster": 3}, "address"),
    ],
)
def test_bad_arguments_are_named_and_write_nothing(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(remeld.InputError, match=cause):
        remeld.simulate("machiavelli", **arguments)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("over", "cause"),
    [
        (["packs"], "dict"),
        ({"packs": 2}, "list of values"),
        ({"packs": []}, "no values"),
        ({"jokers": [0, 1]}, "both set and swept"),
        ({"hand_size": range(10**12)}, "at most 1,000"),
        ({"players": [4, 9]}, "not 9"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_is_played(over, cause):
    with pytest.raises(remeld.InputError, match=cause):
        studies.sweep("machiavelli", over, jokers=2, deals=10**9)


def test_a_fault_in_scoring_names_its_deal_and_keeps_the_old_records(tmp_path):
    (tmp_path / "mine.py").write_text(plugin_text(penalty="1 // (ending.turns % 7)"), encoding="utf-8")
    remeld.simulate("tahiti", deals=1, records=tmp_path / "records")
    old = lines(tmp_path / "records")
    remeld.register(tmp_path / "mine.py")
    games = (finish(remeld.Game("machiavelli", **QUICK, seed=4, deal=deal)) for deal in range(1000))
    first = next(game.deal for game in games if game.result.turns % 7 == 0)
    with pytest.raises(remeld.PluginError, match=f"seed 4, deal {first}, move .*ZeroDivisionError"):
        remeld.simulate("mine", **QUICK, seed=4, records=tmp_path / "records")
    assert lines(tmp_path / "records") == old


def test_the_command_prints_the_same_summary_as_json():
    done = run("simulate", *QUICK_ARGUMENTS, "--deals", 50, "--seed", 9, "--bots", "random,greedy", "--json")
    printed, summary = (
        json.loads(done.stdout),
        remeld.simulate("machiavelli", **QUICK, deals=50, seed=9, bots="random,greedy"),
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert printed.pop("seconds") > 0
    assert printed | {"seconds": summary.seconds} == summary.to_dict()
    assert (printed["wins"], printed["mean_scores"]) == (summary.wins, summary.mean_scores)


def test_the_command_shows_each_estimate_with_its_interval():
    shown = run("simulate", *QUICK_ARGUMENTS, "--deals", 50, "--bots", "random,greedy").stdout
    summary = remeld.simulate("machiavelli", **QUICK, deals=50, bots="random,greedy")
    share = summary.by_bot["random"].win_share
    for text in (shown, str(summary), summary._repr_html_()):
        assert f"{share.mean:.2%} ({share.low:.2%} to {share.high:.2%})" in text
        assert "random - greedy" in text


def test_the_command_sweeps():
    sweeps = "--sweep", "max-play=3..4, none", "--sweep", "bots=greedy/random,greedy,..."
    printed = json.loads(run("simulate", *QUICK_ARGUMENTS, "--deals", 2, *sweeps, "--json").stdout)
    assert [(one["options"]["max_play"], one["bots"][0]) for one in printed] == [
        (cap, bot) for cap in (3, 4, None) for bot in ("greedy", "random")
    ]
    shown = run("simulate", "tahiti", "--deals", 2, "--sweep", "variant=tahiti,carousel", "--sweep", "players=2,3")
    assert "carousel, 3 players  " in shown.stdout


@pytest.mark.parametrize(
    ("sweep", "cause"),
    [("packs", "KEY=VALUE"), ("packs=2..1", "upwards"), ("players=two", "'two'"), ("pack=1", "did you mean")],
)
def test_the_command_refuses_a_bad_sweep(sweep, cause):
    done = run("simulate", "machiavelli", "--sweep", sweep)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_the_bots_may_be_an_array_of_names():
    assert remeld.simulate("tahiti", bots=numpy.array(["random", "greedy"]), deals=1).bots == ["random", "greedy"]
