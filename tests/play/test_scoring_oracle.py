"""Whole matches under random options, against the oracle's scorer, move by move and in native batches."""

import random

import pytest

import remeld
from helpers.support import VARIANTS
from oracle.scorer import GAMES, Scorer
from remeld import Match
from remeld._bots.lineup import Lineup


def random_options(variant, chance):
    is_scored = GAMES[variant].get("method") != "none"
    size = 10 if GAMES[variant].get("ranks") else 1
    choices = {
        "joker_points": [0, 50],
        "out_bonus": [0, size],
        "unopened_penalty": [0, 10 * size],
        "tied_winners": ["each", "share"],
        "match_winner": ["points", "deals"],
        "drop_out_at": [1, 3 * size, 6 * size],
        "match_deals": [2, 5],
        "points": [{1: 15, 13: 0}, dict.fromkeys(range(1, 14), 2)],
        **({"match_target": [4 * size]} if is_scored else {}),
        **({"winner_deal_bonus": [True]} if variant == "carousel" else {}),
    }
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < 0.4}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_match_is_scored_as_the_oracle_scores_it(variant, seed):
    chance = random.Random(f"{variant} {seed}")
    options, players = random_options(variant, chance), chance.choice([3, 4])
    scorer = Scorer.of(variant, players, **options)
    by_rank = " ".join(f"{rank}={points}" for rank, points in options.pop("points", {}).items())
    # One pack runs out early, so that deals are blocked too.
    deck = {"packs": 1, "hand_size": 7} if seed % 2 else {}
    rules = remeld.rules(variant, players, rank_points=by_rank, **options, **deck)
    match, lineup = Match(rules, seed=seed), Lineup("greedy", rules)
    while not scorer.is_over:
        game = match.game
        assert (game.seat, list(game.rules.playing)) == (scorer.starter, scorer.playing)
        result = lineup.finish(game)
        plays = [seat for seat, move in game.moves if move.kind == "play"]
        hands = [[card.rank for card in hand] for hand in game.hands]
        expected = scorer.deal(result.end, game.moves[-1][0], hands, [seat in plays for seat in range(players)])
        assert (list(result.scores), list(result.winners)) == expected
        scorer.add(*expected)
        assert match.is_over == scorer.is_over
    assert (list(match.result.scores), list(match.result.winners)) == scorer.final()
    summary = remeld.simulate(rules, matches=1, seed=seed, bots="greedy", threads=1)
    assert (summary.mean_scores, summary.deals) == (list(match.result.scores), scorer.deals)
