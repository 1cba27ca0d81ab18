"""Positions that take a search minutes, or hundreds of levels: no caller may hang on one, or overflow its stack."""

import json
import pickle
import subprocess
import sys
import threading
from functools import partial

import pytest
from test_search_budget import interrupted

import remeld
from helpers.sheets import variant_of
from helpers.support import ROOT
from helpers.terminal import invoke
from remeld._core import Cancellation, CoreChoice, Encoding, sensible_moves
from remeld.plugin import MeldKind, Melds, Place, Wild


def positions(name):
    return [json.loads(line) for line in (ROOT / f"tests/data/positions/{name}.jsonl").read_text("utf-8").splitlines()]


CARDS = [remeld.Card(rank + suit) for suit in "CDHS" for rank in "A23456789TJQK"]


def any_two(first):
    others = [card for card in CARDS if card != first and first != "both"]
    return [Place(card, then="both" if first else card) for card in others]


def in_pairs(base):
    """The only melds are any two different cards."""
    return variant_of(base, melds=Melds(runs=False, groups=False), meld_kinds=[MeldKind("pair", any_two, fewest=2)])


def hard_game(base="machiavelli"):
    """Seat 0 has no play, since the cards are odd in number. Neither the search nor the LP can see that."""
    table = [CARDS[first : first + 2] for first in range(0, 48, 2)]
    return remeld.Game.from_cards(in_pairs(base), [[card] for card in CARDS[48:51]], table=table, opened=True)


# The integer program does not know Twist. These are the search's own answers.
MOST_IN_TWIST = {"slow-17": 50, "slow-18": 53, "slow-19": 50, "slow-20": 46, "slow-21": 27}


@pytest.mark.parametrize("line", positions("slow"), ids=lambda line: line["id"])
def test_a_slow_position_is_answered_in_few_steps(line):
    variants = [line["variant"]]
    if line["variant"] != "twist":
        # Only the general search takes a deck with a wild tile.
        variants.append(variant_of(line["variant"], wilds=[Wild("idle", copies=1)]))
    for variant in variants:
        rules = remeld.rules(variant, line["players"], **line["options"])
        position = remeld.Position(rules, line["table"], line["hand"], opened=line["opened"])
        play = position.best_play(budget=500_000)
        assert (len(play.cards) if play else 0) == line.get("most_cards", MOST_IN_TWIST.get(line["id"]))
        assert play is None or position.check(play) == play


@pytest.mark.parametrize("line", positions("wide"), ids=lambda line: line["id"])
def test_a_position_with_very_many_melds_is_answered(line):
    rules = remeld.rules(line["variant"], line["players"], **line["options"])
    position = remeld.Position(rules, line["table"], line["hand"])
    play = position.best_play(budget=3_000_000)
    assert (len(play.cards) if play else 0) == line["most_cards"]
    assert play is None or position.check(play) == play


def test_long_runs_in_four_packs_can_be_simulated():
    assert remeld.simulate("machiavelli", min_run=5, packs=4, deals=3, seed=0, threads=1).deals == 3


def test_a_hard_position_lists_its_other_actions_and_lets_the_player_draw():
    game = hard_game()
    with pytest.raises(remeld.SearchLimit):
        game.view(0).position.can_play(budget=250_000)
    assert game.actions == game.view(0).other_actions == (remeld.Action("draw"),)
    assert game.default_action == remeld.Action("draw")
    game.apply("draw")
    assert game.seat == 1


@pytest.mark.parametrize("variant", ["rummikub", "carousel", "shanghai", "zap"])
def test_the_other_actions_are_all_but_the_play(variant):
    game, bot = remeld.Game(variant, seed=1), remeld.bot("greedy")
    while not game.is_over:
        view = game.view(game.seat)
        assert view.other_actions == tuple(action for action in view.actions if action.kind != "play")
        game.apply(bot.choose(view))


CALLERS = {
    "greedy": lambda game: partial(remeld.bot("greedy").choose, game.view(0)),
    "club": lambda game: partial(remeld.bot("club").choose, game.view(0)),
    "random": lambda game: partial(remeld.bot("random").choose, game.view(0)),
    "expert": lambda game: partial(remeld.bot("expert").choose, game.view(0)),
    "actions": lambda game: partial(getattr, game.view(0), "actions"),
    "hint": lambda game: game.hint,
    "play_out": lambda game: partial(game.play_out, "greedy"),
    "playouts": lambda game: partial(sensible_moves, game.view(0), False),
    "advice": lambda game: partial(remeld.advise, game.view(0)),
    "mask": lambda game: partial(CoreChoice, Encoding(game.rules), game.view(0)),
    "best_plays": lambda game: partial(remeld.best_plays, [game.view(0).position] * 3, threads=2),
}


@pytest.mark.parametrize("caller", CALLERS)
def test_every_caller_releases_the_gil_and_stops_on_ctrl_c(caller):
    interrupted(CALLERS[caller](hard_game()))


def test_a_draw_that_needs_a_search_can_be_interrupted_and_changes_nothing():
    game = hard_game("manipulation")
    interrupted(partial(game.apply, "draw"))
    assert not game.moves


def test_a_search_on_another_thread_can_be_cancelled():
    cancellation, raised = Cancellation(), []

    def choose():
        with pytest.raises(KeyboardInterrupt) as caught:
            cancellation.run(remeld.bot("greedy").choose, hard_game().view(0))
        raised.append(caught.type)

    thread = threading.Thread(target=choose)
    thread.start()
    cancellation.cancel()
    thread.join()
    assert raised == [KeyboardInterrupt]


ON_A_SMALL_STACK = """
import pickle, sys, threading, remeld
from contextlib import suppress

def ask(question):
    rules = remeld.rules(question["variant"], **question["options"])
    position = remeld.Position(rules, question["table"], question["hand"], opened=question["opened"])
    for search in (position.solve, position.playable_cards):
        with suppress(remeld.SearchLimit):
            search(budget=3000)
    with suppress(remeld.SearchLimit):
        remeld.count_arrangements(rules, position.table.cards, budget=3000)
    print("answered")

threading.stack_size(256 * 1024)
for question in pickle.load(sys.stdin.buffer):
    thread = threading.Thread(target=ask, args=[question])
    thread.start()
    thread.join()
"""


def test_the_largest_positions_fit_a_small_stack():
    questions = positions("largest")
    done = subprocess.run([sys.executable, "-c", ON_A_SMALL_STACK], input=pickle.dumps(questions), capture_output=True)
    assert (done.returncode, done.stderr, done.stdout.count(b"answered")) == (0, b"", len(questions))


@pytest.fixture
def _bots_run_out(monkeypatch):
    """Every built-in bot's search ends with a play in hand, as a real one does only after a minute."""

    def choose(self, view):
        raise remeld.SearchLimit("out of steps", view.position.best_play())

    monkeypatch.setattr("remeld._bots.built_in.BuiltInBot.choose", choose)


@pytest.mark.usefixtures("_bots_run_out")
def test_a_simulation_refuses_and_names_the_move():
    def own(view):
        return remeld.bot("greedy").choose(view)

    with pytest.raises(remeld.SearchLimit, match=r"deal 0: at move 1 the bot own in seat 0 cannot be sure"):
        remeld.simulate("machiavelli", bots=[own] * 4, deals=1, threads=1, seed=0)


@pytest.mark.usefixtures("_bots_run_out")
def test_a_game_in_the_terminal_says_so_and_goes_on(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    output = invoke("play", "rummikub", "--seed", 1, typed="draw\ndraw\nquit\n").output
    assert output.count("The position is too hard for") >= 2


@pytest.mark.parametrize("line", positions("openings"), ids=lambda line: line["id"])
def test_an_opening_that_is_barely_in_or_out_of_reach_is_settled_in_few_steps(line):
    rules = remeld.rules(line["variant"], line["players"], **line["options"])
    position = remeld.Position(rules, line["table"], line["hand"], opened=False)
    play = position.best_play(budget=50_000)
    assert (len(play.cards) if play else 0) == line["most_cards"]
    assert play is None or position.check(play) == play
