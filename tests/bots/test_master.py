"""The thinking bot. Its strength is measured in benches/master.py; these catch a collapse."""

import random
import re
import runpy

import pytest

import remeld
from helpers.support import ROOT, VARIANTS, finish
from remeld import Action, Game
from remeld._core import Comparison

BENCHES = ROOT / "benches"


def share(variant, bots, deals, **options):
    summary = remeld.simulate(variant, len(bots), bots=bots, deals=deals, seed=3, rotate=True, threads=1, **options)
    return summary.by_bot[bots[0]].win_share


def first_seat(variant, bot, field, deals, **options):
    return remeld.simulate(variant, bots=[bot, field, field, field], deals=deals, seed=3, **options).by_seat[0]


@pytest.mark.parametrize("goal", ["wins", "score"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_moves_legally_and_batch_play_agrees(variant, goal):
    name = f"expert:goal={goal}"
    game = finish(Game(variant, 3, seed=2), name)
    assert remeld.simulate(variant, 3, bots=name, deals=1, seed=2, threads=1).turns == game.result.turns


def test_the_expert_is_the_master_with_less_effort():
    games = [finish(Game("rummikub", 3, seed=4), name) for name in ("expert", "master:effort=10")]
    assert games[0].result == games[1].result


def test_it_outlasts_hoarders_and_beats_greedy_players():
    assert first_seat("machiavelli", "expert", "hoarder", 100).win_share.low > 0.3
    assert first_seat("machiavelli", "expert", "greedy", 300).win_share.mean > 0.8


def test_it_opens_in_rummikub_so_that_its_hoard_can_go_out():
    assert first_seat("rummikub", "expert", "greedy", 100).win_share.low > 0.4


def test_it_keeps_its_hand_within_a_cap():
    assert first_seat("machiavelli", "expert", "greedy", 200, max_play=16).win_share.low > 0.35


def test_playing_for_score_costs_wins_and_saves_points():
    wins, score = (first_seat("machiavelli", f"expert:goal={goal}", "greedy", 400) for goal in ("wins", "score"))
    assert score.win_share.high < wins.win_share.low
    assert score.score.mean < wins.score.mean


def test_thought_changes_some_moves_and_only_the_view_counts():
    game, changed = Game("shanghai", 4, seed=1), 0
    lazy, keen = remeld.bot("master", effort=1), remeld.bot("master")
    while not game.is_over:
        view = game.view(game.seat)
        move = keen.choose(view)
        assert keen.choose(view.sample(9).view(game.seat)) == move
        changed += move != lazy.choose(view)
        game.apply(move)
    assert changed > 0


def test_it_steers_for_a_late_turn_in_the_last_round():
    """The seat that starts third is due to be the first in that round, and steers to be the last but one."""
    master, hoarder, last_to_draw = remeld.bot("master", effort=20), remeld.bot("hoarder"), []
    for seed in range(10):
        game = Game("carousel", 4, seed=seed)
        while game.stock and not game.is_over:
            seat = game.seat
            game.apply((master if seat == 2 else hoarder).choose(game.view(seat)))
        last_to_draw.append(seat)
    assert last_to_draw.count(3) >= 7


def test_it_lays_its_cards_before_the_stock_ends_the_deal():
    class Sudden:
        @remeld.plugin.hookimpl
        def remeld_variant(self):
            return remeld.plugin.Variant("sudden", "The deal ends with the stock.", base="machiavelli")

        @remeld.plugin.hookimpl
        def remeld_turn(self):
            return remeld.plugin.Turn(ends_with_stock=True)

    game = Game.from_cards(remeld.register(Sudden()), ["2C 3C 4C KD", "9S QH"], stock="7D", whole_stock=True)
    assert str(remeld.bot("master", effort=1).choose(game.view(0)).play.cards) == "2C 3C 4C"


def test_with_no_stock_it_keeps_the_card_that_the_other_needs():
    game = Game.from_cards(
        "machiavelli", ["2C 3C 4C 8H KD", "9H TH QS"], table="5H 6H 7H", opened=True, whole_stock=True
    )
    assert game.play_out(["greedy", "greedy"]).winners == (0, 1)
    assert game.play_out(["master", "greedy"]).winners == (0,)


def best_share(game, seat, known):
    """The share of the win that `seat` gets if both play perfectly, by trying every move."""
    if game.is_over:
        return (seat in game.result.winners) / len(game.result.winners)
    view = game.view(game.seat)
    if (key := (game.seat, game.hands, view.passed)) not in known:
        shares = []
        for move in (*view.other_actions, *view.position.plays()):
            after = game.copy()
            after.apply(move)
            shares.append(best_share(after, seat, known))
        known[key] = (max if game.seat == seat else min)(shares)
    return known[key]


@pytest.mark.parametrize("must_play", ["never", "empty_stock"])
def test_it_plays_small_endgames_perfectly(must_play):
    chance, bot, could_err = random.Random(1), remeld.bot("master", effort=1000), 0
    for _ in range(60):
        # All the cards could be laid, so each hand holds some that the other needs.
        runs = {suit: "345"[chance.randrange(3) :] + "89T"[: chance.randrange(1, 3)] for suit in "CDH"}
        cards = [rank + suit for suit, ranks in runs.items() for rank in ranks]
        chance.shuffle(cards)
        hands = [" ".join(cards[::2]), " ".join(cards[1::2])]
        table = "6C 6D 6H / 7C 7D 7H"
        game = Game.from_cards("machiavelli", hands, table=table, opened=True, whole_stock=True, must_play=must_play)
        view, known, shares = game.view(0), {}, []
        for move in (bot.choose(view), *view.other_actions, *view.position.plays()):
            after = game.copy()
            after.apply(move)
            shares.append(best_share(after, 0, known))
        assert shares[0] == max(shares), hands
        could_err += min(shares) < max(shares)
    assert could_err >= 10


@pytest.mark.parametrize("variant", ["rummikub", "machiavelli"])
def test_one_who_withholds_does_not_get_the_better_of_it(variant):
    staller = runpy.run_path(str(BENCHES / "rivals.py"))["staller"]
    assert share(variant, ["master:effort=30", staller], 20).mean >= 0.5


def test_it_plays_for_the_variants_own_scoring():
    class UpsideDown:
        @remeld.plugin.hookimpl
        def remeld_variant(self):
            return remeld.plugin.Variant("upside-down", "The highest hand wins.", base="machiavelli")

        @remeld.plugin.hookimpl
        def remeld_score_deal(self, ending):
            return remeld.plugin.Score([0, 0], remeld.plugin.highest(ending.points))

    kinds = []
    for variant in ("machiavelli", remeld.register(UpsideDown())):
        game = Game.from_cards(variant, ["9S QH", "2C 3C 4C KD"], whole_stock=True)
        game.apply("pass")
        kinds.append(remeld.bot("master").choose(game.view(1)).kind)
    assert kinds == ["play", "pass"]


@pytest.mark.parametrize("bot", ["master:effort=1", "master"])
def test_it_beats_greedy_players_in_a_race(bot):
    assert share(remeld.register(BENCHES / "goals" / "race.py"), [bot, *["greedy"] * 3], 40).low > 0.25


def test_it_lays_its_cards_where_holding_them_back_gains_nothing():
    class Busy:
        @remeld.plugin.hookimpl
        def remeld_variant(self):
            return remeld.plugin.Variant("busy", "Whoever makes the most plays wins.", base="machiavelli")

        @remeld.plugin.hookimpl
        def remeld_on_event(self, event, changes):
            if event.kind == "played":
                changes.state[str(event.seat)] = changes.state.get(str(event.seat), 0) + 1

        @remeld.plugin.hookimpl
        def remeld_score_deal(self, ending):
            plays = [ending.state.get(str(seat), 0) for seat in range(len(ending.hands))]
            return remeld.plugin.Score([0] * len(plays), remeld.plugin.highest(plays))

    game = Game.from_cards(remeld.register(Busy()), ["2C 3C 4C KD", "9S QH"])
    assert remeld.bot("expert").choose(game.view(0)).kind == "play"


def test_it_takes_a_win_that_only_a_hook_knows_of():
    hands = ["2C 3C 4C 5C 6C 7C 2D 3D 4D 5D 6D 7D KS", "9S QH"]
    slam = remeld.register(BENCHES / "goals" / "slam.py")
    kinds = [remeld.bot("expert").choose(Game.from_cards(name, hands).view(0)).kind for name in ("machiavelli", slam)]
    assert kinds == ["draw", "play"]


def test_playouts_find_an_action_that_wins_a_turn_later():
    """Passing loses a blocked deal, and a claim does nothing for the hand."""
    claim = remeld.register(BENCHES / "goals" / "claim.py")
    for seed in range(6):
        game = Game.from_cards(claim, ["2C 7D KS", "9H"], whole_stock=True)
        assert remeld.bot("master", seed=seed).choose(game.view(0)) == Action("claim")


@pytest.mark.parametrize(("other", "least", "most"), [("hoarder", 0.9, 1), ("greedy", 0, 0.25)])
def test_it_weighs_an_opponents_habits_by_what_they_have_done(other, least, most):
    game, bots = Game("machiavelli", 2, seed=1), [remeld.bot("hoarder"), remeld.bot(other)]
    for _ in range(24):
        game.apply(bots[game.seat].choose(game.view(game.seat)))
    could_lay = Game.from_cards("machiavelli", ["2C 3C 4C KD", "9S QH 2D 5S 7H"]).view(0)
    habits = [Comparison(game.view(0), 100, 2, True, seed).next()[2][1] for seed in range(100)]
    assert least <= sum(habit.choose(could_lay).kind == "draw" for habit in habits) / 100 <= most


def test_the_scripts_that_fit_and_measure_run(capsys):
    runpy.run_path(str(BENCHES / "fitting.py"))["main"]("2")
    runpy.run_path(str(BENCHES / "master.py"))["main"]("fields", "2", "shanghai")
    assert re.match(r"\[-?\d.*\| shanghai \| \d", capsys.readouterr().out, re.DOTALL)
