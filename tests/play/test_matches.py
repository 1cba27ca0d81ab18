"""What a plugin can say about a match: rules by deal, state, its end, starters, drop-outs and teams."""

import copy
import json
import pickle

import pytest
from msgspec.structs import astuple

import remeld
from helpers.authoring import variant
from helpers.support import DATA, finish
from helpers.terminal import invoke
from remeld import Card, CardSet, Game, Match, Play, PluginError, RecordError
from remeld.plugin import Deck, MatchRule, Score, lowest
from remeld.testing import CheckFailed, check_variant

GAUNTLET = DATA / "plugins" / "gauntlet.py"
PARTNERS = MatchRule(teams=[[0, 2], [1, 3]])


@pytest.fixture
def gauntlet():
    return finish(Match(remeld.register(GAUNTLET), 4, seed=1))


def scripted(*deals, base=None, **hooks):
    """A variant whose deals have these scores and winners, whatever is played."""
    return variant(
        base, score_deal=lambda self, deal: Score(*deals[deal]), deck=lambda self: Deck(hand_size=2), **hooks
    )


def test_each_deal_follows_from_those_before(gauntlet):
    lost, totals, wins, pot = [0] * 4, [0] * 4, [0] * 4, 0
    for number, game in enumerate(gauntlet.games):
        playing, dealt = [seat for seat in range(4) if lost[seat] < 2], game.record()
        assert [len(hand) for hand in dealt["hands"]] == [(14 - number) * (seat in playing) for seat in range(4)]
        assert game.rules.opening.points == 20 + 5 * max(wins)
        assert dealt["first"] == min(playing, key=totals.__getitem__)
        assert {seat for seat, _ in game.moves} == set(playing)
        assert sum(game.result.scores) == pot
        points, pot = [game.rules.points(hand) for hand in game.hands], len(game.view(0).table)
        for seat in playing:
            lost[seat] += points[seat] == max(points)
            totals[seat] += game.result.scores[seat]
            wins[seat] += seat in game.result.winners
    assert (len(playing), gauntlet.totals) == (2, tuple(totals))
    assert gauntlet.result.winners == gauntlet.standing.playing == tuple(s for s in range(4) if lost[s] < 2)


def test_state_survives_copies_saves_pickles_and_undo(gauntlet):
    final, text = (gauntlet.standing, gauntlet.result), gauntlet.to_json()
    assert json.loads(text)["format"] == 3
    for twin in (copy.deepcopy(gauntlet), Match.from_json(text), pickle.loads(pickle.dumps(gauntlet))):
        assert (twin.standing, twin.result) == final
        while twin.standing.deal > 1:
            twin.undo()
        assert sum(twin.standing.state["lost"].values()) == 1
        assert (finish(twin).standing, twin.result, twin.to_json()) == (*final, text)
    assert (gauntlet.standing, gauntlet.result) == final


def test_a_later_deal_stands_by_itself(gauntlet):
    for game in gauntlet.games:
        for twin in (Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
            assert (twin.rules, twin.result) == (game.rules, game.result)
    while len(game.moves) > 3:
        game.undo()
    view = pickle.loads(pickle.dumps(game.view(game.seat)))
    assert [bool(hand) for hand in view.sample(1).hands] == [seat in game.rules.playing for seat in range(4)]


def test_the_pinned_save_opens():
    remeld.register(GAUNTLET)
    match = Match.load(DATA / "formats" / "match-2.json")
    assert (match.standing.deal, len(match.game.rules.playing), match.rules.match.winner) == (3, 2, "deals")


def test_rust_plays_the_same_matches(gauntlet, tmp_path, monkeypatch):
    monkeypatch.setattr(Game, "apply", None)
    remeld.simulate("gauntlet", 4, matches=3, seed=1, records=tmp_path / "deals.jsonl")
    lines = (tmp_path / "deals.jsonl").read_text("utf-8").splitlines()
    assert lines[: len(gauntlet.games)] == [game.to_json() for game in gauntlet.games]
    assert "is right" in invoke("replay", tmp_path / "deals.jsonl", "--check").stdout


def test_a_folder_knows_each_deals_starter_and_plays_it_again(gauntlet, tmp_path):
    import pyarrow.parquet

    remeld.simulate("gauntlet", 4, matches=2, seed=1, out=tmp_path / "out")
    rows = pyarrow.parquet.read_table(tmp_path / "out").sort_by("index").to_pylist()
    study = remeld.studies.load(tmp_path / "out")
    for row, game in zip(rows, gauntlet.games, strict=False):
        assert (row["first"], study.game(row["index"]).to_json()) == (game.record()["first"], game.to_json())


@pytest.mark.parametrize(("given", "sizes"), [(None, [9, 8, 7]), (9, [9, 9, 9]), (5, [5, 5, 5])])
def test_an_option_holds_for_every_deal(given, sizes):
    name = variant(deck=lambda self, deal: Deck(hand_size=9 - deal))
    match = finish(Match(name, 3, seed=1, **({"hand_size": given} if given else {})))
    assert [game.rules.deck.hand_size for game in Match.from_json(match.to_json()).games] == sizes
    assert [match.rules.for_deal(deal).deck.hand_size for deal in range(3)] == sizes
    assert Game(match.rules, deal=2).rules.deck.hand_size == sizes[0]


def test_a_deal_that_cannot_be_dealt_is_named_and_changes_nothing():
    match = Match(variant(deck=lambda self, deal: Deck(hand_size=3 - 3 * deal)), 2, seed=1)
    with pytest.raises(remeld.RulesError, match=r"deal 1 of a match.*hand_size"):
        finish(match)
    assert (match.results, match.game.is_over) == ((), False)


def test_state_comes_back_as_it_was_left():
    kept = {"a": {1: (2, [None, 0.5])}, 3: {"x", "y"}, "cards": [Card("7H"), CardSet("JK JK")], "b": {"$set": 1}}
    seen = []
    name = variant(
        after_deal=lambda self, state: state.update(kept), start=lambda self, standing: seen.append(standing)
    )
    last = finish(Match(name, 2, seed=1)).game
    Game.from_json(last.to_json())
    assert (seen[0].state, seen[-1].state) == ({}, kept)


@pytest.mark.parametrize(
    ("hooks", "fault"),
    [
        ({"after_deal": lambda self, state: state.update(x=object())}, "state that cannot be kept"),
        ({"after_deal": lambda self, state: state.update(x="x" * 70_000)}, "the limit is 65,536"),
        ({"after_deal": lambda self, state: {"x": 1}}, "in place"),
        ({"match_over": lambda self, standing: standing.state.update(x=1)}, "remeld_match_over raised"),
        ({"match_over": lambda self: [0]}, "must give bool"),
        ({"drop_outs": lambda self: 1}, "a list of seats"),
        ({"drop_outs": lambda self: [True, False, False]}, "a list of seats"),
        ({"drop_outs": lambda self: [3]}, "a list of seats"),
        ({"next_starter": lambda self: [1]}, "a seat from 0 to 2"),
        ({"match": lambda self: MatchRule(teams=[[0, 1], [1, 2]])}, "no seat twice"),
        ({"match": lambda self: MatchRule(teams=[[0, 1, 2]])}, "two sides"),
        ({"drop_outs": lambda self: [0], "score_deal": lambda self: Score([0, 1, 1], [0])}, "among=ending.playing"),
    ],
)
def test_a_wrong_answer_names_its_hook(hooks, fault):
    with pytest.raises(PluginError, match=fault):
        finish(Match(variant(**hooks), 3, seed=1))


def test_a_hook_ends_the_match_later_than_one_deal_each_but_not_later_than_an_option():
    name = scripted(*[((0, 1), [0]), ((1, 0), [1])] * 3, match_over=lambda self, standing: max(standing.wins) == 3)
    assert [len(finish(Match(name, 2, **given)).results) for given in ({}, {"match_deals": 4})] == [5, 4]


def test_those_who_drop_out_neither_start_nor_score_nor_win_nor_reach_the_target():
    deals = ((5, 20, 6), [0]), ((30, 7, 30), [1, 2]), ((40, 7, 1), [2])
    name = scripted(*deals, drop_outs=lambda self: [1], match=lambda self: MatchRule(deals=3, target=70))
    match = finish(Match(name, 3, seed=1))
    assert [game.record()["first"] for game in match.games] == [0, 2, 0]
    assert (match.result.scores, match.result.winners, match.standing.wins) == ((75, 20, 37), (2,), (1, 0, 2))


def test_if_all_would_drop_out_the_best_of_them_wins():
    match = finish(Match(scripted(((3, 1, 2), [1]), drop_outs=lambda self: range(3)), 3))
    assert (len(match.results), match.result.winners) == (1, (1,))


@pytest.mark.parametrize("base", remeld.list_variants(), ids=lambda about: about.name)
def test_every_variant_goes_on_without_a_seat(base):
    match = finish(Match(variant(base.name, drop_outs=lambda self: [1]), 3, seed=2, match_deals=2), "random")
    last = match.game
    assert (last.hands[1], last.result.scores[1]) == (CardSet(), 0)
    assert 1 not in (*last.result.winners, *match.result.winners, *(seat for seat, _ in last.moves))


def test_a_team_scores_and_wins_together():
    deals = ((0, 4, 9, 1), [0]), ((1, 0, 1, 5), [1])
    match = finish(Match(scripted(*deals, match=lambda self: PARTNERS.replace(deals=2)), 4))
    assert [(one.scores, one.winners) for one in match.results] == [((9, 5, 9, 5), (0, 2)), ((2, 5, 2, 5), (1, 3))]
    assert (match.result.scores, match.result.winners) == ((11, 10, 11, 10), (1, 3))


def test_a_match_ends_when_one_team_is_left():
    name = scripted(((0, 1, 0, 1), [0]), match=lambda self: PARTNERS, drop_outs=lambda self: [0, 2])
    assert finish(Match(name, 4)).result.winners == (1, 3)


@pytest.mark.parametrize(("winner", "winners"), [("points", (2,)), ("deals", (1,))])
def test_most_deals_win_and_points_break_the_tie(winner, winners):
    deals = ((0, 9, 1), [0]), ((9, 0, 1), [1]), ((0, 8, 1), [0]), ((9, 0, 1), [1])
    assert finish(Match(scripted(*deals), 3, match_deals=4, match_winner=winner)).result.winners == winners


def test_carousels_bonus_follows_the_winner_by_deals():
    name = scripted(((1, 0), [0]), ((1, 0), [0]), ((0, 150), [1]), base="carousel")
    result = finish(Match(name, 2, match_winner="deals")).result
    assert (result.scores, result.winners) == ((102, 175), (0,))


def test_scoring_sees_the_rules_the_table_and_the_last_play():
    seen = []
    name = variant(score_deal=lambda self, ending: seen.append(ending) or Score([0, 0], lowest(ending.points)))
    game = Game.from_cards(name, ["2H 3H 4H 5H", "9C 9D 9S"])
    game.apply(Play("2H 3H 4H", "2H 3H 4H"))
    twin = game.copy()
    twin.apply(Play("9C 9D 9S", "2H 3H 4H / 9C 9D 9S"))
    game.apply("draw")
    game.play_out()
    assert [(str(one.table), *astuple(one.last_play)) for one in seen] == [
        ("2H 3H 4H / 9C 9D 9S", 1, CardSet("9C 9D 9S"), True),
        ("2H 3H 4H 5H", 0, CardSet("5H"), False),
    ]
    assert seen[0].rules is game.rules


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"playing": [1]}, "two seats"), ({"totals": [1]}, "totals and wins"), ({"state": {"$card": 7}}, "state")],
)
def test_a_damaged_standing_is_refused(gauntlet, change, cause):
    record = gauntlet.game.record()
    with pytest.raises(RecordError, match=cause):
        Game.from_json(json.dumps(record | {"standing": record["standing"] | change}))


def test_a_save_with_the_wrong_starter_is_refused(gauntlet):
    saved = json.loads(gauntlet.to_json())
    saved["deals"][1]["first"] = (saved["deals"][1]["first"] + 1) % 4
    with pytest.raises(RecordError, match=r"deal 1: seat \d starts it"):
        Match.from_json(json.dumps(saved))


def test_the_rules_and_the_terminal_tell_of_it(gauntlet, tmp_path):
    shown = " ".join(invoke("rules", "gauntlet").stdout.split())
    assert all(words in shown for words in ("one player is left. Five deals won", "The lowest total starts", "lives"))
    name = variant(deck=lambda self, deal: Deck(hand_size=9 - deal), match=lambda self: PARTNERS)
    shown = " ".join(invoke("rules", name).stdout.split())
    assert "Deal 4: Each player is dealt 6 cards." in shown
    assert "seats 0 and 2; seats 1 and 3" in shown
    assert json.loads(invoke("rules", name, "--deal", 2, "--json").stdout)["deck"]["hand_size"] == 7
    gauntlet.undo()
    gauntlet.save(tmp_path / "save.json")
    assert "Out of the match: " in invoke("play", "--resume", tmp_path / "save.json").stdout
    assert "(out)" in invoke("replay", tmp_path / "save.json").stdout


def test_check_variant_plays_a_whole_match(monkeypatch):
    monkeypatch.setattr("remeld.testing._matches.LONGEST_MATCH", 20)
    assert check_variant(remeld.register(GAUNTLET), 3, deals=1).deals == 1
    calls = iter(range(1000))
    for hooks, reason in (
        ({"match_over": lambda self: False}, "has not ended after 20 deals"),
        ({"deck": lambda self, deal: Deck(hand_size=6 - 3 * deal)}, "deal 2 of a match"),
        ({"after_deal": lambda self, state: state.update(count=next(calls))}, "stands otherwise"),
    ):
        with pytest.raises(CheckFailed, match=reason):
            check_variant(variant(**hooks), 3, deals=1)


def test_card_points_can_change_by_deal():
    rules = remeld.rules(variant(card_points=lambda self, deal: deal + 1))
    assert [rules.for_deal(deal).points("2C") for deal in range(3)] == [1, 2, 3]
