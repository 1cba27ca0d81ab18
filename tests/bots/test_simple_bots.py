"""The bots that follow a fixed rule do what their descriptions say."""

from collections import Counter

import pytest

import remeld
from helpers.staging import move, with_stock
from helpers.support import VARIANTS
from remeld import CardSet, Game

RUN = "TH JH QH"


def choice(name, game, **settings):
    """The cards that a bot lays, or the kind of its other action."""
    action = remeld.bot(name, **settings).choose(game.view(game.seat))
    game.check(action)
    return str(action.play.cards) if action.play else action.kind


@pytest.mark.parametrize(("name", "goal"), [("greedy", "cards"), ("points", "points")])
@pytest.mark.parametrize("variant", VARIANTS)
def test_greedy_and_points_play_their_best_whenever_they_can(variant, name, goal):
    for seed in range(3):
        game, bot = Game(variant, 3, seed=seed), remeld.bot(name)
        worth = len if goal == "cards" else game.rules.points
        while not game.is_over:
            view = game.view(game.seat)
            action = bot.choose(view)
            if any(offered.play for offered in view.actions) and not action.is_custom:
                assert worth(action.play.cards) == worth(view.position.best_play(goal).cards)
            game.apply(action)


def test_greedy_and_points_differ():
    game = Game.from_cards("rummikub", ["k1 k2 k4 k5 k13 b13 j", "b3"], opening_points=0)
    assert (choice("greedy", game), choice("points", game)) == ("k1 k2 k4 k5 j", "b13 k13 j")


@pytest.mark.parametrize("name", ["greedy", "points", "hoarder"])
def test_a_bot_knocks_when_it_may(name):
    game = move(Game.from_cards("carousel", [f"{RUN} 3S", "AS"], "2C"), "draw")
    assert choice(name, game) == RUN
    assert choice(name, move(game, RUN)) == "knock"


def test_a_hoarder_draws_until_it_can_go_out_or_the_stock_is_empty():
    assert choice("hoarder", Game.from_cards("machiavelli", [f"{RUN} 2C", "3C"])) == "draw"
    assert choice("hoarder", Game.from_cards("machiavelli", [RUN, "3C"])) == RUN
    assert choice("hoarder", with_stock("machiavelli", [RUN + " KS", "3C"])) == f"{RUN} KS"
    assert (
        choice(
            "hoarder", Game.from_cards("machiavelli", [f"{RUN} 2C", remeld.rules("machiavelli").cards - f"{RUN} 2C"])
        )
        == RUN
    )


def test_a_hoarder_holds_back_in_carousel_until_it_could_knock():
    assert choice("hoarder", move(Game.from_cards("carousel", [f"{RUN} 4S", "AS"], "2C"), "draw")) == "draw"


def test_a_hoarder_that_must_play_lays_as_few_cards_as_it_can():
    assert len(CardSet(choice("hoarder", Game.from_cards("shanghai", ["2H 3H 4H 5H 6H KS", "3C", "4C"])))) == 3


def test_a_fair_hoarder_holds_back_no_more_than_the_cap_lets_it_lay():
    for cap, laid in ((9, 0), (8, 3), (5, 4), (3, 3)):
        game = Game.from_cards("machiavelli", ["5H 6H 7H 8H 9H TH 2C KD", "3C"], max_play=cap)
        play = remeld.bot("fair-hoarder").choose(game.view(0)).play
        assert (len(play.cards) if play else 0, choice("hoarder", game)) == (laid, "draw")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, "draw"),
        ({"stock": 2}, "draw"),
        ({"stock": 3}, "2C 3C 4C KH JK"),
        ({"rival": 1}, "draw"),
        ({"rival": 2}, "2C 3C 4C KH JK"),
        ({"hand": 8}, "draw"),
        ({"hand": 7, "keep": "pairs"}, "KH"),
        ({"hand": 3}, "2C 3C 4C KH JK"),
        ({"keep": "pairs"}, "KH"),
        ({"keep": "jokers"}, "2C 3C 4C KH"),
    ],
)
def test_a_fair_hoarders_settings_say_when_it_holds_back_how_much_and_what(settings, expected):
    hands, layout = ["2C 3C 4C KH JK 7D 9S", "5S 8S"], {"table": RUN, "opened": True, "whole_stock": True}
    game = Game.from_cards("machiavelli", hands, "2D 2S 6H", jokers=2, **layout)
    assert choice("fair-hoarder", game, **settings) == expected


def test_a_fair_hoarder_opens_where_it_could_not_otherwise_go_out():
    game = Game.from_cards("rummikub", ["KC KD KH 2C 3C 4C 9S", "3C"])
    assert (choice("fair-hoarder", game), choice("hoarder", game)) == ("b13 o13 r13", "draw")


@pytest.mark.parametrize("name", ["fair-hoarder", "expert"])
def test_nobody_who_holds_back_opens_early_where_the_opening_may_go_on_to_the_table(name):
    assert choice(name, Game.from_cards("sabra", ["KC KD KH 2C 3C 4C 9S 5D 7H", "3C 4D 8S TH QD 6C"])) == "draw"


def test_random_takes_each_kind_of_action_as_often_and_varies_its_plays():
    game = Game.from_cards("zap", ["2H 3H 4H 5H JK", "3C", "4C"])
    chosen = Counter(choice("random", game, seed=seed) for seed in range(600))
    draws, zaps = chosen.pop("draw"), chosen.pop("zap")
    assert all(160 < count < 240 for count in (draws, zaps, chosen.total()))
    assert len(chosen) > 8
    assert "forfeit" not in chosen
    assert choice("random", game, seed=5) == choice("random", game, seed=5)


@pytest.mark.parametrize("name", ["greedy", "points", "hoarder"])
def test_a_bot_zaps_the_smallest_hand_when_it_cannot_play(name):
    game = Game.from_cards("zap", ["JK 2C 9D", "3C 3D", "4C"])
    assert remeld.bot(name).choose(game.view(0)) == remeld.Action("zap", target=2)


def test_a_bot_moves_only_for_the_seat_whose_turn_it_is():
    for variant in ("machiavelli", "zap"):
        with pytest.raises(remeld.InputError, match="not the turn of seat 1"):
            remeld.bot("greedy").choose(Game(variant, seed=1).view(1))


def test_an_independent_simulation_s_figures_are_matched():
    # It found 41.2 turns a deal (SD 13.6) and 85% for the hoarder, each in 2,000 deals. The bounds are 3.5 errors wide.
    greedy = remeld.simulate("machiavelli", bots=["greedy"] * 4, deals=2000, seed=1)
    assert greedy.turns / greedy.deals == pytest.approx(41.2, abs=1.5)
    hoarding = remeld.simulate("machiavelli", bots=["hoarder", *["greedy"] * 3], deals=2000, seed=1)
    assert hoarding.wins[0] / hoarding.deals == pytest.approx(0.85, abs=0.04)
