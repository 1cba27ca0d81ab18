"""`remeld play`, with its moves from a script."""

import json
import tempfile
from pathlib import Path

import pytest

import remeld
from helpers.authoring import hook, registered
from helpers.support import DATA, VARIANTS
from helpers.terminal import invoke, save_as_match
from remeld import CardSet, Game, Match, Table
from remeld._play.file_kinds import SAVED_MATCH
from remeld._play.saves import Seat, match_text
from remeld.cli._autosave import Autosave
from remeld.cli._keyboard import Keyboard

SAVE = Path("save.json")
SWAP = DATA / "plugins" / "swap.py"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(variant, hand, *lines, table="", flags=(), **deal):
    """What a player with `hand` sees on typing `lines` once the other has laid `table`, and the deal after it."""
    other = CardSet("KC QD") + Table(table).cards
    game = Game.from_cards(variant, [hand, other], first=1 if table else 0, **deal)
    if table:
        game.apply(game.view(1).position.check(table))
    save_as_match(SAVE, game)
    shown = invoke("play", "--resume", SAVE, *flags, typed="".join(f"{line}\n" for line in lines)).stdout
    return shown, Match.load(SAVE).games[0]


def own_moves(game):
    return [action for seat, action in game.moves if seat == 0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_match_of_every_variant(variant):
    script = "best\nknock\ndraw\npass\n" * 2000
    shown = invoke("play", variant, "--seed", 1, "-o", "match_deals=2", typed=script).stdout
    match = Match.load(f"remeld-{variant}.json")
    assert match.is_over
    names = [f"Bot {seat}" if seat else "You" for seat in match.result.winners]
    assert all(name in shown.rpartition("The match is over: ")[2] for name in names)
    assert shown.count("\nDeal 1: ") == shown.count("\nDeal 2: ") == 1
    if match.rules.match.scored:
        assert shown.rpartition("Total")[2].split()[:4] == [str(score) for score in match.result.scores]
    assert shown.endswith(f"remeld replay remeld-{variant}.json\n")


@pytest.mark.parametrize(
    ("line", "table"),
    [
        ("6c, 6s", "3H 4H 5H / 9C 9D 9S / 6C 6H 6S"),
        ("lay 7h", "3H 4H 5H 6H 7H / 9C 9D 9S"),
        ("3H 4H 5H / 6H 6C 6S", "3H 4H 5H / 9C 9D 9S / 6C 6H 6S"),
        ("table 9c 9d 9s / 3h 4h 5h 6h 7h", "3H 4H 5H 6H 7H / 9C 9D 9S"),
        ("9C 9D 9S JK", "3H 4H 5H 6H / 9C 9D JK=9H 9S"),
        ("6C JK=6D 6S", "3H 4H 5H 6H / 9C 9D 9S / 6C JK=6D 6S"),
    ],
)
def test_naming_cards_or_typing_an_arrangement(line, table):
    _, game = played("zap", "6C 6S 7H JK 2D", line, table="3H 4H 5H 6H / 9C 9D 9S", max_play=7)
    assert set(own_moves(game)[0].play.table) == set(Table(table))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2D", "no arrangement"),
        ("AS", "you do not hold AS"),
        ("6C 6S 6H", "type what is left of it too"),
        ("6C 6S / 7H", "is not a meld"),
        ("table 9C 9D 9S", "at least one card"),
        ("7X", '"7X" is not a card'),
        ("drwa", "did you mean 'draw'"),
        ("draw 2", "by itself"),
        ("pass", "pass is not allowed"),
        ("undo", "no move to undo"),
        ("lay", "name the cards"),
        ("hint me", "most points"),
        ("zap 0", "choose from: zap target=1"),
        ("save .", "already exists"),
        ("save nowhere/copy.json", "cannot write"),
        ("\x1b[2J", "is not a card"),
    ],
)
def test_a_slip_is_explained_and_changes_nothing(line, reason):
    shown, game = played("zap", "6C 6S 7H JK 2D", line, table="3H 4H 5H 6H / 9C 9D 9S", max_play=7)
    assert reason in shown
    assert "\x1b" not in shown
    assert not own_moves(game)


def test_tiles_and_the_opening():
    shown, game = played("rummikub", "r1 r2 r3 k10 b10 o10 k5", "r1 r2 r3", "k10 b10 o10")
    assert "Your first play must be worth 30 and be new melds" in shown
    assert "r1 r2 r3 is worth 6" in shown
    assert "You laid b10 o10 k10." in shown
    assert len(own_moves(game)) == 1


def test_a_hint_is_shown_and_best_makes_it():
    shown, game = played("machiavelli", "6C 6S 2D", "hint", "best", table="3H 4H 5H 6H")
    assert "Take 6H from 3H 4H 5H 6H; make 6C 6H 6S" in shown
    assert own_moves(game)[0].play.cards == CardSet("6C 6S")


def test_the_prompt_does_not_give_away_whether_there_is_a_play():
    for hand in ("2C 3C 4C 9H", "2C 5D 8S 9H"):
        shown, game = played("machiavelli", hand, "")
        assert "Cards to lay, draw, hint or help > " in shown
        assert not game.moves


def test_looking_things_up():
    shown, game = played("carousel", "9C 2H 9S", "sort", "scores", "rules", "show")
    assert "Hand    9C  2H  9S" in shown.partition(" > ")[0]
    assert "Hand    2H  9C 9S" in shown.rpartition("Your turn")[2]
    assert "The match ends once a total reaches 150." in shown
    assert "knock" in shown.partition("> rules")[2]
    assert not game.moves


def test_enter_makes_a_forced_draw():
    shown, game = played("carousel", "2C 3C 4C 9H", "2C 3C 4C", "", stock="AS")
    assert "nothing can be laid at this point" in shown
    assert "[AS]" in shown
    assert len(game.moves) == 1


def test_the_others_moves_are_told_without_their_cards():
    shown, game = played("machiavelli", "2C 9H", "draw", stock="5S 7D")
    assert "You drew 5S.\nBot 1 drew 1 card.\n" in shown
    assert not any(str(card) in shown for card in game.hands[1])


def test_undo_goes_back_to_the_players_own_last_move():
    _, game = played("machiavelli", "2C 9H", "d", "d", "d", "undo", "u", stock="5S 7D")
    assert [seat for seat, _ in game.moves] == [0, 1]


def test_undo_goes_back_into_the_deal_before():
    shown, _ = played("machiavelli", "2C 3C 4C", "2C 3C 4C", "undo", "2C 3C 4C", "undo")
    assert shown.count("Deal 1: You won") == 2
    assert Match.load(SAVE).results == ()


@pytest.mark.parametrize("line", ["zap", "zap 1", "ZAP target=1", "zap bot 1"])
def test_a_zap(line):
    _, game = played("zap", "JK 9H 2C", line)
    assert own_moves(game) == [remeld.Action("zap", target=1)]


def test_a_plugins_action_with_arguments_and_its_veto():
    remeld.register(SWAP)
    lines = ("help", "save", "save as", "save to=1 9♥", ":save copy.json")
    shown, game = played("swap", "AS 9H 2C", *lines, flags=("--plugin", SWAP))
    assert "choose from: save card=AS to=1, save card=2C to=1, save card=9H to=1" in shown
    assert "the ace of spades stays" in shown
    assert "You: a gift {for you}." in shown
    assert "Bot 1 gave 9H to you." in shown
    assert "  gifts   2\n" in shown
    assert own_moves(game) == [remeld.Action("save", card="9H", to=1)]
    assert Match.load("copy.json").game.moves == game.moves
    assert "--plugin" in shown.splitlines()[-1]


def test_arranging_and_hints_respect_a_veto():
    remeld.register(SWAP)
    shown, game = played("swap", "6H 7H 8H 2C", "6H 7H 8H", table="3H 4H 5H")
    assert own_moves(game)[0].play.cards == CardSet("6H 7H 8H")
    shown, game = played("swap", "6H 7H 2C", "6H 7H", "best", table="3H 4H 5H")
    assert "no run is longer than four" in shown
    assert own_moves(game)[0].play.cards == CardSet("6H")


@pytest.mark.parametrize(
    ("flags", "seats"),
    [
        ([], "You (seat 0), Bot 1 (greedy), Bot 2 (greedy), Bot 3 (greedy)."),
        (["--bots", "random,hoarder"], "You (seat 0), Bot 1 (random), Bot 2 (hoarder)."),
        (["--people", 2], "Player 0 (seat 0), Player 1 (seat 1)."),
        (["--people", "[red]N, {S}", "--bots", "points"], "[red]N (seat 0), {S} (seat 1), Bot 2 (points)."),
    ],
)
def test_who_sat_where_is_remembered(flags, seats):
    assert seats in invoke("play", "machiavelli", *flags, "--save", SAVE, typed="draw\n").stdout
    assert seats in invoke("play", SAVE).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a variant"),
        (["zap", "--bots", "gredy"], 'did you mean "greedy"'),
        (["zap", "--players", 4, "--bots", "greedy,random"], "do not fill 4 seats"),
        (["zap", "--people", 6], "2 to 5 players"),
        (["zap", "--people", 0], "--people takes"),
        (["zap", "--people", "N,n"], "different name"),
        (["zap", "--save", "nowhere/save.json"], "cannot write"),
        (["--resume", "missing.json"], "cannot read"),
    ],
)
def test_bad_arguments_leave_no_file(arguments, cause):
    assert cause in invoke("play", *arguments, status=2).stderr
    assert not list(Path().iterdir())


def test_no_existing_save_is_overwritten():
    invoke("play", "zap", "--seed", 1, typed="draw\n")
    before = Path("remeld-zap.json").read_bytes()
    assert "--resume remeld-zap-2.json" in invoke("play", "zap", "--seed", 2).stdout
    assert "already exists" in invoke("play", "zap", "--save", "remeld-zap.json", status=2).stderr
    assert "not of tahiti" in invoke("play", "tahiti", "--resume", "remeld-zap.json", status=2).stderr
    assert Path("remeld-zap.json").read_bytes() == before


def test_a_save_that_another_window_has_changed_is_left_alone():
    match, autosave = Match("zap", seed=1, players=2), Autosave(SAVE)
    seats = [Seat("North"), Seat("South")]
    autosave.keep(match_text(match, seats), SAVED_MATCH)
    Match("zap", seed=2).save(SAVE)
    autosave.keep(match_text(match, seats), SAVED_MATCH)
    assert (Match.load(SAVE).seed, Match.load("save-2.json").seed) == (2, 1)


def test_a_match_whose_folder_goes_is_saved_elsewhere(tmp_path, monkeypatch):
    folder, lines = tmp_path / "stick", iter(["draw", "quit"])
    folder.mkdir()

    def ask(keyboard, prompt):
        if folder.exists():
            folder.rename(tmp_path / "gone")
        return next(lines)

    monkeypatch.setattr(Keyboard, "ask", ask)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert "Now saving to" in invoke("play", "zap", "--save", folder / SAVE).stdout
    [rescued] = tmp_path.glob("remeld-*/save.json")
    assert json.loads(rescued.read_text())["deals"][0]["moves"][0] == {"seat": 0, "action": "draw"}


GIFTS = (
    hook("turn()", "return Turn([Phase('turn', [play(), draw(), custom('gift')])])"),
    hook("start(changes)", "changes.state['seen'] = {0: [remeld.Card('7H'), 'x'], 1: remeld.CardSet('2C 3C')}"),
    hook("actions(view)", "return [Action('gift', card=card, target=1) for card in view.hand]"),
    hook("perform(action, changes)", "changes.give(changes.seat, 1, action.arguments['card'])"),
)


def test_a_plugin_s_many_choices_are_listed_by_argument_and_a_name_may_have_a_space(tmp_path):
    name = registered(tmp_path, *GIFTS)
    shown, game = played(name, "2C 3D 4H 5S 6C 7D 8H 9S", "gift", "gift bot 1 4h")
    assert "choose card from 2C, 3D, 4H, 5S, 6C, 7D, 8H, 9S; target from 1, as in: gift card=2C target=1" in shown
    assert own_moves(game) == [remeld.Action("gift", card="4H", target=1)]


def test_a_plugin_s_state_is_shown_plainly_and_in_tiles(tmp_path):
    shown, _ = played(registered(tmp_path, *GIFTS, about="base='rummikub'"), "2C 3D")
    assert "seen    0: (r7, x), 1: b2 b3\n" in shown


def test_an_action_that_is_not_on_offer_gives_its_rule():
    assert "you cannot zap now. A player with a joker and another card" in played("zap", "2C 3D", "zap")[0]


def test_carousel_shows_the_hand_s_count_and_warns_of_the_draw_that_ends_the_turn():
    shown, _ = played("carousel", "2C KD", "draw", "draw", stock="5H 9S")
    before, warning, _ = shown.partition("draw (ends your turn)")
    assert warning
    assert [line.split()[-1] for line in before.splitlines() if "hand counts" in line] == ["12.", "17.", "26."]


def test_a_robber_lays_draws_and_lays_again_in_one_turn():
    _, game = played("robbers", "3H 4H 5H KD", "3H 4H 5H", "draw", "6H", stock="6H")
    assert [(seat, action.kind) for seat, action in game.moves[:3]] == [(0, "play"), (0, "draw"), (0, "play")]


def test_a_bot_s_rearrangement_is_tidy_and_is_shown():
    game = Game.from_cards("machiavelli", ["2C 2D", "6C 6S KD"], table="3H 4H 5H 6H / 7C 8C 9C TC JC QC", first=1)
    save_as_match(SAVE, game)
    shown = invoke("play", "--resume", SAVE, typed="").stdout
    assert "    Broke 3H 4H 5H 6H\n" in shown
    assert "[6C] 6H [6S]" in next(line for line in shown.splitlines() if "Made" in line)
    assert "7C 8C 9C TC JC QC" in str(Match.load(SAVE).game.view(0).table)


def test_a_player_who_must_play_is_told_and_can_leave_it_to_the_game():
    shown, game = played("machiavelli", "6H 9C", "draw", "default", table="3H 4H 5H", must_play="always")
    assert "You must play: cards to lay, hint, default or help" in shown
    assert "a player who can play must" in shown
    assert own_moves(game)[0].play.cards == CardSet("6H")
