"""Fits the weights of src/bots/master/forced.rs: `python benches/fitting.py [DEALS]`.

Wherever a hoarder among greedy players has to play, each candidate is played out on the same shuffles of the stock.
Least squares then explains how their wins differ by how their features differ.
"""

import random
import sys

import numpy as np

import remeld
from remeld._core import forced_plays

VARIANTS = ("shanghai", "manipulation")
SEED = 1
SHUFFLES = 6
BOTS = ["hoarder", "greedy", "greedy", "greedy"]


def decisions(variant, deals):
    """The game at each forced play of seat 0."""
    bots = list(map(remeld.bot, BOTS))
    for deal in range(deals):
        game = remeld.Game(variant, 4, seed=SEED, deal=deal)
        while not game.is_over:
            view = game.view(game.seat)
            if game.seat == 0 and not view.other_actions and not view.position.can_go_out():
                yield game
            game.apply(bots[game.seat].choose(view))


def wins(game, play, shuffle):
    """Whether `play` wins with the true hands, and the stock in another order."""
    stock, view = random.Random(shuffle).sample(game.stock, len(game.stock)), game.view(0)
    twin = remeld.Game.from_cards(game.rules, game.hands, stock, table=view.table, opened=True)
    twin.apply(play)
    return 0 in (twin.result or twin.play_out(BOTS)).winners


def differences(game):
    """A row for each candidate: its features and then its share of wins, less the means of all candidates."""
    candidates = forced_plays(game.view(0))
    if len(candidates) < 2:
        return []
    shares = [np.mean([wins(game, play, shuffle) for shuffle in range(SHUFFLES)]) for play, _ in candidates]
    rows = np.column_stack([[features for _, features in candidates], shares])
    return rows - rows.mean(axis=0)


def main(deals="500"):
    games = (game for variant in VARIANTS for game in decisions(variant, int(deals)))
    rows = np.array([row for game in games for row in differences(game)])
    weights, *_ = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)
    print(weights.round(4).tolist())


if __name__ == "__main__":
    main(*sys.argv[1:])
