"""Typed moves and views as plain text, for an app such as a chat bot."""

import pytest

import remeld
from remeld import Action, Game, read_move, view_text


@pytest.fixture
def game():
    return Game.from_cards("tahiti", ["6C 6S 9C 9D JK KD", "2D 3D"], table="3H 4H 5H 6H", loose="QS", opened=True)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("6c 6s", "3H 4H 5H / 6C 6H 6S"),
        ("  Play 6♣, 6♠\n", "3H 4H 5H / 6C 6H 6S"),
        ("3h 4h 5h / 6h 6c 6s", "3H 4H 5H / 6C 6H 6S"),
        ("table 9c 9d jk=9s", "3H 4H 5H 6H / 9C 9D JK=9S"),
    ],
)
def test_typed_cards_are_a_play(game, text, table):
    game.apply(read_move(text, game.view(0)))
    assert {meld.cards for meld in game.view(0).table} == {meld.cards for meld in remeld.Table(table)}


def test_words_are_actions(game):
    view = game.view(0)
    assert read_move("D", view) == read_move("draw", view) == read_move("default", view) == Action("draw")
    assert read_move("best", view).play.cards == game.hint().play.cards
    zap = Game.from_cards("zap", ["JK 2C 3D", "4H", "5S"])
    assert read_move("zap bo b", zap.view(0), ["Al", "Cy", "Bo B"]) == Action("zap", target=2)
    assert read_move("zap Player 1", zap.view(0)) == read_move("zap 1", zap.view(0)) == Action("zap", target=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "name the cards to lay"),
        ("drow", "did you mean 'draw'"),
        ("draw 2", "type draw by itself"),
        ("2d 3d 4d", "you do not hold 2D 3D 4D"),
        ("kd", "no arrangement"),
        ("1x", "is not a card"),
    ],
)
def test_what_is_no_move_is_refused_in_a_players_words(game, text, words):
    with pytest.raises(remeld.InputError, match=words):
        read_move(text, game.view(0))


def test_a_refusal_tells_nothing_out_of_turn_and_names_no_flag(game):
    with pytest.raises(remeld.IllegalMove) as refusal:
        read_move("best", game.view(1))
    assert refusal.value.code == "out_of_turn"
    with pytest.raises(remeld.NotationError, match="is not a tile") as refusal:
        read_move("g5", Game("rummikub", seed=1).view(0))
    assert "--" not in str(refusal.value)
    for arguments in ((None, game.view(0)), ("draw", game), ("draw", game.view(None)), ("draw", game.view(0), ["A"])):
        with pytest.raises(remeld.InputError, match="expected"):
            read_move(*arguments)


def test_a_view_is_plain_text_and_an_onlookers_has_no_hand(game):
    assert view_text(game.view(0)).splitlines() == [
        f"Your turn (stock {game.view(0).stock_size})",
        "Players: You: 6 cards | Player 1: 2 cards",
        "Runs: 3H 4H 5H 6H",
        "Loose: QS",
        "Hand: 6C 9C  9D KD  6S  JK",
    ]
    public = view_text(game.view(None), ["Al\x1b[2J\n", "Bo"])
    assert public.startswith("Al\\x1b[2J\\n's turn")
    assert "6C" not in public
    assert view_text(Game("rummikub", seed=1).view(1)).endswith("be new melds from your hand alone.")


def test_a_meld_that_is_neither_a_run_nor_a_group_is_shown():
    game = Game.from_cards("twist", ["b1", "b2"], table="r2 r3 mirror r3 r2", opened=True)
    assert "r2 r3 mirror r3 r2" in view_text(game.view(0))
