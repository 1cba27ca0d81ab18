"""`Game` and `Match`: checking, copying, undoing, sampling and playing out."""

import copy

import pytest

import remeld
from helpers.staging import move, refused, sizes, snapshot
from helpers.support import VARIANTS, finish
from remeld import CardSet, Game, InputError, Match

RANDOM = remeld.bot("random")


def step(game):
    game.apply(RANDOM.choose(game.view(game.seat)))


def advanced(game, moves):
    for _ in range(moves):
        step(game)
    return game


def state(match):
    return [snapshot(game) for game in match.games], match.totals, match.result


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_offered_action_is_accepted_and_undo_takes_each_move_back(variant):
    game, history = Game(variant, 3, seed=4), []
    while not game.is_over:
        history.append(snapshot(game))
        for action in game.actions:
            game.check(action)
        assert snapshot(game) == history[-1]
        assert game.view((game.seat + 1) % 3).actions == ()
        step(game)
    for before in reversed(history):
        game.undo()
        assert snapshot(game) == before
    with pytest.raises(InputError, match="no move to undo"):
        game.undo()


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_copy_goes_on_by_itself_and_in_the_same_way(variant, duplicate):
    game = advanced(Game(variant, 3, seed=5), 6)
    before, twin = snapshot(game), finish(duplicate(game), "random")
    assert snapshot(game) == before
    assert snapshot(finish(game, "random")) == snapshot(twin)


@pytest.mark.parametrize("variant", VARIANTS)
def test_play_out_gives_the_result_of_playing_on_and_changes_nothing(variant):
    game = advanced(Game(variant, 3, seed=6), 5)
    before, finished = snapshot(game), finish(game.copy(), "points")
    assert game.play_out("points") == game.play_out(["points"] * 3) == finished.result
    assert game.play_out(lambda view: remeld.bot("points").choose(view)) == finished.result
    assert finished.play_out() == finished.result
    assert snapshot(game) == before


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sample_is_a_whole_game_that_looks_the_same_from_its_seat(variant):
    game = Game(variant, 3, seed=7)
    while True:
        for view in map(game.view, range(3)):
            sample = view.sample(view.moves)
            assert sample.view(view.seat) == view
            assert sum(sample.hands, CardSet(sample.stock)) == view.unseen + view.hand
            assert sample.is_over or sample.actions
        if game.is_over:
            break
        game.apply(remeld.bot("greedy").choose(game.view(game.seat)))


@pytest.mark.parametrize("variant", VARIANTS)
def test_samples_follow_their_seed_and_can_be_played(variant):
    view = advanced(Game(variant, 3, seed=8), 6).view(1)
    assert view.sample(1).hands == view.sample(1).hands != view.sample(2).hands
    assert view.sample(1).play_out() == finish(view.sample(1)).result


def test_a_game_without_a_seed_takes_one_that_repeats_it():
    game = Game("machiavelli")
    assert game.hands == Game("machiavelli", seed=game.seed).hands != Game("machiavelli").hands


def test_from_cards_lays_the_rest_of_the_deck_below_the_stock():
    game = Game.from_cards("tahiti", [iter(["2C", "3C"]), "4C"], iter(["KS"]), loose=iter(["AC", "AC"]), first=1)
    assert (sizes(game), game.view(0).loose, game.seat) == ((2, 1), CardSet("AC AC"), 1)
    assert ([str(card) for card in game.stock[:3]], len(game.stock)) == (["KS", "AD", "AD"], 108 - 5)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"hands": ["2C 2C", "2C"]}, "too many copies of 2C"),
        ({"hands": ["2C 2C", "3C"], "stock": "2C"}, "too many copies of 2C"),
        ({"hands": ["2C", ""]}, "seat 1 has no cards"),
        ({"hands": ["2C"]}, "2 to 6 players"),
        ({"hands": "2C 3C"}, "a list of hands"),
        ({"hands": ["2C", "3C"], "first": 2}, "seat"),
    ],
)
def test_from_cards_names_what_is_wrong(arguments, named):
    with pytest.raises(InputError, match=named):
        Game.from_cards("machiavelli", **arguments)


def test_a_refusal_says_what_is_allowed():
    with pytest.raises(remeld.IllegalMove, match="pass is not allowed now; choose from: draw"):
        Game.from_cards("machiavelli", ["2C", "3C"]).apply("pass")


def test_reprs_say_where_play_stands():
    assert repr(move(Game("tahiti", 2, seed=1), "draw")) == "<Game of tahiti for 2: 1 move, seat 1 to move>"
    assert repr(Match("tahiti", 2, seed=1)) == "<Match of tahiti: totals (0, 0) after 0 deals, seat 0 to move>"


def test_the_first_match_of_a_seed_plays_its_first_deals():
    match = finish(Match("machiavelli", 3, seed=9))
    assert match.results == tuple(Game("machiavelli", 3, seed=9, deal=deal).play_out() for deal in range(3))
    with refused("deal_over"):
        match.apply("draw")


@pytest.mark.parametrize("players", range(3, 9))
def test_each_match_of_a_seed_has_its_own_deals_and_seat_0_starts(players):
    matches = [Match("shanghai", players, seed=9, match=number) for number in range(3)]
    assert {match.seat for match in matches} == {0}
    assert len({match.game.hands for match in matches}) == 3


@pytest.mark.parametrize("variant", ["carousel", "zap"])
def test_a_match_is_checked_copied_and_undone_across_its_deals(variant):
    match, history, bot = Match(variant, 2, seed=10, match_deals=2), [], remeld.bot("greedy")
    while not match.is_over:
        history.append((state(match), match.copy()))
        action = bot.choose(match.view(match.seat))
        match.check(action)
        assert state(match) == history[-1][0]
        match.apply(action)
    result = match.result
    for before, twin in reversed(history):
        match.undo()
        assert state(match) == before == state(twin)
    with pytest.raises(InputError, match="no move to undo"):
        match.undo()
    assert finish(match).result == finish(history[-1][1]).result == result


def test_a_move_on_a_match_s_game_counts_but_one_on_an_earlier_game_does_not():
    match = Match("guadalupe", 2, seed=11)
    first = finish(match.game)
    assert (match.results, match.game.deal) == ((first.result,), 1)
    first.undo()
    match.games[0].undo()
    assert len(match.results) == 1


def test_a_match_is_scored_once_and_again_only_if_its_last_deal_is_taken_back():
    match = finish(Match("guadalupe", 2, seed=11))
    result, last = match.result, match.game
    assert match.result is result
    while last.moves:
        last.undo()
    assert (match.result, match.totals) == (None, result.deals[0].scores)
    while not last.is_over:
        step(last)
    assert match.result.deals == match.results == (result.deals[0], last.result) != result.deals
    assert match.result.scores == match.totals == tuple(map(sum, zip(*(r.scores for r in match.results), strict=True)))


def test_a_move_that_would_pass_the_most_deals_changes_nothing(monkeypatch):
    monkeypatch.setattr("remeld._play.progress.MOST_DEALS", 2)
    match = Match("guadalupe", 2, seed=12, match_target=10_000)
    with pytest.raises(remeld.EndlessDeal):
        finish(match)
    assert (len(match.results), match.game.is_over) == (1, False)
