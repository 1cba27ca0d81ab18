"""No save is scored by other rules than those that it holds."""

import json
import pickle

import pytest

import remeld
from helpers.support import DATA, finish
from remeld import Game, Match, RecordError
from remeld.plugin import Score, Variant, highest, hookimpl, lowest

OLD = DATA / "formats" / "0.2.0"


def unscored(game, rules):
    """The save that JavaScript or C makes of a deal whose rules came as JSON."""
    return json.dumps(game.record() | {"winners": None, "scores": None, "rules": rules})


def test_rules_that_are_those_of_their_name_open_and_are_saved_again():
    game = finish(Game("rummikub", 2, seed=1, hand_size=9))
    rules = json.loads(game.rules.to_json())
    loaded = Game.from_json(unscored(game, rules))
    for twin in (loaded, loaded.copy(), pickle.loads(pickle.dumps(loaded))):
        assert (twin.result, twin.record()["rules"]) == (game.result, rules)
    assert "rules" not in game.record()


@pytest.mark.parametrize(
    ("part", "member", "value", "cause"),
    [
        ("card_points", "KS", 50, r"card_points\.KS 50, but machiavelli has \d"),
        ("limits", "most", 30, r"limits\.most 30, but machiavelli has null"),
    ],
)
@pytest.mark.parametrize("is_over", [False, True])
def test_other_rules_under_a_built_in_name_are_refused(part, member, value, cause, is_over):
    game = Game("machiavelli", 2, seed=1)
    rules = json.loads(game.rules.to_json())
    rules[part][member] = value
    with pytest.raises(RecordError, match=cause):
        Game.from_json(unscored(finish(game) if is_over else game, rules))


def test_the_rules_that_the_last_release_printed_still_match_their_names():
    printed = (OLD / "rules.jsonl").read_text("utf-8").splitlines()
    for rules in map(json.loads, printed):
        dealt = Game(rules["variant"], rules["players"], seed=1).record() | {"options": rules["options"]}
        loaded = Game.from_json(json.dumps(dealt | {"rules": rules}))
        assert Game.from_json(loaded.to_json()).record()["rules"]["players"] == rules["players"]
    assert len(printed) == 4


def register(king=10, bonus=0, best=lowest):
    """A plugin, as its author edits it."""

    class Edited:
        @staticmethod
        @hookimpl
        def remeld_variant():
            return Variant("edited", "A plugin that changes.", base="machiavelli")

        @staticmethod
        @hookimpl
        def remeld_card_points(card):
            return king if card.rank == 13 else 1

        @staticmethod
        @hookimpl
        def remeld_score_deal(ending):
            return Score([points + bonus for points in ending.points], lowest(ending.points))

        @staticmethod
        @hookimpl
        def remeld_score_match(totals):
            return Score(totals, best(totals))

    remeld.register(Edited)


@pytest.mark.parametrize("kind", [Game, Match])
def test_a_game_in_play_is_refused_once_its_plugins_rules_have_changed(kind):
    register()
    text = kind("edited", 2, seed=1).to_json()
    register(king=50)
    with pytest.raises(RecordError, match=r"played with card_points\.KC 10, but edited has 50"):
        kind.from_json(text)
    register()
    assert kind.from_json(text).to_json() == text


@pytest.mark.parametrize(
    ("change", "cause"), [({"bonus": 1}, "has scores"), ({"best": highest}, "the match ended with")]
)
def test_a_finished_match_is_refused_once_its_plugin_scores_it_differently(change, cause):
    register()
    text = finish(Match("edited", 2, seed=1, match_deals=1)).to_json()
    register(**change)
    with pytest.raises(RecordError, match=cause):
        Match.from_json(text)
