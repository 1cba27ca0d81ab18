import pickle

import pytest
from jsonschema import validate

import remeld
from helpers.staging import move
from remeld import CardSet, Game
from remeld.engine import Engine, EngineError
from remeld.json import schema, to_data


def test_events_are_told_in_pieces_and_draws_in_a_row_as_one():
    game = move(Game.from_cards("carousel", ["3H 4H 5H KD", "6C"], stock="QS 9D"), "draw", "draw", "3H 4H 5H")
    assert remeld.narrate(game.events(0), ["You", "Bo"])[0] == ("You drew ", CardSet("QS 9D"))
    told = remeld.narrate(game.events(1), ["{cards}", "You"], tiles=True)
    assert told == [("{cards} drew 2 tiles",), ("{cards} laid ", CardSet("3H 4H 5H"))]
    with pytest.raises(remeld.InputError, match="a name for each seat"):
        remeld.narrate(game.events(1), [])


def test_a_hint_gives_each_step_as_data():
    hint = remeld.Position(remeld.rules("machiavelli"), "3H 4H 5H 6H / 9C 9D 9H", "6C 6S 9S").hint()
    data = to_data(hint, tiles=True)
    validate(data, schema("hint"))
    assert data["steps"][0] == "Add k9 to b9 o9 r9"
    assert data["instructions"][:2] == [
        {"meld": "b9 o9 r9 k9", "extends": "b9 o9 r9", "taken": [], "loose": [], "laid": ["k9"], "heap": []},
        {
            "meld": "b6 r6 k6",
            "extends": None,
            "taken": [{"cards": ["r6"], "meld": "r3 r4 r5 r6"}],
            "loose": [],
            "laid": ["b6", "k6"],
            "heap": [],
        },
    ]
    assert pickle.loads(pickle.dumps(hint)).instructions == hint.instructions


def test_the_engine_can_be_called_within_python():
    engine, position = Engine(), {"variant": "rummikub", "table": "3H 4H JK", "hand": "6H"}
    read = engine.call("read", position)
    assert read == {"table": ["r3 r4 j=r5"], "hand": ["r6"], "loose": []}
    assert engine.call("hint", position | read)["instructions"][0]["extends"] == "r3 r4 j=r5"
    with pytest.raises(EngineError) as refusal:
        engine.call("read", position | {"table": "3H 4H"})
    assert (refusal.value.code, refusal.value.data["cards"]) == ("invalid_meld", ["r3", "r4"])
    with pytest.raises(remeld.InputError, match="only what JSON can"):
        engine.call("read", {"hand": object()})
