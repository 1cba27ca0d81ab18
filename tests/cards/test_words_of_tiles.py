"""A game of tiles speaks of tiles, and a deck that no pack of cards can hold is never written as cards."""

import json
import pickle
import re

import pytest

import remeld
from helpers.engine import Client
from remeld import Draft, Game, IllegalMove, Play, Position
from remeld.json import dumps, to_data

CARD = re.compile(r"\b(?:[2-9TJQKA][CDHS]|JK)\b")
WORDS_OF_CARDS = re.compile(rf"{CARD.pattern}|\b(?:cards?|suits?|ranks?|king|ace)\b")
HANDS = ["r10 k10 j r12 r13 r1 b1 b2 b3 b3 o3", "k1 k2"]


@pytest.fixture
def game():
    return Game.from_cards("rummikub", HANDS)


def test_a_hint_speaks_of_tiles(game):
    hint = Game.from_cards("rummikub", ["r10 k10 j", "k1"]).view(0).position.hint()
    assert re.fullmatch(r"Lay r10 k10 j=[bo]10", str(hint))
    assert str(hint) == f"{hint:tiles}" == str(pickle.loads(pickle.dumps(hint))) == to_data(hint)["steps"][0]
    assert re.fullmatch(r"Lay TH TS JK=T[CD]", f"{hint:cards}")
    assert (str(hint.play.cards), to_data(hint)["cards"]) == ("r10 k10 j", ["r10", "k10", "j"])
    assert not CARD.search(f"{game.view(0)!r} {game.view(0).position!r} {game.hint()}")


@pytest.mark.parametrize(
    "table", ["b1 b2", "r12 r13 r1", "b3 b3 o3", "b1 b2 o3", "b1 b2 b3", "AC 2C 3C", "k11 k12 k13", "", "b1 b2 x3"]
)
def test_every_refusal_speaks_of_tiles(game, table):
    def draft():
        drafted = Draft(game)
        drafted.arrange(table)
        drafted.commit()

    for attempt in (
        draft,
        lambda: game.view(0).position.check(table),
        lambda: remeld.json.read_action({"table": table}, game),
    ):
        with pytest.raises(remeld.InputError) as caught:
            attempt()
        assert not WORDS_OF_CARDS.search(str(caught.value))


def test_a_refusal_of_cards_speaks_of_tiles(game):
    with pytest.raises(IllegalMove, match=r"^a first play must be worth 30, and b1 b2 b3 is worth 6$") as caught:
        game.apply(Play("AC 2C 3C", "AC 2C 3C"))
    for refusal in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert to_data(refusal)["message"] == str(refusal)
        assert to_data(refusal)["cards"] == ["b1", "b2", "b3"]


def test_an_ambiguous_joker_in_a_users_colours():
    with pytest.raises(remeld.AmbiguousJoker, match="r7 h7 j could be several tiles") as caught:
        Position(remeld.rules("rummikub", joker_rule="pinned"), "r7 h7 j", colours="r,b,h,x")
    assert sorted(caught.value.choices) == ["r7 h7 j=b7", "r7 h7 j=x7"]
    assert sorted(to_data(caught.value)["choices"]) == sorted(caught.value.choices)


def test_the_engine_speaks_of_tiles(game):
    call = Client()
    number = call("load", save=json.loads(game.to_json()))["game"]
    hint = call("hint_move", game=number)
    review = call("review", game=number, table="b1 b2")
    refusal = call.error("apply", game=number, move={"cards": "b1 b2"})
    assert not WORDS_OF_CARDS.search(" ".join([*hint["steps"], review["problems"][0]["message"], refusal["message"]]))
    assert not any(map(CARD.fullmatch, [*hint["cards"], *review["problems"][0]["cards"], *refusal["data"]["cards"]]))


def test_events_are_narrated_in_tiles(game):
    game.apply(game.hint().play)
    told = " ".join(str(piece) for sentence in remeld.narrate(game.events(0), ["A", "B"]) for piece in sentence)
    assert "r10" in told
    assert not WORDS_OF_CARDS.search(told)


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("rummikub", {}),
        ("sabra", {}),
        ("rummikub", {"suits": 5}),
        ("carousel", {"ranks": 15}),
        ("zap", {"suits": 6}),
        ("twist", {}),
    ],
)
def test_a_game_of_tiles_is_written_in_tiles_throughout(variant, options, tmp_path):
    game, bot, written = Game(variant, 2, seed=3, **options), remeld.bot("greedy"), []
    while not game.is_over:
        view = game.view(game.seat)
        written += [repr(view), str(view.unseen), repr(view.actions), dumps(view), dumps(view.actions)]
        written += [repr(pickle.loads(pickle.dumps(view)).table), dumps(Draft(game))]
        game.apply(bot.choose(view))
    written += [
        game.to_json(),
        dumps(game.events(0)),
        repr(game.events(0)),
        dumps(game.result),
        repr(game.result),
        repr(game.moves),
    ]
    written += [repr(game.hands), repr(game.stock), repr(Game.from_json(game.to_json()).moves), str(game.rules.cards)]
    remeld.simulate(game.rules, deals=2, seed=1, records=tmp_path / "records.jsonl")
    written.append((tmp_path / "records.jsonl").read_text("utf-8"))
    assert [text for text in written if CARD.search(text)] == []


def test_a_tile_and_its_colour_equal_their_letters_in_either_notation():
    tiles = remeld.rules("rummikub").cards.distinct()
    assert [str(tile) for tile in tiles if tile.suit == "r"] == [f"r{number}" for number in range(1, 14)]
    assert [tile for tile in tiles if tile.suit == "H"] == [tile for tile in tiles if tile.suit in {"r"}]
    assert sum(tile.suit in ("D", "H") for tile in tiles) == sum(tile.suit != "b" for tile in tiles) - 14 == 26
    assert [tile for tile in tiles if tile == "j"] == [tile for tile in tiles if tile == "JK"] == [tiles[-1]]
    assert (tiles[0] == "b1", tiles[0] != "b1", tiles[0] == "b2", tiles[0] == "nothing") == (True, False, False, False)
    assert json.dumps(tiles[0].suit) == '"b"'
    assert pickle.loads(pickle.dumps(tiles[0].suit)) == "C"
    assert remeld.Card("7H").suit == remeld.Card("r7").suit != remeld.Card("k7").suit


def test_cards_are_read_in_a_game_of_tiles(game):
    assert str(Position(game.rules, "5H 6H 7H", "8H JK").best_play().cards) == "r8 j"
    game.apply(Play("TH TS JK", "TH TS JK=TC"))
    assert not CARD.search(f"{game.moves} {game.events(0)} {game.to_json()}")


class Noting:
    """A game of tiles that notes every card that its hooks are given."""

    def __init__(self):
        self.seen = []

    @remeld.plugin.hookimpl
    def remeld_variant(self):
        return remeld.plugin.Variant("noting", base="rummikub")

    @remeld.plugin.hookimpl
    def remeld_card_points(self, card):
        self.seen.append(card)

    @remeld.plugin.hookimpl
    def remeld_veto(self, view, action):
        self.seen += [view.hand, action]

    @remeld.plugin.hookimpl
    def remeld_on_event(self, event, changes):
        self.seen += [event, changes.hand(0), changes.pick(changes.hand(1))]


def test_hooks_are_given_tiles():
    remeld.register(plugin := Noting())
    game = Game.from_cards("noting", ["TH TS JK AC", "AS 2S"])
    game.apply(Play("TH TS JK", "TH TS JK=TC"))
    assert len(plugin.seen) > 55
    assert not CARD.search(f"{plugin.seen} {game.to_json()}")
    in_cards = re.sub(r'"k([12])"', lambda found: f'"{remeld.Card(found[0][1:-1]):cards}"', game.to_json())
    assert Game.from_json(in_cards).to_json() == game.to_json() != in_cards


def test_an_action_names_a_card_in_either_notation():
    tile = remeld.Action("discard", card=remeld.Card("r7"))
    assert tile.arguments == {"card": "r7"}
    assert {tile} == {remeld.Action("discard", card="7H")} != {remeld.Action("discard", card="r8")}


@pytest.mark.parametrize(
    "test", ['card.suit in "DH"', "card.suit in RED", '{"H": 5}.get(card.suit, 0)', 'str(card) == "JK"']
)
def test_a_plugin_whose_letters_would_match_no_tile_is_refused(test, tmp_path):
    (path := tmp_path / "lettered.py").write_text(
        'from remeld.plugin import Variant, hookimpl\nRED = {"D", "H"}\n'
        '@hookimpl\ndef remeld_variant():\n    return Variant("lettered", base="machiavelli")\n'
        f"@hookimpl\ndef remeld_card_points(card):\n    return int({test})\n"
    )
    remeld.register(path)
    assert remeld.rules("lettered", jokers=1).points("7H JK") > 0
    with pytest.raises(remeld.PluginError, match="letters of cards in a game of tiles"):
        remeld.rules("lettered", suits=5)
