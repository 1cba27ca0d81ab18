import json
import re

import pytest
from jsonschema import Draft202012Validator, ValidationError

import remeld
from helpers.staging import move, refused
from helpers.support import ROOT, VARIANTS
from remeld import Action, Card, CardSet, Draft, Game, InputError, Match, Meld
from remeld.json import SCHEMAS, dumps, read_action, schema, to_data
from remeld.plugin import Variant, hookimpl

VALIDATORS = {name: Draft202012Validator(schema(name)) for name in SCHEMAS}


def valid(name, value, **keywords):
    data = to_data(value, **keywords)
    VALIDATORS[name].validate(data)
    assert json.loads(dumps(value, **keywords)) == data
    return data


@pytest.mark.parametrize("change", [{"hand": ["1X"]}, {"table": ["7H"]}, {"table": ["7H 8H JK"]}, {"seat": 8}])
def test_the_schema_refuses_a_wrong_view(change):
    with pytest.raises(ValidationError):
        VALIDATORS["view"].validate(to_data(Game("zap", seed=1).view(0)) | change)


@pytest.mark.parametrize("variant", VARIANTS)
def test_everything_in_a_real_match_is_valid_and_actions_come_back(variant):
    match, bot = Match(variant, 3, seed=2, match_deals=1), remeld.bot("random")
    tiles = match.rules.tiles
    while not match.is_over:
        view = match.view(match.seat)
        action = bot.choose(view)
        data = valid("action", action, tiles=tiles)
        VALIDATORS["move"].validate(data)
        assert read_action(data, match) == action
        if view.moves % 5 == 0:
            assert CardSet(valid("view", view, tiles=tiles)["hand"]) == view.hand
            draft = Draft(match)
            draft.move(view.hand, "hand")
            valid("draft", draft, tiles=tiles)
        match.apply(action)
    for seat in (0, None):
        for event in match.game.events(seat):
            valid("event", event, tiles=tiles)
    assert valid("view", match.view(1))["is_over"] is True
    assert valid("match-result", match.result)["deals"] == [valid("result", match.game.result)]


def test_a_view_and_events_hold_only_what_the_seat_may_know():
    game = move(Game.from_cards("tahiti", ["8H 9H JK KC", "2C 2D"], stock="5S", loose="AD"), "8H 9H JK=TH", "draw")
    assert to_data(game.view(0)) == {
        "format": 3,
        "variant": "tahiti",
        "players": 2,
        "seat": 0,
        "to_move": 0,
        "phase": "turn",
        "hand": ["KC"],
        "table": ["8H 9H JK=TH"],
        "loose": ["AD"],
        "retired": [],
        "stock_size": 100,
        "hand_sizes": [1, 3],
        "opened": [True, False],
        "passed": [False, False],
        "missed_turns": [0, 0],
        "last_round": False,
        "moves": 2,
        "turns": 3,
        "is_over": False,
        "may_forfeit": True,
        "state": {},
    }
    drew = {"kind": "drew", "move": 2, "seat": 1, "count": 1, "to": None, "detail": None}
    assert to_data(game.events(0, since=2)) == [drew | {"cards": None}]
    assert to_data(game.events(1, since=2), tiles=True) == [drew | {"cards": ["k5"]}]


def test_a_plugins_state_may_hold_cards():
    class Marked:
        @hookimpl
        def remeld_variant(self):
            return Variant("marked", base="machiavelli")

        @hookimpl
        def remeld_start(self, changes):
            changes.state.update({"wild": Card("7H"), 2: [CardSet("2C 3C"), Meld("4H 5H 6H")]})
            changes.secrets(1)["goal"] = "runs"

    game = Game(remeld.register(Marked), 2, seed=1)
    public = {"wild": "7H", "2": [["2C", "3C"], "4H 5H 6H"]}
    assert [valid("view", game.view(seat))["state"] for seat in (0, 1)] == [public, public | {"goal": "runs"}]


def test_refusals_are_written_as_cards_or_as_tiles():
    with pytest.raises(remeld.IllegalMove) as gap:
        Meld("7H 8H TH")
    words = "is not a meld: a run has no gaps"
    expected = {"code": "invalid_meld", "message": f"r7 r8 r10 {words}", "cards": ["r7", "r8", "r10"], "choices": []}
    assert valid("refusal", gap.value, tiles=True) == expected
    assert valid("refusal", gap.value)["message"] == f"7H 8H TH {words}"
    with pytest.raises(remeld.AmbiguousJoker) as ambiguous:
        Meld("7C 7D JK")
    data = valid("refusal", ambiguous.value, tiles=True)
    assert (data["code"], data["cards"]) == ("ambiguous_joker", ["j"])
    assert sorted(data["choices"]) == ["b7 o7 j=k7", "b7 o7 j=r7"]


def test_a_play_is_read_from_its_cards_or_its_table():
    hands = ["AS 2S 3S AH 2H 3H AC 2C 3C KD", "4S 4H 4C 9D KC"]
    game = move(Game.from_cards("machiavelli", hands), "AS 2S 3S / AH 2H 3H / AC 2C 3C")
    by_cards = read_action({"cards": "4s 4♥ C4"}, game).play
    assert all(any(old.cards <= new.cards for new in by_cards.table) for old in game.view(1).table)
    by_table = read_action({"table": [["AS", "2S", "3S", "4S"], "AH 2H 3H", "AC 2C 3C"]}, game).play
    assert (by_cards.cards, by_table.cards) == (CardSet("4S 4H 4C"), CardSet("4S"))
    assert read_action("draw", game) == read_action({"action": "draw"}, game) == Action("draw")


def test_cards_are_arranged_another_way_if_a_veto_refuses_the_tidiest():
    class Threes:
        @hookimpl
        def remeld_variant(self):
            return Variant("threes")

        @hookimpl
        def remeld_veto(self, action):
            return "melds of three only" if action.play and any(len(meld) > 3 for meld in action.play.table) else None

    game = move(Game.from_cards(remeld.register(Threes), ["2C 3C 4C KD", "5C 6C 7C KS"]), "2C 3C 4C")
    assert str(read_action({"cards": "5C 6C 7C"}, game).play.table) == "2C 3C 4C / 5C 6C 7C"
    with refused("vetoed", "5C"):
        read_action({"cards": "5C"}, game)


def test_cards_say_which_copy_a_table_uses():
    game = Game.from_cards("tahiti", ["9C 9D 9S KC", "2C"], loose="9S")
    play = read_action({"cards": "9C 9D", "table": "9C 9D 9S"}, game).play
    assert (play.cards, play.loose) == (CardSet("9C 9D"), CardSet())
    with pytest.raises(InputError):
        read_action({"cards": "9C", "table": "9C 9D 9S"}, game)


@pytest.mark.parametrize(
    ("variant", "given", "code"),
    [
        ("machiavelli", {"cards": "2C 3C KD"}, "not_in_hand"),
        ("machiavelli", {"cards": "2C 3C"}, "no_arrangement"),
        ("machiavelli", {"cards": []}, "nothing_laid"),
        ("rummikub", {"cards": "2C 3C 4C"}, "opening_points"),
        ("zap", {"cards": "2C 3C 4C 5C 6C 7C"}, "too_many_cards"),
        ("carousel", {"cards": "2C 3C"}, "not_allowed"),
        ("zap", {"action": "zap", "arguments": {"target": 1}}, "not_allowed"),
        ("machiavelli", "knock", "not_allowed"),
    ],
)
def test_a_refused_move_gives_the_real_reason(variant, given, code):
    with refused(code):
        read_action(given, Game.from_cards(variant, ["2C 3C 4C 5C 6C 7C KH", "9D"]))


@pytest.mark.parametrize(
    "given",
    [
        None,
        7,
        [],
        {},
        "play",
        "\ud800",
        {"card": "2C"},
        {"cards": 7},
        {"cards": "2C 3C 4C", "loose": ""},
        {"cards": "2C 3C 4C", "arguments": {"a": 1}},
        {"action": "draw", "cards": "2C"},
        {"action": "zap", "arguments": {"target": 1.5}},
        {"action": "zap", "arguments": {"target": 10**30}},
    ],
)
def test_what_is_no_move_is_refused(given):
    with pytest.raises(InputError):
        read_action(given, Game.from_cards("zap", ["2C 3C 4C JK", "9D"]))


def test_other_bad_arguments_are_named():
    with pytest.raises(InputError, match="did you mean 'view'"):
        schema("veiw")
    with pytest.raises(InputError, match="Game of zap"):
        to_data(Game("zap"))
    with pytest.raises(InputError, match="a Game or a Match"):
        read_action("draw", None)


def test_the_guide_lists_every_refusal_code():
    rust = (ROOT / "src" / "cards" / "refusal.rs").read_text(encoding="utf-8")
    codes = set(re.findall(r'Breach::\w+[^=\n]*=> "([a-z_]+)",', rust))
    for path in (ROOT / "python" / "remeld").rglob("*.py"):
        codes.update(
            re.findall(r'(?:(?:IllegalMove|refused)\([^\n]*, |Refusal\()"([a-z_]+)"', path.read_text(encoding="utf-8"))
        )
    section = (
        (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8").split("## Refusal codes")[1].split("\n## ")[0]
    )
    assert set(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == codes


def test_the_choices_of_a_joker_in_a_run_that_wraps_are_written():
    refusal = remeld.AmbiguousJoker("choose", ["KH AH JK=2H", "JK=QH KH AH"])
    assert to_data(refusal, tiles=True)["choices"] == ["r13 r1 j=r2", "j=r12 r13 r1"]
