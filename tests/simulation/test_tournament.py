"""Tournaments: the cross table, ratings and circles."""

import json
import math
import random
from itertools import combinations
from statistics import fmean, stdev

import pyarrow.parquet as pq
import pytest

import remeld
from helpers.simulation import QUICK, QUICK_ARGUMENTS
from helpers.support import run
from remeld import studies
from remeld._simulation.statistics import elo
from remeld._simulation.statistics.blocks import BLOCKS, Blocks, ratio
from remeld._simulation.statistics.intervals import strict, student
from remeld.plugin import MatchRule, Opening, Phase, Score, Turn, Variant, custom, draw, hookimpl, play

SIGNS = ("rock", "paper", "scissors")
BOTS = ["greedy", "hoarder", "beginner"]


class Roshambo:
    @hookimpl
    def remeld_variant(self):
        return Variant("roshambo", players=[2])

    @hookimpl
    def remeld_turn(self):
        return Turn([Phase("turn", [play(), draw(), *map(custom, SIGNS)])])

    @hookimpl
    def remeld_actions(self):
        return list(map(remeld.Action, SIGNS))

    @hookimpl
    def remeld_perform(self, action, changes):
        changes.state[str(changes.seat)] = SIGNS.index(action.kind)
        if len(changes.state) == 2:
            changes.end("shown")

    @hookimpl
    def remeld_score_deal(self, ending):
        return Score([0, 0], [[], [0], [1]][(ending.state["0"] - ending.state["1"]) % 3])


def rock(view):
    return remeld.Action("rock")


def paper(view):
    return remeld.Action("paper")


def scissors(view):
    return remeld.Action("scissors")


def whim(view, chance):
    return remeld.Action(chance.choice(SIGNS))


def roshambo(bots, deals):
    return studies.tournament(remeld.register(Roshambo), bots, deals=deals, threads=1)


def test_the_table_is_that_of_the_deals_themselves_with_a_shuffle_as_the_unit():
    result = studies.tournament("machiavelli", BOTS, deals=400, seed=3, **QUICK)
    assert (result.trials, result.deals, result.matches) == (200, 1200, None)
    for pair in combinations(BOTS, 2):
        summary = remeld.simulate("machiavelli", bots=pair, rotate=True, deals=400, seed=3, **QUICK)
        ours, theirs = (summary.by_bot[bot].win_share for bot in pair)
        share, reverse = result.table[pair[0]][pair[1]], result.table[pair[1]][pair[0]]
        assert share.mean == pytest.approx(ours.mean / (ours.mean + theirs.mean))
        assert (reverse.mean, reverse.low) == pytest.approx((1 - share.mean, 1 - share.high))
        assert share.high - share.low == pytest.approx(ours.high - ours.low, rel=0.15)
    means = [rating.mean for rating in result.ratings.values()]
    assert (means, fmean(means)) == (sorted(means, reverse=True), pytest.approx(1500))


@pytest.mark.parametrize(("players", "deals"), [(2, 20), (3, 24), (4, 20), (5, 20), (6, 20)])
def test_a_bot_is_level_with_itself_for_any_number_of_players(players, deals):
    result = studies.tournament("machiavelli", "greedy,greedy", players, deals=20)
    assert (result.deals, result.table["greedy"]["greedy#2"].mean) == (deals, 0.5)
    assert all(one.low < 1500 == pytest.approx(one.mean) and one.high > 1500 for one in result.ratings.values())


@pytest.mark.parametrize("teams", [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 1, 2], [3]], [[1, 2]]])
def test_partners_are_the_same_bot(teams, tmp_path):
    class Partners:
        @hookimpl
        def remeld_variant(self):
            return Variant("partnered", players=[4], base="machiavelli")

        @hookimpl
        def remeld_match(self):
            return MatchRule(teams=teams)

    studies.tournament(remeld.register(Partners), "greedy,hoarder", deals=6, out=tmp_path / "out")
    rows = pq.read_table(tmp_path / "out").to_pylist()
    assert all(len({row[f"bot_{seat}"] for seat in team}) == 1 for row in rows for team in teams)
    assert all(2 * [row[f"bot_{seat}"] for row in rows].count("greedy") == len(rows) for seat in range(4))


def test_rules_that_change_by_deal_are_played_as_matches():
    class Rising:
        @hookimpl
        def remeld_variant(self):
            return Variant("rising", base="rummikub")

        @hookimpl
        def remeld_opening(self, deal):
            return Opening(30 + 10 * deal)

    result = studies.tournament(remeld.register(Rising), "greedy,hoarder", 2, deals=20)
    assert (result.matches, result.deals) == (10, 20)
    assert "10 matches" in str(result)


def test_a_circle_is_reported_only_where_the_intervals_support_it():
    result = roshambo([rock, paper, scissors, whim], deals=40)
    [circle] = result.circles
    assert "".join(circle) in "rockscissorspaper" * 2
    assert "rock beats scissors" in str(result)
    few = roshambo([rock, paper, scissors], deals=2)
    assert (few.table["rock"]["scissors"].mean, few.circles) == (1, [])


def test_ratings_stay_finite_and_in_doubt_when_one_bot_wins_every_deal():
    result = roshambo([rock, paper], deals=100)
    best, worst = result.ratings.values()
    assert best.mean - worst.mean == pytest.approx(400 * math.log10(100.5 / 0.5))
    assert 1500 < best.low < best.mean - 100 < best.high < 3000
    assert 0.9 < result.table["paper"]["rock"].low < 1


def test_deals_that_nobody_wins_are_no_evidence():
    result = roshambo([rock, rock], deals=20)
    assert result.table["rock"]["rock#2"] == studies.Estimate(0.5, 0, 1)
    assert result.ratings["rock"].high - result.ratings["rock"].low > 400


def test_the_intervals_of_ratings_cover_the_truth_when_shuffles_tie_the_pairings_together():
    chance, truth, trials = random.Random(1), [-0.8, 0.1, 0.7], 120
    covered, means, halves = 0, [], []
    for _ in range(150):
        # One shuffle's luck decides all its games, in every pairing.
        luck = [chance.random() for _ in range(trials)]
        wins = {}
        for one, other in combinations(range(3), 2):
            won = [2 * (roll < 1 / (1 + math.exp(truth[other] - truth[one]))) for roll in luck]
            wins[one, other] = won, [2 - count for count in won]
        rating = elo.ratings(3, wins, trials)[0]
        covered += rating.low < 1500 + truth[0] * 400 / math.log(10) < rating.high
        means.append(rating.mean)
        halves.append(rating.high - rating.mean)
    assert 135 <= covered <= 149
    assert fmean(halves) == pytest.approx(1.96 * stdev(means), rel=0.15)


def test_blocks_add_up_alike_however_the_trials_are_divided():
    turns = [random.Random(trial).randrange(50) for trial in range(4 * BLOCKS)]
    whole, pieces = Blocks(), Blocks()
    whole.add(0, {"deals": [1] * len(turns), "turns": turns})
    for start, stop in [(700, len(turns)), (0, 3), (3, 700)]:
        pieces.add(start, {"deals": [1] * (stop - start), "turns": turns[start:stop]})
    assert (pieces["turns"], pieces.trials) == (whole["turns"], len(turns))
    length = ratio(whole["turns"], whole["deals"], whole.trials).estimate()
    assert length.mean == fmean(turns)
    assert length.high - length.mean == pytest.approx(1.96 * stdev(turns) / len(turns) ** 0.5, rel=0.15)


def test_strict_percentiles_have_their_tabled_values():
    assert strict(0.05, 50) == pytest.approx(3.2905, abs=1e-4)
    assert [student(freedom, strict(0.05, 50)) for freedom in (10, 30)] == pytest.approx([4.587, 3.646], abs=0.005)


def test_it_resumes_and_extends_to_the_same_result_on_any_workers(tmp_path):
    def played(deals, **more):
        return studies.tournament("machiavelli", BOTS, deals=deals, **QUICK, **more)

    out, counts = tmp_path / "out", []
    played(40, out=out, threads=1)
    sorted(out.glob("part-*"))[2].unlink()
    assert played(60, out=out, progress=lambda done, total: counts.append(done)) == played(60, processes=2)
    assert (counts[0] > 100, counts[-1]) == (True, 180)
    with pytest.raises(remeld.InputError, match="a different run"):
        played(60, out=out, seed=1)


def test_the_command_takes_bots_from_files_and_prints_json(tmp_path):
    (tmp_path / "mine.py").write_text("import remeld\n\nshy = remeld.bot('hoarder').choose\n")
    arguments = ["tournament", *QUICK_ARGUMENTS, "--bots", "mine.py:shy, greedy", "--deals", 20, "--threads", 1]
    printed = json.loads(run(*arguments, "--json", cwd=tmp_path).stdout)
    expected = studies.tournament("machiavelli", "hoarder,greedy", deals=20, **QUICK).to_dict()
    assert printed == json.loads(json.dumps(expected).replace("hoarder", "shy"))
    assert "Elo" in run(*arguments, cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("bots", "words"),
    [("greedy", "from 2 to 20 bots"), (["greedy"] * 21, "not 21"), ("greedy,gredy", "unknown bot"), ([1, 2], "a bot")],
)
def test_bad_entrants_are_refused(bots, words):
    with pytest.raises(remeld.InputError, match=words):
        studies.tournament("machiavelli", bots)
