"""Opponents for people leave the table as a hint would, in a `Game` and in a simulation alike."""

import json

import pytest

import remeld
from helpers.support import VARIANTS
from remeld import Game


def is_tidy(name, variant, seed=1):
    """For each play of a deal, whether it breaks no more melds than a hint."""
    game, bot, found = Game(variant, 3, seed=seed), remeld.bot(name), []
    while not game.is_over:
        view = game.view(game.seat)
        if play := (move := bot.choose(view)).play:
            found.append(view.position._explain(play, True).broken == view.position.hint(play).broken)
        game.apply(move)
    return found


@pytest.mark.parametrize("variant", ["rummikub", "carousel", "sabra", "zap"])
@pytest.mark.parametrize("name", ["casual", "club", "ladder:level=8", "expert", "master:effort=2", "greedy:tidy=true"])
def test_a_play_breaks_no_more_melds_than_a_hint(name, variant):
    assert set(is_tidy(name, variant)) == {True}


@pytest.mark.parametrize("name", ["greedy", "club:tidy=false"])
def test_an_untidy_bot_breaks_more(name):
    assert not all(is_tidy(name, "rummikub"))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_simulation_makes_the_same_moves_with_or_without_records(variant, tmp_path):
    names, path = ["casual", "greedy", "ladder:level=8"], tmp_path / "deals.jsonl"
    game, bots = Game(variant, 3, seed=4), [remeld.bot(name) for name in names]
    while not game.is_over:
        game.apply(bots[game.seat].choose(game.view(game.seat)))
    remeld.simulate(variant, 3, bots=names, deals=1, seed=4, records=path, threads=1)
    assert json.loads(path.read_text(encoding="utf-8")) == game.record()
    assert Game(variant, 3, seed=4).play_out(names) == game.result


def test_the_play_that_a_veto_leaves_is_tidy_too():
    class Modest:
        @remeld.plugin.hookimpl
        def remeld_variant(self):
            return remeld.plugin.Variant("modest", base="machiavelli")

        @remeld.plugin.hookimpl
        def remeld_veto(self, action):
            return "lay at most three" if action.play and len(action.play.cards) > 3 else None

    assert set(is_tidy("club", remeld.register(Modest))) == {True}
