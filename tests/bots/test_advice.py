"""Advice on a view or a typed position, and the review of a game."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import remeld
from helpers.engine import Client
from helpers.spread import each_rule_set, rules_of
from helpers.support import VARIANTS, finish
from helpers.terminal import invoke
from remeld import Action, BotError, Game, InputError, Position
from remeld.plugin import Phase, Score, Turn, Variant, custom, draw, hookimpl, play

# Every card is known, so advice has to be certain: laying the run wins, and passing loses.
HANDS = ["9S QH", "2C 3C 4C KD"]


def endgame(variant="machiavelli"):
    game = Game.from_cards(variant, HANDS, whole_stock=True, opened=True, must_play="never")
    game.apply("pass")
    return game


def position(variant="rummikub", hand="r6 k1 b9", table="r3 r4 r5", players=3, **more):
    return Position(remeld.rules(variant, players), table, hand, **more)


def test_a_certain_ending_gets_the_variants_own_scores():
    best, *_, worst = remeld.advise(endgame("rummikub").view(1), samples=30)
    assert (str(best.action.play.cards), best.win.mean, best.score.mean) == ("b2 b3 b4", 1, 8)
    assert (worst.action.kind, worst.win.mean, worst.score.mean) == ("pass", 0, -1)
    assert best.win.low == pytest.approx(0.8865, abs=1e-4)
    assert (best.behind.high, worst.behind.mean) == (0, 1)
    assert worst.behind.low > 0.7


def test_the_chance_of_a_draw_is_within_its_interval():
    """One unseen tile is the stock and the other is the opponent's hand, either way round."""
    game = Game.from_cards("rummikub", ["r7", "b13"], stock="o1", whole_stock=True, opened=True)
    [draw] = remeld.advise(game.view(0), samples=400)
    assert draw.win.low < 0.5 < draw.win.high < draw.win.low + 0.11
    assert draw.score.low < (5 - 19) / 2 < draw.score.high


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_move_advised_is_legal_and_only_the_view_counts(variant):
    game, bot = Game(variant, 3, seed=2), remeld.bot("greedy")
    while not (game.view(0).table and len(game.actions) > 1 - (variant in ("shanghai", "manipulation"))):
        game.apply(bot.choose(game.view(game.seat)))
    view = game.view(game.seat)
    advice = remeld.advise(view, samples=2)
    for one in advice:
        game.check(one.action)
    assert [one.win.mean for one in advice] == sorted((one.win.mean for one in advice), reverse=True)
    assert remeld.advise(view.sample(5).view(game.seat), samples=2) == advice


@each_rule_set
def test_other_tiles_and_melds_are_advised_on(name):
    game = finish(Game(rules_of(name), seed=1))
    game.undo()
    for one in remeld.advise(game.view(game.seat), "score", samples=2):
        game.check(one.action)


def test_a_plugins_own_actions_are_appraised():
    game = Game.from_cards("zap", ["JK 2C", "9S QH 5D"])
    best = remeld.advise(game.view(0), samples=8)[0]
    assert (best.action.kind, best.win.mean) == ("zap", 1)


def variant(**hooks):
    about = {"variant": lambda: Variant("mine", players=[2, 3], base="machiavelli")}
    remeld.register(SimpleNamespace(**{f"remeld_{name}": hookimpl(hook) for name, hook in (about | hooks).items()}))
    return "mine"


def test_an_action_that_wins_outright_is_found_among_many():
    def perform(action, changes):
        if action.arguments["number"] == 77:
            changes.end("called", changes.seat)
        else:
            changes.draw(changes.seat, 1)

    game = Game(
        variant(
            turn=lambda: Turn([Phase("turn", [play(), draw(), custom("call")])]),
            actions=lambda view: [Action("call", number=number) for number in range(90 * (view.moves == 0))],
            perform=perform,
            score_deal=lambda ending: Score([0, 0], [ending.seat or 0]),
        ),
        players=2,
        seed=1,
    )
    advice = remeld.advise(game.view(0), samples=4, assume="greedy")
    assert (advice[0].action, advice[0].win.mean, len(advice)) == (Action("call", number=77), 1, 10)


def midgame(name="machiavelli", moves=14, bot="club"):
    game, player = Game(name, 3, seed=4), remeld.bot(bot)
    while game.move_count < moves or len(game.actions) < 2:
        game.apply(player.choose(game.view(game.seat)))
    return game


def test_a_bot_in_python_gets_the_figures_of_the_same_bot_in_the_core():
    view, club = (game := midgame()).view(game.seat), remeld.bot("club", tidy=False)

    def mine(view):
        return club.choose(view)

    advice = remeld.advise(view, samples=12, assume=mine)
    assert {one.assume for one in advice} == {"mine"}
    assert [replace(one, assume="club") for one in advice] == remeld.advise(view, samples=12)


@pytest.mark.parametrize(
    "hook", [{"on_event": lambda event: None}, {"score_deal": lambda ending: None}], ids=["per-move", "scoring"]
)
def test_hooks_that_change_nothing_change_no_figure(hook):
    plain, hooked = midgame(), midgame(variant(**hook))
    assert remeld.advise(hooked.view(hooked.seat), samples=12) == remeld.advise(plain.view(plain.seat), samples=12)


def test_a_scoring_hook_decides_who_wins():
    game = endgame(variant(score_deal=lambda ending: Score([0, 0], [int(len(ending.hands[1]) == 4)])))
    assert [(one.action.kind, one.win.mean) for one in remeld.advise(game.view(1), samples=2)] == [
        ("pass", 1),
        ("play", 0),
    ]


def test_a_hand_holds_nothing_that_its_bot_would_have_laid():
    game = Game.from_cards(
        "rummikub", ["b1", "k13"], "o2 o8 r6", first=1, table="r3 r4 r5", opened=True, whole_stock=True
    )
    game.apply("draw")
    seen = []

    def greedy(view):
        seen.append((view.moves, view.seat, view.hand))
        return remeld.bot("greedy").choose(view)

    remeld.advise(game.view(0), samples=120, assume=greedy)
    held = [hand for moves, seat, hand in seen if (moves, seat) == (2, 1)]
    # Of its two tiles, only the one that it drew can be r6. A plain shuffle would give it r6 half the time.
    assert len(held) == 120
    assert 0.25 < sum("r6" in hand for hand in held) / len(held) < 0.42


def test_every_seat_plays_on_as_the_assumed_bot():
    view = Game.from_cards("machiavelli", HANDS, whole_stock=True, opened=True, must_play="never").view(0)
    assert remeld.advise(view, samples=2, assume="greedy")[0].win.mean == 0
    assert remeld.advise(view, samples=2, assume=lambda view: "pass")[0].win.mean == 1


@pytest.mark.parametrize(
    ("given", "name"), [(" Ladder:Seed=2:level=3", "ladder:level=3:seed=2"), ("master", "master:effort=1")]
)
def test_the_assumed_bot_is_named_in_full(given, name):
    assert remeld.advise(endgame().view(1), samples=2, assume=given)[0].assume == name


@pytest.mark.parametrize(
    ("assume", "error", "message"),
    [
        ("clubb", InputError, "unknown bot"),
        (lambda view: 1 / 0, BotError, "the assumed bot <lambda> raised ZeroDivisionError"),
        (lambda view: "knock", BotError, "the assumed bot <lambda> made an illegal move"),
    ],
)
def test_a_bad_assumed_bot_is_named(assume, error, message):
    with pytest.raises(error, match=message):
        remeld.advise(endgame().view(1), assume=assume)


def test_a_typed_position_becomes_a_view():
    view = remeld.typed_view(position(), [5, 14], 81, unopened=[2])
    assert (view.hand_sizes, view.stock_size, view.opened) == ((3, 5, 14), 81, (True, True, False))
    heaped = remeld.typed_view(position(table="", heap="r5 r3 r4", opened=False), [5, 14], retired="j")
    assert (heaped.table, heaped.stock_size, heaped.opened[0]) == (view.table, 80, False)
    assert remeld.typed_view(position(), [50, 50], passed=[2]).passed == (False, False, True)


def test_a_typed_turn_is_where_cards_can_be_laid():
    typed = position("carousel")
    assert remeld.typed_view(typed, [9, 9]).phase == "one drawn"
    assert remeld.typed_view(typed, [9, 9], phase="two drawn").phase == "two drawn"
    game = remeld.typed_view(typed, [50, 50], turns_left=0).sample(1)
    game.apply("pass")
    assert game.result.end == "stock"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"others": [5]}, "2 other hands"),
        ({"others": [5, 0]}, "a hand's size"),
        ({"others": [60, 60]}, "only 100 are unseen"),
        ({"stock": 3}, "the hands leave 90"),
        ({"passed": [1]}, "once the stock is empty"),
        ({"unopened": [3]}, "a seat in unopened"),
        ({"retired": "r6 r6"}, "too few copies"),
        ({"phase": "late"}, "no phase 'late'"),
        ({"turns_left": 1}, "for a last round"),
    ],
)
def test_a_position_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        remeld.typed_view(position(), **{"others": [5, 5]} | arguments)


def test_only_the_seat_to_move_is_advised():
    with pytest.raises(InputError, match="not the turn of seat 0"):
        remeld.advise(endgame().view(0))
    with pytest.raises(InputError, match="the deal is over"):
        remeld.advise(finish(endgame()).view(1))


def thrown_away():
    game = endgame()
    game.apply("pass")
    return game


def test_a_review_finds_the_move_that_threw_the_deal_away():
    [lapse] = remeld.review(thrown_away())
    assert (lapse.move, lapse.view.seat, lapse.made.action.kind, lapse.made.behind.mean) == (2, 1, "pass", 1)
    assert str(lapse.best.action.play.cards) == "2C 3C 4C"
    assert remeld.review(thrown_away(), [0]) == remeld.review(finish(endgame())) == []


def test_a_review_of_a_match_is_costliest_first():
    match = finish(remeld.Match("guadalupe", 3, seed=1, match_deals=2), "random")
    lapses = remeld.review(match, [1], worst=3, samples=10)
    costs = [lapse.made.behind.mean for lapse in lapses]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))
    for lapse in lapses:
        assert match.games[lapse.deal].moves[lapse.move - 1] == (1, lapse.made.action)


def test_a_review_gives_the_figures_of_advice():
    game = finish(Game("rummikub", 2, seed=3), "beginner")
    lapses = remeld.review(game, [0], worst=3, samples=40, seed=5, assume="greedy")
    assert lapses
    for lapse in lapses:
        best = remeld.advise(lapse.view, samples=40, seed=5, assume="greedy")[0]
        assert (lapse.best, lapse.made.assume) == (best, "greedy")
        assert lapse.made.behind.mean == pytest.approx(best.win.mean - lapse.made.win.mean)


def test_one_deal_of_a_match_is_reviewed():
    match = finish(remeld.Match("guadalupe", 3, seed=1, match_deals=2), "random")
    lapses = remeld.review(match, samples=10, deal=1)
    assert lapses == [replace(lapse, deal=1) for lapse in remeld.review(match.games[1], samples=10)] != []


def test_the_command_and_the_engine_agree():
    flags = ["--table", "r3 r4 r5", "--hand", "r6 k1 b9", "--others", "5,14", "--others-unopened", 2, "--samples", 9]
    printed = json.loads(invoke("advise", "rummikub", *flags, "--json").stdout)
    given = {"table": "r3 r4 r5", "hand": "r6 k1 b9", "others": [5, 14], "others_unopened": [2], "samples": 9}
    assert Client()("advise", variant="rummikub", **given) == printed
    assert {tuple(one["move"].get("cards", ())) for one in printed["moves"]} == {(), ("r6",)}
    shown = invoke("advise", "rummikub", *flags).stdout
    assert "lay r6" in shown
    assert (printed["assume"], printed["assumption"] in " ".join(shown.split())) == ("club", True)
    assert json.loads(invoke("advise", "rummikub", *flags, "--assume", "greedy", "--json").stdout)["assume"] == "greedy"
    assert f"wins {printed['moves'][0]['win']['mean']:.0%} (" in shown
    assert "whole numbers" in invoke("advise", "rummikub", "--hand", "r1", "--others", "few", status=2).stderr


def test_the_engine_advises_on_an_open_game_and_reviews_it(tmp_path):
    call = Client()
    call("load", save=endgame().record())
    assert call.codes("advise_move", game=1, seat=0)[1] == "out_of_turn"
    moves = [one["move"] for one in call("advise_move", game=1, samples=5)["moves"]]
    assert call("check_move", game=1, move=moves[0])["cards"] == ["2C", "3C", "4C"]
    call("apply", game=1, move=moves[-1])
    thrown_away().save(path := tmp_path / "game.json")
    assert call("review_game", game=1) == json.loads(invoke("review", path, "--json").stdout)
    [lapse] = call("review_game", game=1)["lapses"]
    assert (lapse["view"]["hand"], lapse["best"]["move"]["table"]) == (["2C", "3C", "4C", "KD"], ["2C 3C 4C"])
    shown = " ".join(invoke("review", path, "--assume", "points").stdout.split())
    assert "move 2: Seat 1 lost 100%" in shown
    assert "plays on as the bot points." in shown


def test_play_advises(tmp_path):
    flags = ["--seed", 1, "--bots", "casual", "--save", tmp_path / "m.json"]
    shown = " ".join(invoke("play", "guadalupe", *flags, typed="advise\nadvise score as greedy\n").stdout.split())
    assert "1. draw" in shown
    assert shown.index("as the bot club.") < shown.index("as the bot greedy.")


def test_assist_advises_once_it_knows_the_other_hands(tmp_path):
    start = ["--players", 2, "--opened", "--table", "r3 r4 r5", "--hand", "r6", "--save", tmp_path / "game.json"]
    shown = invoke("assist", "rummikub", *start, typed="advise\nadvise 14* score as hoarder\n").stdout
    assert "as in: advise 9." in shown
    assert "1. lay r6\n     wins 100%" in shown
    assert "as the bot hoarder." in " ".join(shown.split())
