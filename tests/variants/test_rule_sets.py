"""Every part of the product, over a spread of rules on melds, jokers, openings and tiles."""

import json
import pickle
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

import remeld
from helpers.spread import MEDLEY, SPREAD, command_line, each_rule_set, rules_of
from helpers.support import DATA, finish
from helpers.terminal import invoke, save_as_match
from remeld import CardSet, Draft, Game, Match, studies
from remeld.engine import Engine
from remeld.json import SCHEMAS, read_action, read_draft, schema, to_data
from remeld.testing import check_variant

VALIDATORS = {name: Draft202012Validator(schema(name)) for name in SCHEMAS}


def greedy_moves(game):
    """Plays a game to its end, pausing before each move."""
    while not game.is_over:
        view = game.view(game.seat)
        action = remeld.bot("greedy").choose(view)
        yield view, action
        game.apply(action)


def valid(name, value, tiles):
    data = to_data(value, tiles=tiles)
    VALIDATORS[name].validate(data)
    return data


@each_rule_set
def test_house_rules_and_the_command_line_give_the_same_rules(name, tmp_path):
    rules, (variant, options) = rules_of(name), SPREAD[name]
    lines = [f'base = "{variant}"', "players = 2", "[options]", *(f"{k} = {json.dumps(v)}" for k, v in options.items())]
    (tmp_path / "house.toml").write_text("\n".join(lines))
    assert remeld.rules(tmp_path / "house.toml") == rules
    assert invoke("rules", *command_line(name), "--json").stdout.strip() == rules.to_json()


@each_rule_set
def test_every_bot_plays_legally_and_alike_in_both_drivers(name):
    rules = rules_of(name)
    for bots in (["random", "points"], ["hoarder", "fair-hoarder"], ["expert", "greedy"]):
        seated = [remeld.bot(bot, effort=5) if bot == "expert" else remeld.bot(bot) for bot in bots]
        game = Game(rules, seed=3)
        while not game.is_over:
            game.apply(seated[game.seat].choose(game.view(game.seat)))
        assert (
            sum(game.hands, game.view(0).table.cards + game.view(0).loose + game.view(0).retired + game.stock)
            == rules.cards
        )
    summary = remeld.simulate(rules, deals=1, seed=3)
    assert tuple(summary.mean_scores) == finish(Game(rules, seed=3)).result.scores


@each_rule_set
def test_plays_go_through_drafts_json_pickles_and_html(name):
    game, plays = Game(rules_of(name), seed=1), 0
    for view, action in greedy_moves(game):
        if action.play is None:
            continue
        tiles, plays = plays % 2 == 1, plays + 1
        assert read_action(valid("action", action, tiles), game) == action
        assert read_action({"cards": str(action.play.cards)}, game).play.cards == action.play.cards
        assert CardSet(valid("view", view, tiles)["hand"]) == view.hand
        hint, draft = view.position.hint(action.play), Draft(game)
        valid("hint", hint, tiles)
        draft.arrange(str(hint.play.table), hint.play.loose)
        assert read_draft(valid("draft", draft, tiles), game).play() == draft.play() == hint.play
        assert draft.opening is None or draft.opening.worth >= draft.opening.needed
        for value in (view, action, hint, view.position, view.table):
            assert pickle.loads(pickle.dumps(value)) == value
        shown = len(view.table.cards) + len(view.hand) + len(view.loose) + len(view.retired)
        assert view._repr_html_().count('role="img"') == shown
    assert plays > 1
    for event in game.events(None):
        valid("event", event, False)


@each_rule_set
def test_a_position_can_be_set_up_from_its_text(name):
    game = Game(rules_of(name), seed=1)
    *_, (view, action) = ((view, action) for view, action in greedy_moves(game) if action.play)
    loose = str(view.loose)
    staged = Game.from_cards(
        game.rules, [str(view.hand), [*view.unseen][:1]], "", loose, table=str(view.table), opened=True
    )
    if "play" not in [one.kind for one in staged.actions]:
        staged.apply("draw")
    staged.apply(remeld.Play(str(action.play.cards), str(action.play.table), action.play.loose, rules=game.rules))
    assert Game.from_json(staged.to_json()).view(0) == staged.view(0)


def test_saves_records_and_pickles_open_in_a_fresh_process(tmp_path):
    expected = []
    for number, name in enumerate(SPREAD):
        match = finish(Match(rules_of(name), seed=1))
        match.save(tmp_path / f"{number}.json")
        (tmp_path / f"{number}.pickle").write_bytes(pickle.dumps((match.view(0).table, match.view(0), match)))
        assert json.loads(match.to_json())["format"] == 3
        expected.append(f"{match.view(0).table} {match.result.scores}")
    program = f"""
import pickle, remeld
remeld.register({str(MEDLEY)!r})
for number in reversed(range({len(SPREAD)})):
    table, view, match = pickle.load(open(f"{{number}}.pickle", "rb"))
    loaded = remeld.Match.load(f"{{number}}.json")
    assert view == loaded.view(0) == match.view(0) and view.table == table
    print(table, loaded.result.scores)
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.splitlines()[::-1] == expected, done.stderr


def test_a_seeded_deal_does_not_depend_on_the_order_in_which_wild_tiles_were_named():
    program = f"""
import sys, remeld
for name in sys.argv[1:]:
    remeld._core.name_tile(name)
for bot in ("random", "greedy", "expert:effort=2"):
    game, player = remeld.Game("twist", 2, seed=5, **{SPREAD["twist"][1]}), remeld.bot(bot)
    while not game.is_over:
        game.apply(player.choose(game.view(game.seat)))
    print(game.to_json())
"""
    first, second = (
        subprocess.run([sys.executable, "-c", program, *names], capture_output=True, check=True).stdout
        for names in ([], ["other", "mirror", "change"])
    )
    assert first == second


@each_rule_set
def test_a_simulation_is_kept_and_replayed(name, tmp_path):
    records, folder = tmp_path / "records.jsonl", tmp_path / "results"
    summary = remeld.simulate(rules_of(name), deals=3, seed=1, threads=2, records=records, out=folder)
    assert studies.load(folder).summaries[0].wins == summary.wins
    assert "Deal 2" in invoke("replay", records, "--plugin", MEDLEY).stdout.title()


def test_the_new_options_are_swept_on_processes(tmp_path):
    sweeps = "--sweep", "suits=4,5", "--sweep", "groups=true,false", "--sweep", "jokers_per_meld=1,none"
    common = "simulate", *command_line("medley"), "--deals", 4, "--seed", 1, "--json", *sweeps
    here, there = (json.loads(invoke(*common, *more).stdout) for more in ([], ["--processes", 2]))
    assert [one["turns"] for one in here] == [one["turns"] for one in there]
    assert len({one["turns"] for one in here}) > 3


@each_rule_set
def test_the_terminal_plays_a_deal(name, tmp_path):
    typed = "help\nrules\n" + "hint\nbest\ndraw\npass\n" * 60 + "quit\n"
    arguments = "play", *command_line(name), "-omatch_deals=1", "--seed", 1, "--save", tmp_path / "match.json"
    assert "The match is over" in invoke(*arguments, typed=typed).stdout


def test_wild_ranks_and_tiles_are_typed_in_the_terminal(tmp_path):
    game = Game.from_cards(
        rules_of("medley"), ["7H 8H 2C 4S 4D jester KD QD rose 9C", "AC 9S"], stock="6C 6D", opened=True
    )
    path, typed = save_as_match(tmp_path / "match.json", game), "7H 8H 2C=9H\n4S 4D jester=4C\nrose QD KD\nquit\n"
    invoke("play", "--resume", path, "--plugin", MEDLEY, typed=typed)
    assert {"7H 8H 2C=9H", "4S 4D jester=4C"} < {*map(str, Match.load(path).view(0).table)}


@each_rule_set
def test_the_engine_plays_a_deal(name):
    rules, call, (variant, options) = rules_of(name), Engine().call, SPREAD[name]
    about = {"variant": variant, "players": 2, "options": options}
    status = call("create", about | {"seed": 1, "tiles": rules.tiles})
    game = {"game": status["game"]}
    while not status["is_over"]:
        view = call("view", game | {"seat": status["to_move"]})
        position = {key: view[key] for key in ("hand", "table", "loose")} | {"opened": view["opened"][view["seat"]]}
        done = call("bot_move", game)
        if (move := done["move"])["action"] == "play":
            assert len(call("solve", about | position)["cards"]) == len(move["cards"])
            assert (
                call("check", about | position | {"new_table": move["table"], "new_loose": move["loose"]})["cards"]
                == move["cards"]
            )
        status = done["status"]
    assert call("load", {"save": call("save", game), "tiles": rules.tiles})["result"] == status["result"]


@each_rule_set
def test_the_variant_passes_its_checks(name):
    variant, options = SPREAD[name]
    rules_of(name)
    assert check_variant(variant, players=2, deals=1, **options).deals == 1


@pytest.mark.parametrize(("stem", "scores"), [("game-tiles-2", (-28, 28)), ("game-melds-2", (0, 3))])
def test_a_stored_game_of_format_2_opens(stem, scores):
    rules_of("medley")
    assert Game.load(DATA / "formats" / f"{stem}.json").result.scores == scores
