"""Scoring as data: the part, its options, the table of points, and hooks over it."""

import json
import pickle

import pytest

import remeld
from helpers.authoring import variant
from helpers.staging import move
from helpers.support import VARIANTS, finish
from remeld import Game, Match
from remeld._variants.lookup import stored_rules
from remeld.errors import PluginError, RulesError
from remeld.plugin import MatchRule, Score, Scoring, highest, hookimpl

RUN = "TH JH QH"


def gone_out(rules, *others, **options):
    result = move(Game.from_cards(rules, [RUN, *others], **options), RUN).result
    return result.scores, result.winners


def house(tmp_path, text, base="rummikub"):
    (path := tmp_path / "house.toml").write_text(f'base = "{base}"\n{text}\n', encoding="utf-8")
    return path


def as_played_before(name, players=2):
    """The rules of a file in format 2."""
    written = ("packs", "jokers", "hand_size", "joker_rule", "ace", "max_play", "match_deals", "match_target")
    options = remeld.rules(name, players).options
    return stored_rules(2, name, players, {key: options[key] for key in written})


@pytest.mark.parametrize("name", VARIANTS)
def test_no_built_in_variant_needs_a_hook_to_score(name):
    data = json.loads(remeld.rules(name).to_json())
    assert (data["scoring"]["by_hook"], data["match"]["scored_by_hook"]) == (False, False)


def test_a_scoring_keeps_what_it_does_not_state():
    rules = remeld.rules(variant("carousel", scoring=lambda self: Scoring(out_bonus=40)))
    assert rules.scoring == Scoring("differences", out_bonus=40, undercut_bonus=10)
    assert (rules.match.high_wins, rules.match.match_bonus, rules.options["out_bonus"]) == (True, 100, 40)


@pytest.mark.parametrize(
    ("base", "method", "scores", "high_wins"),
    [
        ("rummikub", "penalty", (0, 7, 2), False),
        ("rummikub", "differences", (9, 0, 0), True),
        ("rummikub", "none", (0, 0, 0), False),
        ("vatikan", "collect", (2, -1, -1), True),
    ],
)
def test_the_method_decides_which_way_scores_count(base, method, scores, high_wins):
    name = variant(base, scoring=lambda self: Scoring(method))
    assert gone_out(name, "7D", "2C") == (scores, (0,))
    assert (remeld.rules(name).match.high_wins, remeld.rules(name).match.scored) == (high_wins, method != "none")


def test_a_match_rule_cannot_disagree_with_the_scoring():
    with pytest.raises(PluginError, match="high_wins=False, but the scoring method is 'collect'"):
        remeld.rules(variant("rummikub", match=lambda self: MatchRule(high_wins=False)))
    by_deal = variant("rummikub", scoring=lambda self, deal: Scoring("penalty" if deal else "collect"))
    with pytest.raises(PluginError, match="changes which way scores count in deal 1"):
        remeld.rules(by_deal).for_deal(1)


def test_a_scoring_hook_says_which_way_its_scores_count():
    hooks = {"score_deal": lambda self: Score([1, 5], [1]), "match": lambda self: MatchRule(high_wins=True)}
    result = finish(Match(variant("machiavelli", **hooks), players=2, seed=1)).result
    assert (result.scores, result.winners) == ((2, 10), (1,))


def test_hooks_wrap_what_the_data_gives():
    def doubled(self):
        score = yield
        return score.replace(scores=[2 * points for points in score.scores])

    plain = finish(Match("carousel", players=2, seed=1)).result
    wrapped = finish(Match(variant("carousel", score_match=hookimpl(wrapper=True)(doubled)), players=2, seed=1)).result
    assert (wrapped.scores, wrapped.winners) == (tuple(2 * points for points in plain.scores), plain.winners)
    name = variant("rummikub", score_deal=hookimpl(wrapper=True)(doubled))
    assert gone_out(name, "7D", out_bonus=10) == ((34, -14), (0,))


def test_a_plugin_on_rummikub_still_names_its_match_winners():
    name = variant("rummikub", score_match=lambda self, totals: Score(totals, highest([-total for total in totals])))
    result = finish(Match(name, players=2, seed=1, match_deals=1)).result
    assert result.winners != result.deals[0].winners


@pytest.mark.parametrize(
    ("name", "options", "scores"),
    [
        ("rummikub", {"joker_points": 50}, (57, -57)),
        ("rummikub", {"joker_points": None}, (37, -37)),
        ("rummikub", {"out_bonus": 20}, (57, -37)),
        ("rummikub", {"unopened_penalty": 100}, (100, -100)),
        ("rummikub", {"unopened_penalty": 0}, (0, 0)),
        ("rummikub", {"rank_points": "7=1"}, (31, -31)),
        ("zap", {"out_bonus": 5, "joker_points": 9}, (-5, 10)),
    ],
)
def test_the_options(name, options, scores):
    assert gone_out(name, "7D JK", **options) == (scores, (0,))


def test_joker_points_count_for_every_kind_of_joker():
    assert remeld.rules("twist").options["joker_points"] == 30
    assert remeld.rules("twist", joker_points=50).points("j double change mirror r1") == 201


@pytest.mark.parametrize(
    ("name", "options", "winner", "deals"),
    [
        ("rummikub", {}, "deals", 4),
        ("twist", {"match_deals": 7}, "deals", 7),
        ("sabra", {}, "points", 4),
        ("rummikub", {"match_target": 100}, "points", None),
        ("rummikub", {"drop_out_at": 100}, "points", None),
        ("rummikub", {"drop_out_at": 100, "match_winner": "deals"}, "deals", None),
    ],
)
def test_what_wins_a_match_of_tiles(name, options, winner, deals):
    for rules in (remeld.rules(name, **options), remeld.rules(remeld.rules(name), **options)):
        assert (rules.match.winner, rules.options["match_winner"], rules.match.deals) == (winner, winner, deals)


def test_a_table_of_points_goes_wherever_the_rules_do(tmp_path):
    rules = remeld.rules(house(tmp_path, "[points]\nK = 10\na = 15\n12 = 0\njoker = 50"), 2)
    match = finish(Match(rules, seed=1, match_deals=1))
    for kept in (rules, pickle.loads(pickle.dumps(rules)), Match.from_json(match.to_json()).rules):
        assert [kept.points(tile) for tile in ("r1", "b2", "k12", "o13", "j")] == [15, 2, 0, 10, 50]
    assert json.loads(rules.to_json())["card_points"]["r1"] == 15
    study = remeld.simulate(rules, deals=4, seed=1, processes=2, out=tmp_path / "out")
    scores = [Game(rules, seed=1, deal=deal).play_out().scores[0] for deal in range(4)]
    assert study.mean_scores[0] == sum(scores) / 4
    assert remeld.studies.load(tmp_path / "out").game(0).rules == rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[points]\nA = 1\n1 = 2", "rank 1 is given twice"),
        ("[points]\n14 = 1", "none of this deck's 13 ranks"),
        ("[points]\njokers = 1", "jokers"),
        ("[points]\nK = -1", "from 0 to 1000"),
        ("[points]\nK = 1.5", "must count a whole number"),
        ('[points]\n"K=1 Q" = 1', "neither a rank nor joker"),
        ("points = 3", "must be a table"),
        ("[options]\njoker_points = 1\n[points]\njoker = 2", "but it is also 1"),
    ],
)
def test_a_wrong_table_of_points_is_refused(tmp_path, text, cause):
    with pytest.raises(RulesError, match=cause):
        remeld.rules(house(tmp_path, text))


def test_the_records_of_a_batch_know_who_has_dropped_out(tmp_path):
    options = {"players": 4, "seed": 2, "drop_out_at": 6}
    remeld.simulate("machiavelli", matches=1, bots="greedy", records=tmp_path / "deals.jsonl", **options)
    games = [Game.from_json(line) for line in (tmp_path / "deals.jsonl").read_text().splitlines()]
    assert tuple(game.result for game in games) == finish(Match("machiavelli", **options)).result.deals
    assert len(games[-1].rules.playing) < 4


@pytest.mark.parametrize("base", ["rummikub", "twist"])
def test_old_games_keep_their_scoring_when_saved_again(base):
    for name in (base, variant(base)):
        rules = Match.from_json(Match(as_played_before(name), seed=1).to_json()).rules
        assert (rules.match.winner, rules.scoring.tied_winners) == ("points", "each")


def test_an_old_game_keeps_the_bonuses_of_its_base():
    rules = as_played_before(variant("carousel", match=lambda self: MatchRule(deals=2)))
    assert (rules.match.high_wins, rules.match.match_bonus, rules.match.deal_bonus) == (False, 100, 25)


def test_in_an_old_game_a_hand_that_counts_nothing_ties_with_going_out():
    name = variant("rummikub", card_points=lambda self, card: card.rank)
    assert gone_out(as_played_before(name, 3), "JK", "2C") == ((2, 2, -2), (0, 1))
    assert gone_out(name, "JK", "2C") == ((2, 0, -2), (0,))


def test_the_rules_in_words_say_the_scoring():
    words = dict(remeld.describe(remeld.rules("rummikub", out_bonus=20, unopened_penalty=100, drop_out_at=150)))
    for said in ("never opened counts 100", "share the sum", "Going out earns 20 more"):
        assert said in " ".join(words["Scoring"])
    assert "falls to -150 drops out" in " ".join(words["Match"])
