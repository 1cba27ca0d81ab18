"""Carousel's turn, its knock and its last round."""

import json

import pytest

from helpers.staging import kinds, move, refused, sizes, told, with_stock
from remeld import Game

RUN = "TH JH QH"


def test_a_turn_starts_with_a_draw_and_the_third_card_ends_it():
    game = Game.from_cards("carousel", [f"{RUN} KS", "9S"], "2C 5D 8C")
    for offered in (["draw"], ["draw", "play"], ["draw", "play"]):
        assert (game.seat, kinds(game)) == (0, offered)
        for word in ("pass", "knock"):
            with refused("not_allowed"):
                game.apply(word)
        game.apply("draw")
    assert (game.seat, sizes(game)) == (1, (7, 1))


def test_there_is_no_play_before_the_draw():
    with refused("not_allowed"):
        move(Game.from_cards("carousel", [f"{RUN} KS", "9S"]), RUN)


@pytest.mark.parametrize("draws", [1, 2])
def test_a_play_that_leaves_more_than_five_is_followed_by_a_pass(draws):
    game = move(Game.from_cards("carousel", [f"{RUN} 4S", "9S"], "2C 5D"), *["draw"] * draws, RUN)
    assert (game.seat, kinds(game)) == (0, ["pass"])
    assert move(game, "pass").seat == 1


def test_the_others_see_the_same_of_a_low_hand_and_a_high_one():
    low, high = (Game.from_cards("carousel", [f"{RUN} {kept}", "9S"], "2C") for kept in ("3S", "KS"))
    for step in ("draw", RUN, "pass"):
        low, high = move(low, step), move(high, step)
        for seat in (1, None):
            seen = [(one.view(seat), one.events(seat), one.seat, one.move_count) for one in (low, high)]
            assert seen[0] == seen[1]


def test_an_old_game_goes_on_without_the_pass_even_when_saved_again():
    game = move(Game.from_cards("carousel", [f"{RUN} KS", "9S"], "2C", skip_forced_pass=True), "draw", RUN, "draw")
    old = game.record() | {"format": 1}
    del old["options"]["skip_forced_pass"]
    loaded = Game.from_json(json.dumps(old))
    assert (loaded.seat, Game.from_json(loaded.to_json()).moves) == (1, game.moves)


def test_a_play_that_leaves_five_or_less_is_followed_by_a_knock_or_a_pass():
    game = move(Game.from_cards("carousel", [f"{RUN} 3S", "9S"], "2C"), "draw", RUN)
    assert (game.seat, kinds(game)) == (0, ["knock", "pass"])
    assert move(game.copy(), "pass").seat == 1
    assert told(move(game, "knock"), since=3) == [("knocked", 0), ("ended", 0)]


def test_a_turn_has_one_play():
    game = move(Game.from_cards("carousel", ["2H 3H 4H 5H", "9S"], "AH"), "draw", "3H 4H 5H")
    with refused("not_allowed"):
        move(game, "2H 3H 4H 5H")


@pytest.mark.parametrize(
    ("others", "scores", "winners"),
    [
        (["6S", "KS 2S", "KD 7D"], (23, 0, 0, 0), (0,)),
        (["4S", "KS"], (0, 16, 0), (1,)),
        (["3S", "KS"], (0, 18, 0), (1,)),
        (["3S", "3D", "KS"], (0, 18, 18, 0), (1, 2)),
        (["3S", "4D"], (0, 12, 0), (1,)),
        (["4S"], (0, 10), (1,)),
        (["JK AS"], (22, 0), (0,)),
    ],
)
def test_a_knock_with_four(others, scores, winners):
    result = move(Game.from_cards("carousel", [RUN, *others], "4C"), "draw", RUN, "knock").result
    assert (result.end, result.scores, result.winners) == ("knock", scores, winners)


def test_going_out_scores_the_other_hands_and_25():
    assert move(Game.from_cards("carousel", ["TH JH", "6S", "KS 2S"], "QH"), "draw", RUN).result.scores == (43, 0, 0)


@pytest.mark.parametrize("stock", ["4C", "AC 3C"])
def test_whoever_takes_the_last_card_may_still_play_and_knock(stock):
    game = move(with_stock("carousel", [RUN, "9S"], stock), *["draw"] * len(stock.split()))
    assert (game.seat, kinds(game), game.view(0).last_round) == (0, ["pass", "play"], False)
    assert move(game, RUN, "knock").result.end == "knock"


@pytest.mark.parametrize(("stock", "moves"), [("2C", ["draw", "pass"]), ("2C 2D 5C", ["draw"] * 3)])
def test_the_last_round_ends_with_whoever_took_the_last_card(stock, moves):
    game = move(with_stock("carousel", [f"{RUN} AS", "9S", "8S"], stock), *moves)
    assert told(game)[-1] == ("last_round", None)
    for seat in (1, 2, 0):
        assert (game.seat, kinds(game), game.view(0).last_round) == (seat, ["pass", "play"], True)
        game.apply("pass")
    assert (game.result.end, game.result.winners, game.result.turns) == ("stock", (2,), 4)


def test_nobody_knocks_in_the_last_round_and_tied_hands_each_win_in_full():
    game = move(with_stock("carousel", ["KS", f"{RUN} 2S", "2D"], "KD"), "draw", "pass", RUN)
    assert game.seat == 2
    result = move(game, "pass", "pass").result
    assert (result.end, result.scores, result.winners) == ("stock", (0, 18, 18), (1, 2))


def test_going_out_in_the_last_round_ends_the_deal_and_earns_the_25():
    result = move(with_stock("carousel", ["KS", RUN, "2D"], "KD"), "draw", "pass", RUN).result
    assert (result.end, result.scores) == ("out", (0, 47, 0))


def test_equal_hands_all_win_nothing():
    result = move(with_stock("carousel", ["2S", "5D"], "3C"), "draw", "pass", "pass", "pass").result
    assert (result.scores, result.winners) == ((0, 0), (0, 1))
