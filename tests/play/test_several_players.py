"""What a multiplayer app needs of a game and a match."""

import copy
import json
import pickle

import msgspec
import pytest
from jsonschema import validate

import remeld
from helpers.staging import move, refused, snapshot
from helpers.support import DATA, VARIANTS, finish, run
from remeld import CardSet, Event, Game, Match, Result, Table
from remeld.json import read_action, schema, to_data

each_kind = pytest.mark.parametrize("kind", [Game, Match])


@each_kind
def test_a_move_out_of_turn_is_refused_before_anything_else_is_said_of_it(kind):
    game = kind("machiavelli", 3, seed=1)
    for attempt in (game.apply, game.check, lambda action, seat: read_action({"cards": "AS"}, game, seat)):
        with refused("out_of_turn"):
            attempt("knock", seat=1)
    with pytest.raises(remeld.InputError, match="the seat must be"):
        game.apply("draw", seat=3)
    game.apply("draw", seat=0)
    assert (game.seat, game.move_count) == (1, 1)


def test_an_onlooker_sees_what_every_seat_does_and_no_secret():
    remeld.register(DATA / "plugins" / "spies.py")
    game = move(Game("spies", 3, seed=1), "draw")
    seen = to_data(game.view(None))
    validate(seen, schema("public-view"))
    assert seen.pop("state") == {"looks": [2, 2, 2]}
    for seat in range(3):
        own = to_data(game.view(seat))
        assert own.keys() - seen.keys() == {"seat", "hand", "may_forfeit", "state"}
        assert seen.items() <= own.items()


@pytest.mark.parametrize("variant", ["tahiti", "zap"])
def test_a_play_tells_its_table_and_a_result_its_hands(variant):
    game = move(Game.from_cards(variant, ["3H 4H 5H", "KD 2C"], loose="9S"), "3H 4H 5H")
    played, result = game.events(None)[0], game.result
    for event, twin in (pickle.loads(pickle.dumps((played, result))), map(copy.copy, (played, result))):
        assert (event.table, event.loose, twin.hands) == (Table("3H 4H 5H"), CardSet("9S"), game.hands)
    assert played == Event("played", 1, 0, CardSet("3H 4H 5H"), 3, table=Table("3H 4H 5H"), loose=CardSet("9S"))
    assert result == Result(result.scores, (0,), "out", 1, game.hands) != msgspec.structs.replace(result, hands=())
    assert to_data(result, tiles=True)["hands"] == [[], ["b2", "o13"]]


def test_following_a_match_move_by_move_misses_no_event():
    match, bot, heard = Match("zap", 3, seed=2, match_deals=3), remeld.bot("greedy"), []
    while not match.is_over:
        seen = match.move_count
        match.apply(bot.choose(match.view(match.seat)))
        heard += match.events(1, since=seen + 1)
    assert heard == match.events(1)
    by_deal = [(place, event.kind, event.cards) for place, game in enumerate(match.games) for event in game.events(1)]
    assert [(event.deal, event.kind, event.cards) for event in heard] == by_deal
    assert to_data(heard[-1])["deal"] == 2


@pytest.mark.parametrize("variant", VARIANTS)
def test_default_moves_finish_a_deal_and_lay_only_what_they_must(variant):
    game = Game(variant, 3, seed=3)
    while not game.is_over:
        action = game.default_action
        assert action.kind in ("draw", "pass") or [one.kind for one in game.actions] == ["play"]
        game.apply(action)
    with refused("deal_over"):
        _ = game.default_action


def test_a_hint_keeps_to_the_turn_and_is_written_as_the_variant_is():
    assert Game.from_cards("carousel", ["3H 4H 5H", "KD"]).hint() is None
    assert Game.from_cards("rummikub", ["r11 r12 r13", "k1"]).hint().steps == ("Lay r11 r12 r13",)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_resigner_loses_even_with_the_best_hand_and_it_is_saved_and_undone(variant):
    game = Game.from_cards(variant, ["KC KD 9H", "2C", "QC QD"])
    game.apply(game.default_action)
    before = snapshot(game)
    game.resign(1)
    result, sign = game.result, 1 if game.rules.match.high_wins else -1
    assert (result.end, game.resigned, game.events(0, since=2)) == (
        "resigned",
        1,
        [Event("ended", 2, 1, detail="resigned")],
    )
    assert set(result.winners) in ({0}, {2}, {0, 2})
    assert sign * result.scores[1] == min(sign * score for score in result.scores)
    with refused("deal_over"):
        game.resign(0)
    assert game.record()["format"] == 3
    assert snapshot(Game.from_json(game.to_json())) == snapshot(game)
    game.undo()
    assert snapshot(game) == before


def test_a_resigner_drops_out_of_a_match_and_the_others_play_on():
    match = Match("rummikub", 3, seed=1, match_deals=5)
    match.resign(0)
    assert (match.standing.playing, match.view(None).hand_sizes, match.move_count) == ((1, 2), (0, 14, 14), 1)
    with refused("not_allowed"):
        match.resign(0)
    assert {game.moves[0][0] for game in finish(match.copy()).games[1:]} == {1, 2}
    match.resign(1)
    again = Match.from_json(match.to_json())
    assert (match.result.winners, again.result, again.events(None)) == ((2,), match.result, match.events(None))
    again.undo()
    again.undo()
    assert (again.standing.playing, again.move_count) == ((0, 1, 2), 0)


def test_a_saved_resignation_of_format_2_opens():
    path = DATA / "formats" / "match-resigned-2.json"
    match = Match.load(path)
    assert (match.games[0].resigned, match.standing.playing, match.data) == (1, (0, 2), {"room": "attic"})
    assert "resigned" in run("replay", path).stdout


def test_a_sampled_game_that_was_resigned_pickles():
    game = Game("machiavelli", 2, seed=1).view(0).sample(1)
    game.data["note"] = 1
    game.resign(1)
    twin = pickle.loads(pickle.dumps(game))
    assert (twin.result, twin.data) == (game.result, {"note": 1})


@each_kind
def test_an_apps_data_is_kept_by_saves_and_copies_and_leaves_the_format_alone(kind):
    game = finish(kind("machiavelli", 2, seed=1))
    assert "data" not in json.loads(game.to_json())
    game.data["names"] = ["Ada", "Bo\u2028"]
    for twin in (kind.from_json(game.to_json()), pickle.loads(pickle.dumps(game)), game.copy()):
        assert twin.data == game.data
        twin.data["names"].append("Cy")
    assert (len(game.data["names"]), json.loads(game.to_json())["format"]) == (2, 3)


@pytest.mark.parametrize("data", [{1: 2}, {"a": (1,)}, {"a": float("nan")}, {"a": object()}, [1], {"a": "x" * 2**20}])
def test_data_that_would_not_come_back_is_refused(data):
    game = Game("machiavelli", seed=1)
    game.data = data
    with pytest.raises(remeld.RecordError, match=r"^data "):
        game.to_json()
