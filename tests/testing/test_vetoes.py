"""A veto is never silent: whatever cannot respect one says so, and `check_variant` counts what it costs."""

import re
import warnings
from types import SimpleNamespace

import pytest

import remeld
from helpers.terminal import invoke
from remeld import CardSet, Game
from remeld._veto_audit.report import audit_veto
from remeld.engine import Engine, EngineError
from remeld.plugin import Variant, hookimpl
from remeld.testing import check_variant


def vetoing(refuses, base="rummikub"):
    """Registers a variant that refuses the plays for which `refuses(view, play)` holds."""
    return remeld.register(
        SimpleNamespace(
            remeld_variant=hookimpl(lambda: Variant("vetoing", players=[2], base=base)),
            remeld_veto=hookimpl(lambda view, action: "no" if action.play and refuses(view, action.play) else None),
        )
    )


def audited(refuses, positions=40):
    """Without the whole deals of `check_variant`, which are slow under a veto."""
    rules = remeld.rules(vetoing(refuses))
    melds = remeld.Table("r3 r4 r5 r6 / k4 k5 j=k6 k7 / b5 o5 j=r5 / b6 o6 k6 / o4 o5 o6 o7 o8 / b4 r4 k4 o4")
    return audit_veto(rules, melds, positions, seed=0)


def short_run(view, play):
    return any(meld.is_run and len(meld) < 4 for meld in play.table)


def two_jokers(view, play):
    return any(meld.cards.count("JK") > 1 for meld in play.table)


def joker_disturbed(view, play):
    """A meld with a joker may only be added to, unless a card that the joker could be is laid from the hand."""

    def releasing(meld):
        faces = [card.stands_for for card in meld if card.is_joker]
        lacking = [card for card in play.cards if card.rank == faces[0].rank and card not in meld.cards]
        return lacking if meld.is_group else [card for card in faces if card in play.cards]

    def stands(meld):
        kept = {card if card.is_joker and meld.is_group else card.stands_for or card for card in meld}
        shown = ({*new, *(card.stands_for for card in new)} for new in play.table if meld.cards <= new.cards)
        return any(kept <= cards for cards in shown)

    return any("JK" in meld.cards and not stands(meld) and not releasing(meld) for meld in view.table)


def test_a_game_and_variants_without_a_veto_give_no_warning():
    with warnings.catch_warnings(action="error"):
        game = Game.from_cards(vetoing(short_run), ["r1 r2 r3 r4 k9", "k1"], opened=True)
        assert game.hint().exact
    assert remeld.simulate("zap", deals=2, threads=1).warnings == []


def test_the_engine_asks_a_veto():
    position = {"variant": vetoing(short_run), "hand": "r1 r2 r3", "opened": True}
    assert Engine().call("solve", position)["cards"] == Engine().call("hint", position)["cards"] == []
    with pytest.raises(EngineError) as caught:
        Engine().call("check", position | {"new_table": "r1 r2 r3"})
    assert caught.value.code == "vetoed"


def test_a_hint_in_a_game_obeys_a_veto():
    game = Game.from_cards(vetoing(short_run), ["r1 r2 r3 k9 b9 o9", "k1"], opened=True)
    hint = game.hint()
    assert (hint.play.cards, hint.exact) == (CardSet("k9 b9 o9"), True)


@pytest.mark.parametrize(
    ("refuses", "settings"),
    [
        (short_run, ("min_run=4",)),
        (two_jokers, ("jokers_per_meld=1",)),
        (lambda view, play: len(play.cards) > 4, ("max_play=4",)),
        (lambda view, play: len(play.cards) < 2, ("Limits(fewest=2)",)),
        (lambda view, play: short_run(view, play) or two_jokers(view, play), ("min_run=4", "jokers_per_meld=1")),
        (lambda view, play: all(card.suit != "H" for card in play.cards), ()),
    ],
)
def test_the_check_names_the_setting_that_says_the_same(refuses, settings):
    found = audited(refuses)
    assert (found.settings, found.differences) == (settings, 0)
    assert found.refused > 0


def test_the_check_counts_the_plays_that_an_older_joker_rule_hides():
    found = audited(joker_disturbed, 80)
    assert "joker_rule=frozen" in found.settings[0]
    assert "group_joker=either" in found.settings[0]
    assert 0 < found.missed < found.plays


def test_the_command_reports_what_a_veto_costs():
    arguments = (
        vetoing(short_run),
        "--deals",
        1,
        "-o",
        "hand_size=4",
        "-o",
        "jokers=6",
        "-o",
        "match_deals=1",
        "-o",
        "opening_points=10",
    )
    said = invoke("check-variant", *arguments).stdout
    missed, plays = (int(count.replace(",", "")) for count in re.search(r"missed (\S+) of (\S+) legal", said).groups())
    assert 0 < missed < plays
    assert "Use min_run=4 in its place" in said


def test_there_is_nothing_to_report_of_a_veto_that_refuses_no_play():
    assert check_variant("machiavelli", 2, deals=1).veto is None
    found = audited(lambda view, play: False, 10)
    assert (found.missed, found.no_play, found.smaller_play, found.refused) == (0, 0, 0, 0)
    assert found.plays > 0
