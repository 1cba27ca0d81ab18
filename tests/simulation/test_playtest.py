"""Playtests, on games whose answers are known."""

import json
import random
from functools import cache

import pytest

import remeld
from helpers.simulation import QUICK, QUICK_ARGUMENTS
from helpers.support import run
from remeld import studies
from remeld._simulation.playtest import exploits, stages
from remeld._simulation.playtest.measuring import Measurer
from remeld._simulation.playtest.subjects import base_of
from remeld._simulation.statistics.blocks import Blocks, ratio
from remeld.plugin import (
    Deck,
    MatchRule,
    Opening,
    Phase,
    Score,
    Turn,
    Variant,
    custom,
    draw,
    hand_at_most,
    hookimpl,
    knock,
    only,
    play,
    turn_at_most,
)

SMALL = {"effort": 0.03, "threads": 1}


@cache
def quick(**more):
    return studies.playtest("machiavelli", **(QUICK | SMALL | {"base": False} | more))


def remark(result, topic):
    return next(one for one in result.verdict if one.topic == topic)


def variant(name, base="machiavelli", players=None, **hooks):
    members = {f"remeld_{hook}": hookimpl(function) for hook, function in hooks.items()}
    members["remeld_variant"] = hookimpl(lambda self: Variant(name, players=players, base=base))
    return remeld.register(type(name, (), members))


def test_hoarding_pays_in_machiavelli_and_the_order_matters_only_among_hoarders():
    result = studies.playtest("machiavelli", effort=0.06, threads=1)
    assert (remark(result, "hoarding").headline, result.base) == ("Hoarding pays.", None)
    assert 0.75 < result.hoarder_wins.low < result.hoarder_wins.high < 0.95
    assert (remark(result, "order/hoarding").is_flaw, remark(result, "order/greedy").is_flaw) == (True, False)
    assert result.order["hoarding"].wins[3].low > 0.3 > 0.15 > result.order["hoarding"].wins[2].high
    assert (remark(result, "exploit").is_flaw, result.skill.rise.low > 0) == (True, True)
    assert result.skill.wins[0].high < 0.25 < result.skill.wins[6].high < 0.6
    assert [one.is_flaw for one in result.verdict] == sorted((one.is_flaw for one in result.verdict), reverse=True)


def test_hoarding_does_not_pay_in_shanghai():
    result = studies.playtest("shanghai", effort=0.1, threads=1)
    assert remark(result, "hoarding").headline == "Hoarding does not pay."
    assert not remark(result, "exploit").is_flaw


def test_the_figures_are_those_of_a_simulation_and_the_exploit_s_are_from_other_shuffles_than_its_search(tmp_path):
    result = quick(seed=5, out=tmp_path)
    greedy = remeld.simulate("machiavelli", deals=result.order["greedy"].games, seed=5, **QUICK)
    assert (result.length.mean, result.length.low) == pytest.approx((greedy.length.mean, greedy.length.low))
    for strategy in (result.hoarding, result.exploit):
        bots = [strategy.bot, "greedy"]
        summary = remeld.simulate("machiavelli", bots=bots, rotate=True, deals=strategy.games, seed=5, **QUICK)
        wins, lead = summary.by_bot[strategy.bot].win_share, summary.differences[0].score
        assert (strategy.wins.mean, strategy.wins.low) == pytest.approx((wins.mean, wins.low))
        assert (strategy.lead.mean, strategy.lead.high) == pytest.approx((-lead.mean, -lead.low))
    seeds = {path.name.partition("-")[0]: studies.load(path).summaries[0].seed for path in tmp_path.iterdir()}
    assert (len({seeds["search"], seeds["final"], 5}), seeds["hoarding"], seeds.get("exploit", 5)) == (3, 5, 5)


def test_a_planted_edge_for_the_starter_is_found():
    def favouring(self, ending):
        """Going out wins, but one deal in five is the starter's."""
        seat = ending.seat or 0
        return Score(ending.points, [(seat - ending.turns + 1) % 4 if ending.turns % 5 == 0 else seat])

    result = studies.playtest(variant("head-start", score_deal=favouring), effort=0.06, threads=1)
    assert remark(result, "order/greedy").headline == "Going first is an advantage among greedy players."
    assert (result.base.name, result.changes["order/greedy/1 of 4"].is_real) == ("machiavelli", True)
    assert not any(edge.is_real for edge in result.base.order["greedy"].edges)


def test_a_variant_that_is_its_base_shows_no_difference():
    result = studies.playtest(variant("twin", "rummikub"), 2, **SMALL)
    assert len(result.changes) >= 12
    assert {(gap.mean, gap.is_real) for gap in result.changes.values()} == {(0, False)}
    assert remark(result, "base").headline == "No difference from rummikub shows."


def test_a_game_of_pure_luck_shows_no_edge_of_any_kind():
    def lottery(self, ending):
        return Score([0] * 3, [random.Random(str(ending.hands) + str(ending.table)).randrange(3)])

    result = studies.playtest(variant("lottery", score_deal=lottery), 3, base=False, **SMALL)
    gaps = [edge for order in result.order.values() for edge in order.edges]
    gaps += [result.hoarding.edge, result.exploit.edge, result.skill.rise]
    assert (len(gaps), any(gap.is_real for gap in gaps)) == (12, False)


@pytest.mark.parametrize("games", [12, 60, 600])
def test_a_fair_game_s_places_are_seldom_called_uneven_though_their_intervals_often_miss_par(games):
    chance, measurer, missed, called = random.Random(games), Measurer(1, 4), 0, 0
    for _ in range(200):
        blocks, winners = Blocks(), [chance.randrange(4) for _ in range(games)]
        blocks.add(0, {"deals": [1] * games} | {str(seat): [one == seat for one in winners] for seat in range(4)})
        par = ratio(blocks["deals"], [4 * count for count in blocks["deals"]], games)
        gaps = [measurer.share_gap(ratio(blocks[str(seat)], blocks["deals"], games), par) for seat in range(4)]
        missed += any(gap.low > 0 or gap.high < 0 for gap in gaps)
        called += any(gap.is_real for gap in gaps)
    assert called <= 1
    assert missed > 15 or games < 600


def test_endings_and_actions_that_never_come_up_are_named():
    class Idle:
        @hookimpl
        def remeld_variant(self):
            return Variant("idle", base="machiavelli")

        @hookimpl
        def remeld_turn(self):
            return Turn(
                [Phase("turn", [play(), knock(when=[hand_at_most(1), turn_at_most(1)]), custom("wish"), draw()])]
            )

        @hookimpl
        def remeld_actions(self):
            return []

        @hookimpl
        def remeld_perform(self, changes):
            changes.end("granted")

        @hookimpl
        @only("played")
        def remeld_on_event(self, event, changes):
            if len(event.cards) >= 4:
                changes.end("slam", event.seat)

    result = studies.playtest(remeld.register(Idle), base=False, **QUICK, effort=0.01, threads=1)
    assert result.unseen_endings == ["knock", "granted"]
    assert result.endings["slam"]["greedy"].low > 0
    assert (result.actions["wish"]["random"].mean, result.actions["draw"]["greedy"].mean > 0.5) == (0, True)
    assert all(name in remark(result, "coverage").detail for name in ('"wish"', '"knock"', '"granted"'))


def test_deals_that_are_blocked_or_over_at_once_are_flaws():
    tiny = {"players": 6, "hand_size": 3, "jokers": 6, "ranks": 7}
    sudden, lengths = quick(**tiny), remeld.simulate("machiavelli", **QUICK | tiny, deals=2000).length_counts
    assert sudden.cut_short.low < sum(count for turns, count in lengths if turns < 6) / 2000 < sudden.cut_short.high
    assert (remark(sudden, "cut_short").is_flaw, quick().cut_short.mean) == (True, 0)
    assert remark(quick(min_run=6, groups=False, packs=1, effort=0.01), "blocked").is_flaw


def test_a_sweep_says_which_cap_cures_hoarding(tmp_path):
    result = studies.playtest("machiavelli", sweep={"max_play": [3, None]}, effort=0.1, threads=1)
    hoarding = result.sweep_verdict[0]
    assert (hoarding.headline, hoarding.detail) == (
        "Hoarding pays with max_play=none.",
        "It does not pay with max_play=3.",
    )
    capped, same = result.sweep
    assert (capped.changes["hoarding"].is_real, capped.changes["hoarding"].high < -0.4) == (True, True)
    assert not any(gap.is_real for gap in same.changes.values())
    assert result.report(tmp_path / "caps.html").read_text().count("<img") == 3


def test_numbers_of_players_can_be_swept():
    result = studies.playtest("machiavelli", sweep={"players": [2, 5]}, effort=0.004, threads=1)
    assert [len(one.order["greedy"].wins) for one in (result, *result.sweep)] == [4, 2, 5]
    assert "players=5" in str(result)


def test_teams_are_judged_against_their_own_even_share():
    teams = variant("pairs", "shanghai", [4], match=lambda self: MatchRule(teams=[[0, 2], [1, 3]]))
    result = studies.playtest(teams, **SMALL)
    assert result.hoarder_wins.mean - result.hoarding.edge.mean == pytest.approx(0.5, abs=0.02)
    assert (result.hoarding.edge.is_real, result.changes["hoarding"].is_real) == (False, False)


def test_rules_that_change_by_deal_are_judged_by_matches_and_so_is_their_base():
    rising = variant("rising-opening", "rummikub", opening=lambda self, deal: Opening(30 + 10 * deal))
    result = studies.playtest(rising, 2, effort=0.005, threads=1)
    assert (result.in_matches, result.base.in_matches, result.match_length.mean) == (True, True, 2)
    assert "of matches" in remark(result, "hoarding").detail


def test_the_base_is_the_variant_without_its_last_layer(tmp_path):
    def base(given, players=None, **options):
        found = base_of(given, remeld.rules(given, players, **options), options)
        return found and found.name

    (house := tmp_path / "house.toml").write_text('base = "rummikub"\n[options]\nmax_play = 5\n')
    assert [base(house, jokers=0), base(house), base("rummikub"), base("machiavelli")] == [
        "house.toml",
        "rummikub",
        "machiavelli",
        None,
    ]
    assert [base(remeld.rules("zap", jokers=1)), base("rummikub+zap")] == ["zap", "rummikub"]
    assert [base("carousel"), base("carousel", skip_forced_pass=True)] == [None, "carousel"]
    assert base(variant("crowd", players=[8], deck=lambda self: Deck(packs=3))) is None


def test_its_size_follows_the_rules_and_it_is_the_same_on_any_workers_and_when_resumed(tmp_path):
    first = quick(effort=0.01, out=tmp_path)
    sorted((tmp_path / "greedy").glob("part-*"))[0].unlink()
    counts = []
    again = quick(effort=0.03, out=tmp_path, threads=2, progress=lambda done, total: counts.append(done / total))
    assert (again, again.deals > first.deals) == (quick(), True)
    assert (counts, counts[0], counts[-1]) == (sorted(counts), 0, 1)
    with pytest.raises(remeld.InputError, match="a different run"):
        quick(out=tmp_path, seed=1)


def test_a_study_whose_games_never_end_is_left_out():
    result = studies.playtest("machiavelli", base=False, match_target=10**6, **QUICK, effort=0.002, threads=1)
    assert (result.match_length, list(result.skipped)) == (None, ["matches"])


def test_what_is_too_slow_is_left_out_and_the_verdict_says_so(monkeypatch):
    monkeypatch.setattr(stages, "_SECONDS", 0.001)
    result = studies.playtest("machiavelli", threads=1)
    assert (result.skill, result.exploit, list(result.order), result.hoarding.games) == (None, None, ["greedy"], 12)
    assert "Skill was left out." in str(result)
    assert "Every ending" not in str(result)


def test_every_strategy_of_the_family_is_a_bot_with_words_of_its_own():
    rules = remeld.rules("rummikub")
    family = exploits.family(rules)
    assert [str(remeld.bot(hoard.bot)) for hoard in family] == [hoard.bot for hoard in family]
    assert len({hoard.words(rules) for hoard in family}) == len(family) == 30


def test_the_command_prints_json_and_writes_a_page(tmp_path):
    arguments = ["playtest", *QUICK_ARGUMENTS, "--effort", 0.03, "--threads", 1, "--base", "none"]
    printed = json.loads(run(*arguments, "--json", cwd=tmp_path).stdout)
    assert printed == json.loads(json.dumps(quick().to_dict()))
    assert {"mean", "low", "high"} == printed["length"].keys() == printed["hoarder_wins"].keys()
    page = (tmp_path / "machiavelli-playtest.html").read_text()
    assert (page.count("<img"), remark(quick(), "hoarding").headline in page) == (4, True)
    (tmp_path / "notes.txt").write_text("mine")
    for target in ("notes.txt", "missing/page.html", "."):
        assert run(*arguments, "--output", target, cwd=tmp_path).returncode == 2
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"effort": 0}, "effort must be"),
        ({"effort": float("nan")}, "effort must be"),
        ({"seed": -1}, "the seed"),
        ({"base": "nothing"}, "unknown variant"),
        ({"sweep": {}}, "sweeps options"),
        ({"sweep": {"bots": ["greedy"]}}, "its own bots"),
        ({"sweep": {"max_play": range(3, 40)}}, "at most 24"),
        ({"sweep": {"joker_rule": ["free", "pinned"]}}, "no effect"),
        ({"sweep": {"max_play": [3]}, "base": "rummikub"}, "no other base"),
    ],
)
def test_bad_arguments_are_refused(arguments, words):
    with pytest.raises(remeld.RemeldError, match=words):
        studies.playtest("machiavelli", **arguments)
