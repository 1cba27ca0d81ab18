"""`check_variant` passes sound variants, and catches a broken plugin of each kind."""

import json
import subprocess
import sys

import pytest

import remeld
from helpers.authoring import POKING, hook, registered, written
from helpers.support import VARIANTS, run
from remeld.plugin import Variant, hookimpl
from remeld.testing import CheckFailed, check_variant

IDLE = hook("perform()", "pass")
STASH = hook("on_event(changes)", "SEEN[:] = [changes.hand(seat) for seat in range(changes.players)]")
STASHING = "SEEN = []", hook("start()", "SEEN.clear()"), STASH
KING_LAID = "event.kind == 'played' and any(card.rank == KING for card in event.cards)"


def on_draw(*lines):
    return hook("on_event(event, changes)", "if event.kind == 'drew':", *(f"    {line}" for line in lines))


BROKEN = {
    "a count that the deck cannot seat": ("setup", "hand_size 40", hook("deck()", "return Deck(hand_size=40)")),
    "a forgotten return": ("setup", "remeld_deck returns nothing", hook("deck()", "Deck(hand_size=5)")),
    "a start that raises": ("setup", "KeyError", hook("start(changes)", "changes.state['nothing']")),
    "a card from nowhere": ("cards", "JK", POKING, hook("perform(changes)", "changes.give(changes.seat, 0, 'JK')")),
    "a card given twice": (
        "cards",
        "remeld_on_event",
        on_draw("for _ in range(2): changes.give(event.seat, (event.seat + 1) % 2, min(event.cards))"),
    ),
    "a finder that drops the table": (
        "cards",
        "remeld_find_play",
        hook(
            "find_play(view)",
            "play = view.position.best_play()",
            "return play and Play(play.cards, [meld for meld in play.table if not meld.cards & view.table.cards])",
        ),
    ),
    "a turn that need never progress": (
        "ends",
        "moves",
        hook("turn()", "return Turn([Phase('turn', [play(), pass_()])])"),
    ),
    "passes that never count": (
        "ends",
        "moves",
        hook("limits()", "return Limits(barred='2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S')"),
        hook("on_event(changes)", "changes.reset_passes()"),
    ),
    "an echo": ("ends", "1,000 events", hook("on_event(changes)", "changes.announce('echo')")),
    "a veto of everything": ("ends", "no legal move", hook("veto(view)", "return 'no' if view.moves > 5 else None")),
    "an action that cannot be performed": ("actions", "ZeroDivisionError", POKING, hook("perform()", "1 / 0")),
    "a forfeit that no bot takes": (
        "actions",
        "is offered Action('forfeit')",
        hook("on_event(event)", "assert event.kind != 'forfeited'"),
    ),
    "an action that the turn lacks": ("actions", "no custom step", hook("actions()", "return [Action('poke')]")),
    "a finder that finds nothing": ("actions", "finds no play", hook("find_play()", "return None")),
    "scoring that raises": ("actions", "remeld_score_deal", hook("score_deal(ending)", "ending.hands[2]")),
    "a bot that cheats": ("actions", "the bot cheat", hook("bots()", "return {'cheat': lambda view: 'knock'}")),
    "a hand in the state": ("views", "'hand'", hook("start(changes)", "changes.state['hand'] = changes.hand(1)")),
    "a drawn card in the state": ("views", "'last'", on_draw("changes.state['last'] = event.cards")),
    "a count of suits in the state": (
        "views",
        "'hearts'",
        hook(
            "on_event(event, changes)",
            f"if {KING_LAID}:",
            "    changes.state['hearts'] = sum(card.suit == 'H' for card in changes.hand(event.seat))",
            "    changes.announce('lays a king')",
        ),
    ),
    "a picked card in the state": (
        "views",
        "'wild'",
        POKING,
        hook("perform(changes)", "changes.state['wild'] = changes.pick(changes.hand(changes.seat))"),
    ),
    "a secret given to the wrong seat": ("views", "'mine'", on_draw("changes.secrets(0)['mine'] = event.cards")),
    "a card in an announcement's words": ("views", "names", on_draw("changes.announce(f'drew {event.cards}')")),
    "a hand in a veto's reason": (
        "views",
        "the vetoes are",
        *STASHING,
        hook("veto(action)", "return f'not against {SEEN}' if action.kind == 'forfeit' else None"),
    ),
    "a hand in the actions": (
        "views",
        "the actions are",
        *STASHING,
        POKING,
        IDLE,
        hook("actions(view)", "return [Action('poke', at=card) for card in SEEN[view.seat - 1]] if SEEN else []"),
    ),
    "state in the module": (
        "copies",
        "in a copy",
        "DRAWS = []",
        hook("start()", "DRAWS.clear()"),
        on_draw("DRAWS.append(1)", "changes.state['draws'] = len(DRAWS)"),
    ),
    "a generator of its own": (
        "copies",
        "'luck'",
        "DICE = random.Random()",
        hook("start()", "DICE.seed(1)"),
        on_draw("changes.state['luck'] = DICE.random()"),
    ),
    "unseeded chance": ("replays", "'luck'", on_draw("changes.state['luck'] = random.random()")),
    "unseeded scores": (
        "replays",
        "the result is",
        hook("score_deal(ending)", "return Score([random.randrange(10**9) for _ in ending.hands], [0])"),
    ),
    "an unseeded veto": (
        "replays",
        "the vetoes are",
        hook("veto(action)", "return str(random.random()) if action.kind == 'forfeit' else None"),
    ),
    "a count across deals": (
        "replays",
        "'deal'",
        "DEALS = []",
        hook("start(changes)", "DEALS.append(1)", "changes.state['deal'] = len(DEALS)"),
    ),
    "chance at import": (
        "replays",
        "in a new process",
        "WILD = random.random()",
        hook("start(changes)", "changes.state['wild'] = WILD"),
    ),
    "the order of a set": (
        "replays",
        "in a new process",
        hook("start(changes)", "changes.state['order'] = list(set('abcdefghijklmnop'))"),
    ),
    "unseeded card points": (
        "replays",
        "other rules",
        "POINTS = random.sample(range(1, 99), 53)",
        hook("card_points(card)", "return POINTS[card.index]"),
    ),
    "match scoring that raises": ("matches", "remeld_score_match", hook("score_match()", "1 / 0")),
    "a target out of reach": (
        "matches",
        "no total reaches 50",
        hook("match()", "return MatchRule(target=50)"),
        hook("score_deal(ending)", "return Score([-points for points in ending.points], [0])"),
    ),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_plugin_is_caught(fault, tmp_path):
    check, words, *parts = BROKEN[fault]
    with pytest.raises(CheckFailed) as caught:
        check_variant(registered(tmp_path, *parts), deals=3, seed=5)
    error = caught.value
    assert (error.check, words in error.reason) == (check, True), error
    assert f"{error.players} players, seed 5, deal {error.deal}, move {error.move}: " in str(error)


def test_a_save_that_opened_as_another_game_would_be_caught(monkeypatch):
    monkeypatch.setattr(remeld.Game, "from_json", lambda text: remeld.Game("machiavelli", 2, seed=99))
    with pytest.raises(CheckFailed, match="saved after move 0 and loaded") as caught:
        check_variant("machiavelli", 2, deals=1)
    assert caught.value.check == "saves"


def test_an_engine_that_lost_a_card_would_be_caught(monkeypatch):
    monkeypatch.setattr(remeld.Game, "stock", property(lambda game: game._core.stock[1:]))
    with pytest.raises(CheckFailed, match=r"cards are conserved.\n.*move 0: lost: \w\w; extra: none"):
        check_variant("machiavelli")


def test_a_card_that_moved_with_no_event_would_be_caught(monkeypatch):
    events = remeld.Game.events
    monkeypatch.setattr(remeld.Game, "events", lambda *given: [one for one in events(*given) if one.kind != "drew"])
    with pytest.raises(CheckFailed, match=r"cards are conserved.\n.*but its events leave it"):
        check_variant("machiavelli")


def test_the_seed_and_the_move_lead_to_the_fault(tmp_path):
    name = registered(tmp_path, hook("on_event(event)", "assert event.move != 7"))
    with pytest.raises(CheckFailed) as caught:
        check_variant(name, seed=11)
    error = caught.value
    game = remeld.Game(name, error.players, error.seed, error.deal)
    for _, action in error.game.moves:
        game.apply(action)
    assert (error.move, len(game.moves), game.hands) == (7, 6, error.game.hands)
    assert type(error.__cause__) is AssertionError
    with pytest.raises(remeld.PluginError):
        game.apply("draw")


@pytest.mark.parametrize("name", VARIANTS)
def test_the_built_in_variants_pass_at_every_player_count(name):
    report = check_variant(name, deals=2)
    seats = next(tuple(one.players) for one in remeld.list_variants() if one.name == name)
    assert (report.players, report.deals, report.skipped) == (seats, 2 * len(seats), ())


def test_open_consequences_of_hidden_cards_are_no_leak(tmp_path):
    taxed = on_draw(
        "if min(event.cards).rank == KING: changes.skip_turn(event.seat)",
        "if min(event.cards).rank == ACE: changes.retire(event.seat, min(event.cards))",
        "if min(event.cards).rank == 2: changes.announce(f'has {len(changes.hand(0).distinct())} kinds', 0)",
        "changes.secrets(event.seat)['drawn'] = event.cards",
    )
    assert check_variant(registered(tmp_path, taxed), deals=3).moves > 100


def test_a_plugin_that_no_other_process_can_load_is_checked_here_and_says_so():
    class Local:
        @hookimpl
        def remeld_variant(self):
            return Variant("local")

    (skipped,) = check_variant(remeld.register(Local), players=2, deals=1).skipped
    assert "in a new process" in skipped


def test_the_command_takes_house_rules_an_alias_and_options(tmp_path):
    (tmp_path / "big.toml").write_text('base = "finagle"\n[options]\npacks = 1')
    done = run("check-variant", tmp_path / "big.toml", "-o", "hand_size=11", "--deals", 1, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["passed"], report["variant"], report["players"]) == (
        0,
        True,
        "manipulation",
        [3, 4],
    )
    assert "not checked: 5 players" in done.stderr


def test_the_command_reports_a_failure_and_saves_the_deal(tmp_path):
    path = written(tmp_path, hook("on_event(event)", "assert event.move != 3"))
    done = run("check-variant", "trial", "--plugin", path, "--seed", 9, "--json", "--save", tmp_path / "deal.json")
    assert (done.returncode, "2 players, seed 9, deal 0, move 3: " in done.stderr) == (2, True)
    assert "(trial.py, line 14)" in json.loads(done.stdout)["reason"]
    assert len(json.loads((tmp_path / "deal.json").read_text())["moves"]) == 2


@pytest.mark.parametrize("wrong", [{"deals": 0}, {"seed": -1}, {"players": 9}, {"hand_size": 99}, {"colour": 1}])
def test_bad_arguments_are_not_a_failed_check(wrong):
    with pytest.raises(remeld.InputError, match=min(wrong)):
        check_variant("machiavelli", **wrong)


def test_one_deal_is_not_called_deals():
    assert "passes: 1 deal and " in run("check-variant", "tahiti", "--players", "2", "--deals", "1").stdout


SELF_CHECKING = """
import os, sys
import remeld
from remeld.plugin import Variant, hookimpl
from remeld.testing import check_variant

@hookimpl
def remeld_variant():
    return Variant("self-checking", base="machiavelli")

# The limit keeps a fault here from starting processes without end.
os.environ["DEPTH"] = depth = str(int(os.environ.get("DEPTH", 0)) + 1)
open(f"depth-{depth}", "w").close()
if int(depth) < 4:
    print(check_variant(remeld.register(sys.modules[__name__]), 2, deals=1, hand_size=5).skipped)
"""


def test_a_plugin_that_checks_itself_as_it_is_imported_starts_one_process(tmp_path):
    (tmp_path / "itself.py").write_text(SELF_CHECKING)
    done = subprocess.run([sys.executable, "-c", "import itself"], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, sorted(path.name for path in tmp_path.glob("depth-*"))) == ("()\n", ["depth-1", "depth-2"])
