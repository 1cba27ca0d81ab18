"""Variants that use only the public API, and what each hook can do."""

import json
import pickle
from types import SimpleNamespace

import pytest

import remeld
from helpers.authoring import POKING, hook, kinds, lay, registered, sample, written
from helpers.support import DATA, finish, run
from remeld import Action, Game
from remeld._variants.registry import BUILT_IN_BOTS
from remeld.plugin import Variant, hookimpl
from remeld.testing import check_variant

pytestmark = pytest.mark.lowest
SAMPLES = ["early_knock", "high_opening", "regicide", "royal_last", "spies"]


@pytest.mark.parametrize("stem", SAMPLES)
def test_each_sample_passes_the_checks(stem):
    assert check_variant(sample(stem), deals=3).skipped == ()


@pytest.mark.parametrize("stem", SAMPLES)
def test_each_sample_is_simulated_with_every_bot_and_replays(stem, tmp_path):
    name, records = sample(stem), tmp_path / "deals.jsonl"
    lines = []
    for bot in BUILT_IN_BOTS:
        bots = [{"expert": "expert:effort=2", "master": "master:effort=8"}.get(bot, bot), "greedy", "greedy"]
        summary = remeld.simulate(name, bots=bots, deals=2, seed=1, records=records, threads=1)
        assert sum(summary.wins) >= 2
        lines += records.read_text().splitlines()
    records.write_text("\n".join(lines))
    assert len(lines) == 2 * len(BUILT_IN_BOTS)
    assert run("replay", records, "--plugin", DATA / "plugins" / f"{stem}.py").returncode == 0


def test_a_knock_in_place_of_the_draw():
    game = Game.from_cards(sample("early_knock"), ["KC 6D", "9H 6S"], stock="2C")
    assert kinds(game) == ["draw"]
    game.apply("draw")
    game.apply("pass")
    assert kinds(game) == ["knock", "draw"]
    game.apply("knock")
    assert (game.result.end, game.result.scores) == ("knock", (0, 3))


def test_a_compulsory_draw_and_an_opening_that_counts_aces_as_eleven():
    game = Game.from_cards(sample("high_opening"), ["AC AD AH 2S 3S 4S KC QD", "5H"], stock="9C")
    with pytest.raises(remeld.IllegalMove):
        game.apply(remeld.Play("AC AD AH 2S 3S 4S", "AC AD AH / 2S 3S 4S"))
    game.apply("draw")
    with pytest.raises(remeld.IllegalMove, match="33") as refusal:
        game.apply(remeld.Play("AC AD AH", "AC AD AH"))
    assert refusal.value.code == "opening_points"
    lay(game, "AC AD AH 2S 3S 4S")
    assert game.hands[0] == remeld.CardSet("KC QD 9C")


def test_a_vetoed_play_does_not_compel_but_an_allowed_one_does():
    game = Game.from_cards(sample("royal_last"), ["KC KD KH 2S 3S", "5H", "9D"], stock="7D 4S")
    assert kinds(game) == ["draw"]
    assert game.view(0).position.lay("KC KD KH") is None
    with pytest.raises(remeld.IllegalMove, match="kings wait") as refusal:
        game.apply(remeld.Play("KC KD KH", "KC KD KH"))
    assert (refusal.value.code, str(refusal.value.cards)) == ("vetoed", "KC KD KH")
    game.apply("draw")
    game.apply("draw")
    assert [str(action.play.cards) for action in game.actions] == ["2S 3S 4S"]
    with pytest.raises(remeld.IllegalMove):
        game.apply("draw")


NO_TWOS = hook("veto(action)", "return 'no twos' if action.play and '2S' in action.play.cards else None")


@pytest.mark.parametrize("base", ["shanghai", "royal-last"])
def test_a_veto_with_compulsory_play_needs_a_finder_of_its_own(base, tmp_path):
    sample("royal_last")
    with pytest.raises(remeld.PluginError, match=r"trial, remeld_veto .* add remeld_find_play"):
        registered(tmp_path, NO_TWOS, about=f"base={base!r}")


def test_a_finders_none_is_not_overruled_by_its_base(tmp_path):
    sample("royal_last")
    finder = hook("find_play(view)", "return view.position.best_play(must_keep=view.hand & '2S 2S')")
    name = registered(tmp_path, NO_TWOS, finder, about="base='royal-last'")
    assert kinds(Game.from_cards(name, ["2S 3S 4S 9C", "5H", "9D"])) == ["draw"]


def test_without_a_finder_a_smaller_play_is_found(tmp_path):
    game = Game.from_cards(registered(tmp_path, NO_TWOS), ["2S 3S 4S 5S 9C", "5H"])
    assert str(remeld.bot("greedy").choose(game.view(0)).play.cards) == "3S 4S 5S"


def test_events_skip_a_turn_announce_and_end_the_deal():
    game = Game.from_cards(sample("regicide"), ["KC KD KH 2S", "5C 6C", "KS 9D"])
    lay(game, "KC KD KH")
    assert [(event.kind, event.seat, event.detail) for event in game.events(None)] == [
        ("played", 0, None),
        ("one_card", 0, None),
        ("announced", 0, "topples a king"),
        ("missed", 1, None),
    ]
    assert (game.seat, game.view(1).state) == (2, {"coups": [0]})
    lay(game, "KS")
    assert (game.result.scores, game.result.winners, game.result.end) == ((1 - 5, 2, 1 - 5), (2,), "revolution")
    assert game.result.turns == 2
    game.undo()
    assert game.view(1).state == {"coups": [0]}


def test_secrets_are_seen_by_their_seat_alone():
    game = Game(sample("spies"), players=3, seed=4)
    game.apply(Action("peek", target=2))
    assert game.view(0).state["seen"] in game.hands[2]
    assert [set(game.view(seat).state) for seat in (1, 2)] == [{"looks", "suit", "dealt"}] * 2
    assert [game.view(seat).state["dealt"] for seat in range(3)] == list(game.hands)
    assert str(game.hands[1]).encode() not in pickle.dumps(game.view(0))
    game.view(0).state["looks"].clear()
    assert game.view(0).state["looks"] == [1, 2, 2]


def test_a_sample_gives_other_seats_secrets_too():
    view = Game(sample("spies"), players=3, seed=4).view(1)
    guess = view.sample(1)
    assert guess.view(1).state == view.state
    assert len(guess.play_out().scores) == 3


def test_chance_at_the_start_is_seeded_and_recorded():
    name = sample("spies")
    suits = [Game(name, players=2, seed=seed).view(0).state["suit"] for seed in [*range(30), *range(30)]]
    assert (set(suits), suits[:30]) == (set("CDHS"), suits[30:])
    record = Game(name, players=2, seed=0).record()
    assert record["chance"][0] == suits[0]
    assert Game.from_json(json.dumps(record | {"chance": ["S", "H"]})).view(1).state["suit"] == "H"
    with pytest.raises(remeld.RecordError, match="not a possible outcome"):
        Game.from_json(json.dumps(record | {"chance": ["X", "H"]}))


def test_an_action_that_is_not_listed_is_refused_with_the_choices():
    game = Game(sample("spies"), players=2, seed=1)
    with pytest.raises(remeld.IllegalMove, match="choose from: peek target=1"):
        game.apply(Action("peek", target=0))


def test_a_wrapper_adjusts_its_base_and_an_option_overrides_both():
    sample("spies")
    assert remeld.rules("MOLES").deck.hand_size == 8
    assert remeld.rules("spies", hand_size=4).deck.hand_size == 4


def test_options_are_typed():
    name = sample("spies")
    assert remeld.rules(name, weight=2, cover="bold").options["weight"] == 2.0
    for wrong in ({"looks": 6}, {"looks": True}, {"weight": float("nan")}, {"cover": "loud"}, {"double": 1}):
        with pytest.raises(remeld.RulesError, match=f"the option {min(wrong)} must be"):
            remeld.rules(name, **wrong)
    with pytest.raises(remeld.RulesError, match='did you mean "looks"'):
        remeld.rules(name, look=1)


def test_a_plugins_bots_play_any_variant_with_their_own_memory_and_chance():
    game = Game(sample("spies"), players=2, seed=2)
    assert remeld.bot("nosy").choose(game.view(0)).is_custom
    assert game.play_out("nosy") == game.play_out("nosy")
    game, patient = Game.from_cards("machiavelli", ["2S 3S 4S 9C", "5H"]), remeld.bot("patient")
    assert [patient.choose(game.view(0)).kind for _ in range(3)] == ["draw", "draw", "play"]
    assert remeld.bot("patient").choose(game.view(0)).kind == "draw"


def test_a_bases_advice_gives_way_to_a_later_veto(tmp_path):
    veto = hook("veto(action)", "return 'peace' if action.kind == 'zap' else None")
    game = Game.from_cards(registered(tmp_path, veto, about="base='zap'"), ["JK 9C", "5H"])
    assert remeld.bot("greedy").choose(game.view(0)).kind == "draw"


def test_illegal_advice_is_blamed_on_the_plugin(tmp_path):
    advice = hook("advise()", "return Action('zap', target=7)")
    game = Game.from_cards(registered(tmp_path, advice, about="base='zap'"), ["JK 9C", "5H"])
    with pytest.raises(remeld.PluginError, match=r"trial, remeld_advise gave Action\('zap', target=7\)"):
        game.play_out()


MEDDLING = ["changes.state['n'] += 1", "changes.secrets(0)['x'] = 1", "changes.draw(1, 2)", "changes.announce('hm')"]


@pytest.mark.parametrize(
    ("failing", "move"),
    [
        (hook("perform(changes)", *MEDDLING, "1 / 0"), "poke"),
        (hook("perform(changes)", *MEDDLING, "raise SystemExit"), "poke"),
        (hook("perform(changes)", *MEDDLING, "changes.give(0, 1, 'JK')"), "poke"),
        (hook("perform(changes)", *MEDDLING, "changes.state['f'] = open"), "poke"),
        (hook("perform(changes)", *MEDDLING, "changes.state['f'] = 'x' * 70_000"), "poke"),
        (hook("on_event(changes)", *MEDDLING, "1 / 0"), "draw"),
        (hook("veto()", "1 / 0"), "draw"),
        (hook("veto()", "return False"), "draw"),
        (hook("score_deal()", "1 / 0"), remeld.Play("2S 3S 4S", "2S 3S 4S")),
        (hook("score_deal()", "return Score([1], [0])"), remeld.Play("2S 3S 4S", "2S 3S 4S")),
    ],
)
def test_a_hook_that_fails_leaves_the_game_as_it_was(failing, move, tmp_path):
    parts = POKING, hook("start(changes)", "changes.state['n'] = 0"), hook("perform()", "pass"), failing
    game = Game.from_cards(registered(tmp_path, *parts), ["2S 3S 4S", "5H"])
    before = game.to_json(), game.view(0).state, game.hands, game.events(0)
    with pytest.raises(remeld.PluginError, match=r"in the plugin trial, remeld_\w+ "):
        game.apply(move)
    assert (game.to_json(), game.view(0).state, game.hands, game.events(0)) == before
    assert before[1] == {"n": 0}


def test_what_a_hook_keeps_cannot_change_the_game_later(tmp_path):
    keeping = hook("start(changes)", "KEPT[:] = changes, changes.state")
    meddling = hook("veto()", "KEPT[1]['n'] = 1", "KEPT[0].draw(0)")
    game = Game(registered(tmp_path, "KEPT = []", keeping, meddling), seed=1)
    with pytest.raises(remeld.PluginError, match="only while the hook"):
        game.apply("draw")
    assert game.view(0).state == {}


def test_an_endless_deal_is_stopped_with_a_reason(tmp_path):
    turn = hook("turn()", "return Turn([Phase('turn', [play(), pass_()])])")
    path = written(tmp_path, turn, hook("on_event(changes)", "changes.reset_passes()"))
    with pytest.raises(remeld.EndlessDeal, match=r"trial, seed 1, deal 0: .*10,?000 moves"):
        finish(Game(remeld.register(path), seed=1))
    done = run("simulate", "trial", "--plugin", path, "--deals", 1000, "--seed", 1)
    assert (done.returncode, "trial, seed 1, deal" in done.stderr) == (2, True)


def test_an_endless_chain_of_events_is_stopped(tmp_path):
    game = Game(registered(tmp_path, hook("on_event(changes)", "changes.announce('echo')")), seed=1)
    with pytest.raises(remeld.EndlessDeal, match="1,000 events in one move"):
        game.apply("draw")
    assert game.moves == []


def test_an_endless_list_of_actions_is_stopped(tmp_path):
    name = registered(tmp_path, POKING, hook("perform()", "pass"), hook("actions()", "while True: yield POKE"))
    with pytest.raises(remeld.PluginError, match="lists more than 10,000"):
        kinds(Game(name, seed=1))


def test_a_class_or_any_object_is_a_plugin_and_registering_again_replaces_it():
    for summary in ("first", "second"):

        class Cell:
            @hookimpl
            def remeld_variant(self):
                return Variant("cell", self.summary)

        Cell.summary = summary
        assert remeld.register(Cell) == "cell"
    assert [one.summary for one in remeld.list_variants() if one.name == "cell"] == ["second"]
    hooks = {"remeld_variant": lambda: Variant("bare"), "remeld_veto": lambda: "never"}
    name = remeld.register(SimpleNamespace(**{name: hookimpl(function) for name, function in hooks.items()}))
    assert Game(name).actions == ()


@pytest.mark.parametrize(
    ("score", "words"),
    [
        ("Score({0: 5, 1: 7}, [0])", "not a dict"),
        ("Score([5, 7], lowest({0: 7, 1: 5}))", "not a dict"),
        ("Score([5, 7], highest({0: 7, 1: 5}))", "not a dict"),
        ("Score([5, 7], [True, False])", "seats that win"),
    ],
)
def test_a_score_that_would_be_misread_is_refused(tmp_path, score, words):
    game = remeld.Game.from_cards(registered(tmp_path, hook("score_deal()", f"return {score}")), ["2H 3H 4H", "5C"])
    with pytest.raises(remeld.PluginError, match=words):
        lay(game, "2H 3H 4H")


def test_a_deal_can_be_scored_by_its_table(tmp_path):
    noting = hook(
        "on_event(event, changes)", "if event.kind == 'ended':", "    changes.state['n'] = len(changes.table)"
    )
    name = registered(tmp_path, noting, hook("score_deal(ending)", "return Score([ending.state['n'], 0], [0])"))
    game = remeld.Game.from_cards(name, ["2H 3H 4H 9C 9D 9S", "5C"])
    lay(game, "2H 3H 4H 9C 9D 9S")
    assert game.result.scores == (2, 0)


@pytest.mark.parametrize(
    ("line", "words"), [("changes.hands", "did you mean 'hand'"), ("changes.state = {}", "set its keys")]
)
def test_a_misuse_of_changes_says_what_to_write(tmp_path, line, words):
    with pytest.raises(remeld.PluginError, match=words):
        remeld.Game(registered(tmp_path, hook("start(changes)", line)))
