"""Options that became common after format 1, and the order in which hooks are asked."""

import json

import pytest

import remeld
from helpers.authoring import variant
from helpers.support import finish
from remeld._variants.options import LATER_DEFAULTS
from remeld.plugin import Deck, MatchRule, Option, Score, hookimpl


@pytest.mark.parametrize("name", LATER_DEFAULTS)
def test_a_later_option_at_its_default_changes_no_file(name):
    plain, given = remeld.Match("rummikub", seed=1), remeld.Match("rummikub", seed=1, **{name: LATER_DEFAULTS[name]})
    assert (given.to_json(), given.rules.to_json()) == (plain.to_json(), plain.rules.to_json())
    assert name not in json.loads(plain.to_json())["options"]
    assert plain.rules.options[name] == plain.rules.options.get(name, "absent") == LATER_DEFAULTS[name]


@pytest.mark.parametrize("name", LATER_DEFAULTS)
def test_a_plugins_own_option_keeps_a_name_that_became_common(name):
    own = variant(
        options=lambda self: [Option(name, 70, "Ten times the hand.")],
        deck=lambda self, options: Deck(hand_size=options[name] // 10),
    )
    game = remeld.Game(own, seed=1, **{name: 90})
    assert (game.rules.deck.hand_size, game.record()["format"], game.record()["options"][name]) == (9, 3, 90)
    assert (game.rules.melds, game.rules.match) == (remeld.rules(own).melds, remeld.rules(own).match)


def test_a_later_option_set_back_to_its_default_is_saved():
    own = variant(match=lambda self: MatchRule(winner="deals"))
    saved = remeld.Match(own, seed=1, match_winner="points").to_json()
    assert (json.loads(saved)["format"], remeld.Match.from_json(saved).rules.match.winner) == (3, "points")


def test_trylast_comes_after_the_base_and_before_the_defaults():
    last = hookimpl(trylast=True)
    hooks = {
        "deck": last(lambda self: Deck(hand_size=4)),
        "card_points": last(lambda self: 7),
        "score_deal": last(lambda self: Score([5, 6], [])),
    }
    alone, based = remeld.rules(variant(**hooks), 2), remeld.rules(variant("vatikan", **hooks), 2)
    assert (alone.deck.hand_size, alone.points("2C"), finish(remeld.Game(alone, seed=1)).result.scores) == (
        4,
        7,
        (5, 6),
    )
    assert (based.deck.hand_size, based.points("2C")) == (13, 7)


def test_a_trylast_finder_leaves_the_finding_to_its_base():
    asked = []
    base = variant(find_play=lambda self: asked.append("base"))
    remeld.Game(variant(base, find_play=hookimpl(trylast=True)(lambda self: asked.append("own"))), seed=1)
    assert set(asked) == {"base"}
