"""Words for players are the same in every language, and have nothing in them that is for programmers."""

import json
import re

import pytest

import remeld
from helpers.authoring import sample
from helpers.c import CClient
from helpers.engine import Client
from helpers.support import VARIANTS
from remeld.json import to_data

ELIGIBLE = sorted(set(VARIANTS) - {"zap"})
FOR_PROGRAMMERS = re.compile(r"[a-z]_[a-z]|(?<!\w)--?[a-z]|plugin|hook|docstring|Python|None\b(?! is)|\w\(", re.ASCII)


def prose(handbook):
    return [text for heading, paragraphs in handbook["sections"] for text in (heading, *paragraphs)]


@pytest.mark.parametrize("name", ELIGIBLE)
def test_the_handbook_is_the_same_without_python(name):
    python, in_c = Client(), CClient()
    for more in ({}, {"players": 3, "options": {"hand_size": 9, "out_bonus": 5, "suits": 5}}, {"tiles": True}):
        handbook = in_c("describe", variant=name, **more)
        assert handbook == python("describe", variant=name, **more)
        assert not [text for text in prose(handbook) if FOR_PROGRAMMERS.search(text)]
    assert "card" not in " ".join(prose(handbook)[2:]).replace("Cards", "")


def test_the_handbook_has_what_a_page_draws():
    call = CClient()
    game = call("create", variant="rummikub", players=2, options={"hand_size": 9})["game"]
    handbook = call("describe_game", game=game)
    assert handbook == remeld.handbook(remeld.rules("rummikub", 2, hand_size=9))
    assert handbook["sections"][1] == ["Differences from rummikub", ["- Cards: Each player is dealt 9 tiles."]]
    assert handbook["faces"]["r7"] == {
        "name": "red 7",
        "label": "7",
        "sign": "♥",
        "ink": "#c8102e",
        "rank": 7,
        "suit": 2,
    }
    assert (handbook["title"], sum(handbook["copies"].values())) == ("Rummikub", 106)
    assert handbook["opening"] == "Your first play must be worth 30 and be new melds from your hand alone."
    assert handbook["match_end"] == "The match ends after 2 deals."
    assert call("describe", variant="tahiti")["faces"]["QS"]["name"] == "queen of spades"


@pytest.mark.parametrize("stem", ["spies", "royal_last", "regicide", "medley"])
def test_a_plugins_handbook_names_no_hook(stem):
    assert not [text for text in prose(remeld.handbook(remeld.rules(sample(stem)))) if "remeld_" in text]


def test_options_are_listed_in_players_words():
    listed = {one["name"]: one for one in CClient()("variants")}
    for variant in listed.values():
        for option in variant["options"]:
            assert len(option["choice_labels"]) == len(option["choices"])
            words = " ".join([variant["summary"], option["label"], option["help"], *option["choice_labels"]])
            assert not FOR_PROGRAMMERS.search(words)
            assert not (variant["tiles"] and re.search("card|suit|rank|ace\\b(?<!place)", words, re.IGNORECASE))
        assert 4 <= sum(not option["rare"] for option in variant["options"]) <= 8
    [hand_size] = [one for one in listed["rummikub"]["options"] if one["name"] == "hand_size"]
    assert (hand_size["label"], hand_size["rare"]) == ("Tiles dealt", False)


@pytest.mark.parametrize("name", ["carousel", "rummikub"])
def test_a_deal_is_told_alike(name):
    python, in_c = Client(), CClient()
    for call in (python, in_c):
        status = call("create", variant=name, players=2, seed=3)
        while not status["is_over"]:
            status = call("bot_move", game=1, tidy=False)["status"]
    for more in ({"seat": 0}, {"seat": None, "names": ["Ann", "{cards}"]}, {"seat": 1, "since": 5}):
        assert in_c("narrate", game=1, **more) == python("narrate", game=1, **more)
    lines = in_c("narrate", game=1, seat=0)
    mine = next(line for line in lines if line["text"].startswith("You drew"))
    assert mine["text"] == f"You drew {' '.join(mine['parts'][1])}"
    theirs = [line["text"] for line in lines if line["text"].startswith("Player 1 drew")]
    noun = "tile" if name == "rummikub" else "card"
    assert theirs and all(re.fullmatch(rf"Player 1 drew \d {noun}s?", text) for text in theirs)  # noqa: PT018
    assert in_c.error("narrate", game=1, seat=0, names=["A"]) == python.error("narrate", game=1, seat=0, names=["A"])


@pytest.mark.parametrize("asked", [{"hand": "r10 b10 h10"}, {"hand": "j j j"}, {"hand": "r1", "table": "r2 r3 k9"}])
def test_advice_for_a_programmer_is_kept_out_of_the_message(asked):
    error = CClient().error("solve", variant="rummikub", **asked)
    assert error == Client().error("solve", variant="rummikub", **asked)
    assert error["data"]["advice"]
    assert not FOR_PROGRAMMERS.search(error["message"])
    assert "heap" not in error["message"]


def test_a_refusal_of_cards_has_the_words_of_tiles_when_it_is_shown_in_them():
    game = remeld.Game.from_cards("machiavelli", ["3H 3H 3S", "2C"])
    draft = remeld.Draft(game)
    draft.move("3H 3H 3S", "hand")
    with pytest.raises(remeld.IllegalMove) as refusal:
        remeld.Meld("3H 3H 3S", game.rules)
    for value in (refusal.value, draft.problems[0]):
        assert to_data(value, tiles=True)["message"] == "r3 r3 k3 is not a meld: a group has each colour only once"
    veto = remeld.IllegalMove("discard a card before the 7H", "vetoed")
    assert json.dumps(to_data(veto, tiles=True)["message"]) == '"discard a card before the r7"'
