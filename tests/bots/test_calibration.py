"""The chances that advice states are those that come about. `benches/calibration.py` measures them more closely."""

import random
from functools import cache
from itertools import count, islice
from statistics import fmean

import pytest

import remeld
from remeld import Game

TABLES = [("rummikub", 4, "club"), ("machiavelli", 2, "greedy"), ("machiavelli", 4, "greedy")]
POSITIONS, SAMPLES, SHUFFLES = 400, 6, 6


def moments(variant, players, bot):
    """A tenth of the turns of deals that `bot` plays."""
    player, chance = remeld.bot(bot), random.Random(1)
    for seed in count():
        game = Game(variant, players, seed=seed)
        while not game.is_over:
            if game.stock and chance.random() < 0.1:
                yield game.copy()
            game.apply(player.choose(game.view(game.seat)))


def happens(game, move, bot):
    """The share of wins after `move`, with the hands as they are and the stock shuffled."""
    view, stock, chance, wins = game.view(game.seat), list(game.stock), random.Random(game.move_count), []
    for _ in range(SHUFFLES):
        chance.shuffle(stock)
        again = Game.from_cards(game.rules, game.hands, stock, first=game.seat, table=view.table, opened=view.opened)
        again.apply(move)
        wins.append(game.seat in again.play_out(f"{bot}:tidy=false").winners)
    return fmean(wins)


@cache
def trials(variant, players, bot):
    """Each position's chance by another seed, the chance stated, and what happens.

    So few samples are noisy, and to sort the positions by the stated chance itself would sort them by that noise.
    """
    found = []
    for game in islice(moments(variant, players, bot), POSITIONS):
        view = game.view(game.seat)
        rough, best = (
            remeld.advise(view, samples=SAMPLES, seed=game.seed + more, assume=bot)[0] for more in (0, 10**6)
        )
        found.append((rough.win.mean, best.win.mean, happens(game, best.action, bot)))
    return found


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_the_stated_chance_is_what_happens(table):
    assert fmean(stated - happened for _, stated, happened in trials(*table)) == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize(("low", "high"), [(0, 0.2), (0.2, 0.6), (0.6, 1.1)])
def test_it_is_so_in_each_band(low, high):
    errors = [
        stated - happened for table in TABLES for rough, stated, happened in trials(*table) if low <= rough < high
    ]
    assert len(errors) > 150
    assert fmean(errors) == pytest.approx(0, abs=0.05)


@pytest.mark.parametrize("bot", ["club", "hoarder"])
def test_the_seats_chances_add_up_to_one(bot):
    """Each seat is asked in its third turn, about the move that the bot then makes."""
    player, sums = remeld.bot(bot), []
    for seed in range(60):
        game, total = Game("rummikub", 4, seed=seed), 0
        while game.move_count < 12 and not game.is_over:
            move = player.choose(view := game.view(game.seat))
            if game.move_count >= 8:
                advice = remeld.advise(view, samples=SAMPLES, seed=seed, assume=bot)
                total += same_move(advice, move).win.mean
            game.apply(move)
        sums += [total] * (game.move_count == 12)
    assert fmean(sums) == pytest.approx(1, abs=0.15)


def same_move(advice, move):
    return next(one for one in advice if (one.action.play and one.action.play.cards) == (move.play and move.play.cards))
