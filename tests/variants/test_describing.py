"""`remeld variants` and `remeld rules`."""

import json

import pytest

import remeld
from helpers.authoring import hook, registered, sample, written
from helpers.support import VARIANTS, run
from remeld import describe


def words(variant, **options):
    return "\n".join(line for _, lines in describe(remeld.rules(variant, **options)) for line in lines)


def test_variants_are_listed_with_a_plugins_text_as_text(tmp_path):
    path = written(tmp_path, about=r"'[bold]odd\x1b[2J', players=[2, 4]")
    lines = [line.split() for line in run("variants", "--plugin", path).stdout.splitlines()]
    assert {*VARIANTS} < {line[0] for line in lines}
    assert ["trial", "2", "or", "4", r"[bold]odd\x1b[2J"] in lines
    listed = {one["name"]: one for one in json.loads(run("variants", "--json").stdout)}
    assert (listed["manipulation"]["aliases"], listed["rummikub"]["players"]) == (["finagle"], [2, 3, 4, 5, 6])


def test_the_command_shows_the_resolved_rules():
    arguments = "rules", "finagle", "--players", 6, "-o", "ace=wrap"
    assert run(*arguments, "--json").stdout == remeld.rules("finagle", 6, ace="wrap").to_json() + "\n"
    text = " ".join(run(*arguments).stdout.split())
    assert text.startswith("manipulation, for 6 players")
    assert "3 packs and no jokers: 156 cards." in text
    assert "K-A-2 are all runs" in text
    assert "ace=wrap: Where an ace may stand in a run. (one of low, high, either, wrap)" in text


@pytest.mark.parametrize(
    ("variant", "options", "phrase"),
    [
        ("carousel", {}, 'A turn starts at "start". Do one of:\n- draw 1 card, then go to "one drawn"'),
        ("carousel", {}, "- if your hand counts 5 or less, knock"),
        ("carousel", {}, 'everyone has one more turn, which starts at "last turn"'),
        ("carousel", {}, "ace to 10 at face value, jack to king at 10; joker 25."),
        ("carousel", {}, "undercut"),
        ("carousel", {"players": 2}, "1 pack and 1 joker: 53 cards."),
        ("carousel", {"match_deals": 3, "match_target": 90}, "3 deals, or sooner, after the deal in which a total"),
        ("guadalupe", {}, "- play, then draw 1 card\n- draw 2 cards"),
        ("machiavelli", {"jokers": 1, "joker_rule": "frozen"}, "one joker at most"),
        ("manipulation", {}, "ace at 15, 2 to 9 at 5, 10 to king at 10."),
        ("manipulation", {}, "- if you have no play, draw 1 card, then choose again"),
        ("rummikub", {"opening_points": 50}, "must be worth 50 or more: 1 to 13 at face value."),
        ("sabra", {}, "The highest total wins"),
        ("rummikub", {}, "Whoever has won most deals wins the match, and the highest total breaks a tie"),
        ("shanghai", {"two_card_rule": True}, "who can lay 2 or more must"),
        ("shanghai", {}, "10 cards, 3 at a time"),
        ("tahiti", {}, "lie loose, for any play to meld or leave: 4 cards."),
        ("vatikan", {}, "three natural cards from the hand that form a run"),
        ("rummikub", {"suits": 5, "ranks": 20}, "2 sets of 1 to 20 in five colours and 2 jokers: 202 tiles."),
        ("rummikub", {"suits": 5, "ranks": 20, "ace": "wrap"}, "1-2-3, 19-20-1 and 20-1-2 are all runs"),
        ("rummikub", {"suits": 8}, "w (white), m (magenta).\n"),
        ("rummikub", {"suits": 8, "min_group": 4}, "A group is 4 to 8 tiles of one number"),
        ("rummikub", {"opening_jokers": "barred"}, "A meld with a joker counts nothing."),
        ("tahiti", {"suits": 3, "ranks": 11}, "2 packs (ace to jack of clubs, diamonds and hearts) and 4 jokers: 70"),
        (
            "tahiti",
            {"min_run": 4},
            "A run is 4 to 13 consecutive cards of one suit.\nThe ace is high or low: A-2-3-4 and J-Q",
        ),
        (
            "tahiti",
            {"repeat_suits": True, "runs": False},
            "3 or more cards of one rank, of any suits.\nRuns are not melds.",
        ),
        (
            "tahiti",
            {"jokers_per_meld": 2, "group_joker": "both"},
            "all of them to release it.\nA meld holds two jokers",
        ),
        ("vatikan", {"min_run": 5}, "five natural cards from the hand"),
        ("sabra", {}, "may go on to use the table.\nThose melds must be worth 30"),
        ("twist", {}, "2 jokers, 2 double tiles, 2 change tiles and 2 mirror tiles: 112 tiles."),
        ("twist", {}, "run that changes colour (at least 3 tiles) and mirrored meld"),
        ("twist", {}, "1 to 13 at face value; joker 30; change 30; double 30; mirror 30."),
        ("zap", {}, "A play lays 1 to 5 cards"),
        ("zap", {}, "the joker leaves the game"),
    ],
)
def test_a_built_in_is_described(variant, options, phrase):
    assert phrase in words(variant, **options)


@pytest.mark.parametrize(
    ("stem", "phrase"),
    [
        ("high_opening", "36 or more: ace at 11, 2 to 10 at face value, jack to king at 10."),
        ("high_opening", 'With no stock, the draw at "start" is skipped.'),
        ("medley", "a joker that may also be itself: every 2."),
        (
            "medley",
            "- jester: a joker under another name.\n- rose: a wild card that fills one place of any meld, as any of AD",
        ),
        ("medley", "skip (at least 3 cards).\nA skip is cards of one suit in steps of two"),
        ("royal_last", "No king may be laid"),
        ("regicide", "the lowest hands do.\nEach such play takes 5 off"),
        ("spies", "- expose (see Special rules), then draw 1 card"),
        ("spies", "The plugin scores each deal (remeld_score_deal has no docstring)."),
        ("spies", "- double=true: Cards of the secret suit count twice. (true or false)"),
    ],
)
def test_a_plugin_is_described(stem, phrase):
    assert phrase in words(sample(stem))


def test_points_by_suit_and_limits_on_cards_are_described(tmp_path):
    points = hook("card_points(card)", "return 13 if str(card) == 'QS' else int(card.suit == 'H')")
    text = words(registered(tmp_path, points, hook("limits()", "return Limits(required='2C', barred='KS')")))
    assert "in clubs and diamonds, 0 each; in hearts, 1 each; in spades, ace to jack at 0, queen at 13, king" in text
    assert "Every play must lay 2C.\nNo play may lay KS." in text
