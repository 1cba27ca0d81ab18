"""Fits the weights of python/remeld/_bots/forced_play.py: `python benches/fitting.py [DEALS]`.

Wherever a hoarder among greedy players has to play, each candidate is played out on the same shuffles of the stock.
Least squares then explains how their wins differ by how their traits differ.
"""

import sys

import numpy as np

import remeld
from remeld._bots import forced_play
from remeld._bots.lookahead import Lookahead

VARIANTS = ("shanghai", "manipulation")
SEED = 1
SHUFFLES = 6


def decisions(variant, deals):
    """The lookahead, with every hand known, at each forced play of seat 0."""
    bots = [remeld.bot("hoarder"), *[remeld.bot("greedy")] * 3]
    for deal in range(deals):
        game = remeld.Game(variant, 4, seed=SEED, deal=deal)
        while not game.is_over:
            view = game.view(game.seat)
            move = bots[game.seat].choose(view)
            if game.seat == 0 and forced_play.is_forced(view, move):
                yield Lookahead(view, SEED, False, game.hands)
            game.apply(move)


def differences(ahead):
    """A row for each candidate: its traits and then its share of wins, less the means of all candidates."""
    traits = forced_play.candidates(ahead)
    if len(traits) < 2:
        return []
    wins = np.mean([list(map(ahead.worth, ahead.results(list(traits), sample))) for sample in range(SHUFFLES)], axis=0)
    rows = np.column_stack([list(traits.values()), wins])
    return rows - rows.mean(axis=0)


def main(deals="500"):
    aheads = (ahead for variant in VARIANTS for ahead in decisions(variant, int(deals)))
    rows = np.array([row for ahead in aheads for row in differences(ahead)])
    weights, *_ = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)
    print(forced_play.Features(*weights.round(4).tolist()))


if __name__ == "__main__":
    main(*sys.argv[1:])
