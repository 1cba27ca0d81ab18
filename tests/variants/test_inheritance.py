"""A part keeps what it does not state."""

import dataclasses
import json
import pickle

import pytest

import remeld
from helpers.authoring import variant
from helpers.support import VARIANTS, finish
from remeld.plugin import (
    NO_OPENING,
    Deck,
    Limits,
    MatchRule,
    Melds,
    Opening,
    Option,
    Phase,
    Scoring,
    Turn,
    draw,
    hookimpl,
    pass_,
    play,
)

PARTS = {"deck": Deck, "melds": Melds, "limits": Limits, "turn": Turn, "match": MatchRule}


def stating(base, **parts):
    return variant(base, **{name: giving(part) for name, part in parts.items()})


def giving(part):
    return lambda self: part


def wrapping(change):
    def wrapper(self):
        return change((yield))

    return hookimpl(wrapper=True)(wrapper)


@pytest.mark.parametrize("base", VARIANTS)
def test_parts_that_state_nothing_change_nothing(base):
    own = stating(base, **{name: kind() for name, kind in PARTS.items()})
    for players in remeld.rules(base)._about.players:
        ours, theirs = remeld.rules(own, players), remeld.rules(base, players)
        assert json.loads(ours.to_json()) | {"variant": base} == json.loads(theirs.to_json())
        assert ours.match == theirs.match


@pytest.mark.parametrize(
    ("base", "name", "stated"),
    [
        ("rummikub", "match", {"deals": 3}),
        ("rummikub", "deck", {"hand_size": 10}),
        ("rummikub", "deck", {"jokers": 0}),
        ("rummikub", "melds", {"ace": "either"}),
        ("rummikub", "match", {"winner": "points"}),
        ("carousel", "scoring", {"out_bonus": 0}),
        ("rummikub", "opening", {"uses_table": True}),
        ("sabra", "melds", {"min_run": 4}),
        ("sabra", "opening", {"points": 50}),
        ("sabra", "opening", {"opening_then_table": False}),
        ("zap", "limits", {"fewest": 2}),
        ("zap", "limits", {"most": None}),
        ("machiavelli", "turn", {"ends_with_stock": True}),
    ],
)
def test_only_the_stated_fields_change_even_to_their_defaults(base, name, stated):
    kind = (PARTS | {"opening": Opening, "scoring": Scoring})[name]
    for part in (kind(**stated), kind().replace(**stated), pickle.loads(pickle.dumps(kind(**stated)))):
        own = stating(base, **{name: part})
        assert getattr(remeld.rules(own), name) == dataclasses.replace(getattr(remeld.rules(base), name), **stated)


def test_fields_given_by_position_are_stated():
    rules = remeld.rules(stating("tahiti", deck=Deck(2, 0)))
    assert (rules.deck.jokers, rules.deck.hand_size) == (0, 5)


def test_the_best_total_wins_a_shortened_match():
    result = finish(remeld.Match(stating("sabra", match=MatchRule(deals=2)), 3, seed=1)).result
    assert [result.scores[seat] for seat in result.winners] == [max(result.scores)]


def test_the_base_is_asked_for_the_same_players_and_deal():
    growing = variant("rummikub", deck=lambda self, deal: Deck(hand_size=5 + deal))
    own = stating(growing, deck=Deck(loose=2))
    decks = [remeld.rules(own, players).for_deal(deal).deck for players, deal in ((2, 0), (6, 3))]
    assert [(deck.packs, deck.jokers, deck.hand_size, deck.loose) for deck in decks] == [(2, 2, 5, 2), (3, 4, 8, 2)]


@pytest.mark.parametrize(
    ("base", "hook", "ends"),
    [
        ("carousel", giving(MatchRule(deals=3)), (3, None)),
        ("carousel", wrapping(lambda match: match.replace(deals=3)), (3, None)),
        ("carousel", giving(MatchRule(deals=3).replace(target=50)), (3, 50)),
        ("carousel", wrapping(lambda match: match.replace(deals=3, target=match.target)), (3, 150)),
        ("carousel", giving(MatchRule(winner="deals")), (None, 150)),
        ("carousel", giving(MatchRule(target=None)), (4, None)),
        ("vatikan", giving(MatchRule(target=50)), (None, 50)),
        ("rummikub", giving(MatchRule(target=50)), (None, 50)),
    ],
)
def test_a_new_end_of_a_match_clears_the_old(base, hook, ends):
    match = remeld.rules(variant(base, match=hook, scoring=giving(Scoring("collect"))), 4).match
    assert (match.deals, match.target) == ends


@pytest.mark.parametrize("base", ["machiavelli", "robbers"])
def test_a_base_with_no_opening_passes_nothing_on(base):
    assert remeld.rules(stating(base, opening=Opening(20))).opening == Opening(20)
    wrapped = variant(base, opening=wrapping(lambda opening: Opening(25) if opening is None else opening))
    assert remeld.rules(wrapped).opening == Opening(25)


@pytest.mark.parametrize("base", ["sabra", "vatikan"])
@pytest.mark.parametrize("hook", [giving(NO_OPENING), wrapping(lambda opening: None)])
def test_an_opening_can_be_removed(base, hook):
    removed = variant(base, opening=hook)
    assert remeld.rules(removed).opening is None
    assert remeld.rules(stating(removed, opening=Opening(10))).opening == Opening(10)


@pytest.mark.parametrize(
    ("base", "rule", "most"), [("tahiti", "free", None), ("rummikub", "frozen", 1), ("sabra", "frozen", None)]
)
def test_the_limit_on_jokers_follows_the_rule_unless_it_was_stated(base, rule, most):
    for hook in (giving(Melds(joker_rule=rule)), wrapping(lambda melds: melds.replace(joker_rule=rule))):
        assert remeld.rules(variant(base, melds=hook)).melds.jokers_per_meld == most
    assert remeld.rules(remeld.rules(base), joker_rule=rule).melds.jokers_per_meld == most


def test_the_number_of_deals_is_worked_out_again():
    assert remeld.rules(variant("rummikub", match_over=lambda self: False)).match.deals is None


def test_a_wrapper_sees_the_values_in_force_and_a_later_plugin_overrides_it():
    larger = variant("sabra", deck=wrapping(lambda deck: deck.replace(hand_size=deck.hand_size + deck.jokers)))
    assert remeld.rules(stating(larger, deck=Deck(jokers=4))).deck.hand_size == 16
    assert remeld.rules(stating(larger, deck=Deck(hand_size=10))).deck.hand_size == 10
    fresh = remeld.rules(variant("sabra", melds=wrapping(lambda melds: Melds(min_run=4)))).melds
    assert (fresh.min_run, fresh.joker_rule, fresh.ace) == (4, "frozen", "low")


def test_last_turns_are_kept_only_where_their_phase_is():
    plain, last = Phase("turn", [play(), draw()]), Phase("last turn", [play(), pass_()])
    turns = [Turn([plain]), Turn([plain, last]), Turn([plain], ends_with_stock=True)]
    assert [remeld.rules(stating("carousel", turn=turn)).turn.last_round for turn in turns] == [None, "last turn", None]


def test_an_option_sets_its_field_for_the_variants_that_build_on_it():
    counted = stating("sabra", opening=Opening(opening_jokers="zero"))
    assert remeld.rules(counted, opening_points=40).opening.points == 40
    dearer = variant("rummikub", options=lambda self: [Option("opening_points", 50, "")])
    assert remeld.rules(dearer).opening.points == 50


def test_a_changed_option_wins_over_a_stated_field_unless_a_hook_uses_it():
    hooks = giving(Opening(50)), giving(NO_OPENING), lambda self, options: Opening(2 * options["opening_points"])
    openings = [remeld.rules(variant("sabra", opening=hook), opening_points=40).opening for hook in hooks]
    assert [(one.points, one.uses_table) for one in openings] == [(40, False), (40, False), (80, False)]


def as_format_2(match, **options):
    """The save of a match that has not begun, as format 2 had it."""
    saved = json.loads(match.to_json())
    written = ("packs", "jokers", "hand_size", "joker_rule", "ace", "max_play", "match_deals", "match_target")
    head = {"format": 2, "options": {name: saved["options"][name] for name in written} | options}
    deal = {key: value for key, value in saved["deals"][0].items() if key != "rules"}
    return json.dumps(saved | head | {"deals": [deal | head]})


def test_an_old_save_keeps_whole_parts_in_its_later_deals():
    own = variant("zap", limits=lambda self, deal: Limits(fewest=2) if deal else None)
    old = remeld.Match.from_json(as_format_2(remeld.Match(own, 2, seed=1)))
    for match in (old, remeld.Match.from_json(old.to_json())):
        assert [match.rules.for_deal(deal).limits.most for deal in (0, 1)] == [5, None]
    assert remeld.rules(own).for_deal(1).limits.most == 5


def test_an_old_save_has_todays_rules_where_inheriting_changes_nothing():
    own = stating("machiavelli", deck=Deck(jokers=2))
    assert remeld.Match.from_json(as_format_2(remeld.Match(own, 2, seed=1))).rules == remeld.rules(own, 2)


def test_an_option_that_an_old_save_lacks_has_the_value_that_it_had_then():
    saved = as_format_2(remeld.Match(variant(), 2, seed=1))
    variant(match=giving(MatchRule(winner="deals")), melds=giving(Melds(min_run=4)))
    rules = remeld.Match.from_json(saved).rules
    assert (rules.match.winner, rules.melds.min_run) == ("points", 3)


def test_a_renamed_option_opens_its_old_saves():
    with pytest.raises(remeld.PluginError, match=r'Option\("my_suits", ..., formerly="suits"\)'):
        variant(options=lambda self: [Option("suits", 7, "")])
    own = variant(
        options=lambda self: [Option("my_suits", 7, "", formerly="suits")],
        deck=lambda self, options: Deck(loose=options["my_suits"], suits=5),
    )
    old = remeld.Match.from_json(as_format_2(remeld.Match(own, 2, seed=1, my_suits=3), suits=3))
    assert remeld.Match.from_json(old.to_json()).rules == remeld.rules(own, 2, my_suits=3)
