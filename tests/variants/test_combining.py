"""Several plugins laid over each other, options over a schedule by deal, and how a variant differs from its base."""

import json
import pickle
import re

import pytest

import remeld
from helpers.authoring import hook, registered, variant
from helpers.support import finish
from helpers.terminal import invoke
from remeld import Match, studies
from remeld._variants.idle_options import idle_options
from remeld.plugin import Deck, Melds

SMALL = hook("deck()", "return Deck(hand_size=7, jokers=1)")
SMALLER = hook("deck()", "return Deck(hand_size=5)") + hook("match()", "return MatchRule(deals=2)")


@pytest.fixture
def _layers(tmp_path):
    registered(tmp_path, SMALL, name="small", about="base='rummikub'")
    registered(tmp_path, SMALLER, name="smaller", about="players=[2, 3]")
    registered(tmp_path, hook("melds()", "return Melds(min_run=4)"), name="long", about="base='rummikub'")


def facts(rules):
    return rules.deck.hand_size, rules.deck.jokers, rules.melds.min_run, rules.tiles, rules.match.high_wins


@pytest.mark.usefixtures("_layers")
@pytest.mark.parametrize(
    ("bases", "wanted"),
    [
        (["small", "smaller"], (5, 1, 3, True, True)),
        (["smaller", "small"], (7, 1, 3, True, True)),
        # Their shared base is laid once, so it does not undo the first of them.
        (["small", "long"], (7, 1, 4, True, True)),
        (["small", "rummikub"], (7, 1, 3, True, True)),
    ],
)
def test_bases_are_laid_in_order(bases, wanted, tmp_path):
    (house := tmp_path / "house.toml").write_text(f"base = {json.dumps(bases)}")
    for name in (registered(tmp_path, about=f"base={bases}"), "+".join(bases), house):
        match = Match(name, 2, seed=1)
        match.apply("draw")
        for kept in (match, Match.from_json(match.to_json()), pickle.loads(pickle.dumps(match))):
            assert facts(kept.rules) == wanted


@pytest.mark.usefixtures("_layers")
def test_a_combination_reaches_workers_and_folders(tmp_path):
    summary = remeld.simulate("small+smaller", 2, deals=4, processes=1, out=tmp_path / "results")
    assert studies.load(tmp_path / "results").summaries == [summary]
    assert facts(studies.load(tmp_path / "results").game(0).rules) == (5, 1, 3, True, True)


def test_an_unknown_base_among_several_is_named(tmp_path):
    with pytest.raises(remeld.PluginError, match=r"builds on an unknown variant.*'tahitti'"):
        registered(tmp_path, about="base=['zap', 'tahitti']")


@pytest.fixture
def growing(tmp_path):
    return registered(tmp_path, hook("deck(deal)", "return Deck(hand_size=5 + deal)"))


def sizes(rules):
    return [rules.for_deal(deal).deck.hand_size for deal in range(3)]


@pytest.mark.parametrize(
    ("options", "wanted"), [({}, [5, 6, 7]), ({"hand_size": 5}, [5] * 3), ({"hand_size": 6}, [6] * 3)]
)
def test_an_option_overrides_a_schedule_for_every_value_alike(growing, options, wanted):
    match = finish(Match(growing, 3, seed=1, **options))
    assert [game.rules.deck.hand_size for game in match.games] == wanted
    for rules in (Match.from_json(match.to_json()).rules, pickle.loads(pickle.dumps(match.rules))):
        assert (rules, sizes(rules), sizes(remeld.rules(rules, packs=3))) == (match.rules, wanted, wanted)
    assert sizes(remeld.rules(match.rules, hand_size=5)) == [5] * 3


def test_an_older_save_keeps_its_schedule(growing):
    saved = json.loads(Match(growing, 3, seed=1).to_json())
    for record in (saved, *saved["deals"]):
        record["format"] = 2
        del record["options"]["every_deal"]
    assert sizes(Match.from_json(json.dumps(saved)).rules) == [5, 6, 7]


def test_rules_that_change_by_deal_are_simulated_in_matches(growing):
    name, bots = growing, ["greedy", "random", "greedy"]
    summary = remeld.simulate(name, bots=bots, deals=30, seed=1, threads=1)
    assert (summary.matches, summary.deals, len(summary.by_deal)) == (10, 30, 3)
    matches = [finish(Match(name, 3, seed=1, match=number)) for number in range(10)]
    alike = remeld.simulate(name, 3, deals=30, seed=1, threads=1)
    for place, figures in enumerate(alike.by_deal):
        results = [match.results[place] for match in matches]
        assert figures.length.mean == pytest.approx(sum(result.turns for result in results) / 10)
        assert figures.starter_wins.mean == pytest.approx(sum(place in result.winners for result in results) / 10)
        assert figures.by_bot["greedy"].score.mean == pytest.approx(sum(sum(one.scores) for one in results) / 30)
    assert re.search(r"Deal +Played +Turns", str(summary))
    swept = studies.sweep(name, {"variant": [name, "machiavelli"]}, players=3, deals=6, threads=1)
    assert [(one.matches, len(one.by_deal)) for one in swept] == [(2, 3), (2, 0)]


def test_the_rules_lead_with_what_differs(tmp_path):
    heading, lines = remeld.describe(remeld.rules(variant("tahiti", melds=lambda self: Melds(min_run=5))))[1]
    assert (heading, [line.partition(":")[0] for line in lines]) == ("Differences from tahiti", ["- Melds"])
    assert "5" in lines[0]
    (house := tmp_path / "house.toml").write_text('base = "rummikub"\n[options]\nhand_size = 9')
    assert re.search(r"Differences from rummikub\n +- Cards: [^\n]* 9 ", invoke("rules", house).stdout)
    assert "Differences from rummikub" not in invoke("rules", "rummikub").stdout


def test_an_option_that_can_have_no_effect_is_marked():
    def marked(name, **options):
        lines = remeld.describe(remeld.rules(name, **options))[-1][1]
        return {line[2:].partition("=")[0] for line in lines if "No effect here" in line}

    assert marked("rummikub") == {"group_joker"}
    assert marked("sabra") == set()
    assert marked("machiavelli") >= {"joker_rule", "jokers_per_meld", "opening_jokers", "opening_then_table"}
    assert "joker_rule" not in marked(variant(deck=lambda self, deal: Deck(jokers=min(deal, 1))))


@pytest.mark.parametrize(
    ("name", "options"),
    [("rummikub", {}), ("machiavelli", {}), ("vatikan", {}), ("sabra", {"groups": False}), ("sabra", {"runs": False})],
)
def test_an_idle_option_changes_no_deal(name, options):
    def results(**more):
        return [remeld.Game(name, 2, seed=1, deal=deal, **options, **more).play_out() for deal in range(4)]

    rules = remeld.rules(name, 2, **options)
    assert idle_options(rules)
    for idle in idle_options(rules).keys() & rules.options.keys():
        option, value = rules._declared[idle], rules.options[idle]
        other = not value if isinstance(value, bool) else option.choices[-1] if option.choices else int(option.high)
        try:
            assert results(**{idle: other}) == results(), idle
        except remeld.RulesError as refusal:
            assert idle in str(refusal)  # noqa: PT017


def test_a_sweep_over_an_idle_option_is_refused():
    with pytest.raises(remeld.InputError, match=r"group_joker.*jokers are free"):
        studies.sweep("rummikub", {"group_joker": ["declared", "both"]}, deals=2)
    with pytest.raises(remeld.InputError, match=r"match_target.*single deals"):
        studies.sweep("rummikub", {"match_target": [100, 200]}, deals=2)
    over = {"group_joker": ["declared", "both"], "joker_rule": ["free", "frozen"]}
    assert len(studies.sweep("rummikub", over, deals=2, threads=1)) == 4
