"""The options that every variant takes, and the order in which hooks are asked."""

from typing import get_args, get_origin, get_type_hints

import pytest

import remeld
from helpers.authoring import variant
from helpers.support import finish
from remeld._variants.options import COMMON, PARTS
from remeld.plugin import Deck, MatchRule, Option, Score, hookimpl


def test_options_are_an_ordinary_mapping():
    options = remeld.rules("tahiti").options
    assert list(options) == list(COMMON)
    assert (dict(options)["suits"], dict(options)["jokers_per_meld"]) == (4, 1)


# No part has a field for the points of cards, which a hook gives.
@pytest.mark.parametrize("name", [name for name in COMMON if name not in ("joker_points", "rank_points")])
def test_the_table_agrees_with_the_parts(name):
    option = COMMON[name]
    part, field = option.field.split(".")
    hint = get_type_hints(PARTS[part])[field]
    # The core turns `auto` into one of the others.
    choices = [one for one in get_args(hint) if one != "auto"] if get_origin(hint) and option.default else []
    assert list(option.choices) == choices
    assert (getattr(PARTS[part](), field) or None) == (option.default or None)


# A plugin may keep its own option of one of these names.


@pytest.mark.parametrize(
    "name", [*(name for name in COMMON if name != "opening_points"), "table", "precision", "seed", "whole_parts"]
)
def test_a_plugin_cannot_take_a_common_name(name):
    with pytest.raises(remeld.PluginError, match=f'formerly="{name}"'):
        variant(options=lambda self: [Option(name, 70, "")])


@pytest.mark.parametrize("name", ["greedy", "club", "master"])
def test_a_plugin_cannot_take_a_built_in_bots_name(name):
    with pytest.raises(remeld.PluginError, match=f"such as 'my-{name}'"):
        variant(bots=lambda self: {name: lambda view: view.actions[0]})


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"field": "deck.lose"}, "did you mean 'deck.loose'"),
        ({"field": "match.deals"}, "unknown field"),
        ({"field": "deck.loose", "field_values": [1]}, "one of field_values for each choice"),
        ({"field": "deck.given"}, "gave a wrong Deck"),
    ],
)
def test_an_option_that_cannot_set_its_field_is_refused(fields, words):
    with pytest.raises(remeld.PluginError, match=words):
        variant(options=lambda self: [Option("mine", 2, "", **fields)])


def test_an_option_set_back_to_its_default_is_saved():
    own = variant(match=lambda self: MatchRule(winner="deals"))
    saved = remeld.Match(own, seed=1, match_winner="points").to_json()
    assert remeld.Match.from_json(saved).rules.match.winner == "points"


def test_trylast_comes_after_the_base_and_before_the_defaults():
    last = hookimpl(trylast=True)
    hooks = {
        "deck": last(lambda self: Deck(hand_size=4, jokers=1)),
        "card_points": last(lambda self: 7),
        "score_deal": last(lambda self: Score([5, 6], [])),
    }
    alone, based = remeld.rules(variant(**hooks), 2), remeld.rules(variant("vatikan", **hooks), 2)
    assert (alone.deck.hand_size, alone.points("2C"), finish(remeld.Game(alone, seed=1)).result.scores) == (
        4,
        7,
        (5, 6),
    )
    assert (based.deck.jokers, based.points("2C")) == (2, 7)


def test_a_trylast_finder_leaves_the_finding_to_its_base():
    asked = []
    base = variant(find_play=lambda self: asked.append("base"))
    remeld.Game(variant(base, find_play=hookimpl(trylast=True)(lambda self: asked.append("own"))), seed=1)
    assert set(asked) == {"base"}
