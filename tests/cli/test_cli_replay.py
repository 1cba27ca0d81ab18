"""`remeld replay`."""

import json

import pytest

from helpers.support import DATA, VARIANTS, finish
from helpers.terminal import invoke
from remeld import Action, Game, Match

SHOWN = """\
Deal 0: zap, 2 players, seed 0
  Seat 0  2C 3C 4C  9H  JK
  Seat 1  5C  KD
    1. Seat 0 laid 2C 3C 4C
          [2C] [3C] [4C]
    2. Seat 1 laid 5C. Seat 1 called: one card left
          2C 3C 4C [5C]
    3. Seat 0 chose zap target=1. Seat 0 put JK out of the game. Seat 0 gave 9H to Seat 1. Seat 0 went out
Won by Seat 0
  Runs    2C 3C 4C 5C
  Seat 0  empty
  Seat 1  KD  9H
  Scores  0  2

Checked 1 deal and 3 moves: every move and score is right.
"""


def short_record():
    game = Game.from_cards("zap", ["2C 3C 4C 9H JK", "5C KD"])
    for cards in ("2C 3C 4C", "5C"):
        game.apply(game.view(game.seat).position.lay(cards))
    game.apply(Action("zap", target=1))
    return game.record()


def test_it_shows_a_deal_move_by_move():
    assert invoke("replay", "-", typed=json.dumps(short_record())).stdout == SHOWN
    assert "  Runs    2C 3C 4C [5C]\n" in invoke("replay", "-", "--tables", typed=json.dumps(short_record())).stdout


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_replays_what_simulate_records(variant, tmp_path):
    path = tmp_path / "deals.jsonl"
    invoke("simulate", variant, "--players", 3, "--deals", 3, "--seed", 1, "--bots", "random", "--records", path)
    moves = sum(len(json.loads(line)["moves"]) for line in path.read_text().splitlines())
    assert json.loads(invoke("replay", path, "--json").stdout) == {"deals": 3, "moves": moves}
    shown = invoke("replay", path, "--deal", 1).stdout
    assert shown.startswith(f"Deal 1: {variant}, 3 players, seed 1\n")
    assert "Checked 1 deal " in shown
    assert (" tile" in shown or " r" in shown.splitlines()[1]) == (variant in ("rummikub", "sabra", "twist"))


def test_it_replays_a_deal_of_a_results_folder(tmp_path):
    folder, records = tmp_path / "run", tmp_path / "deals.jsonl"
    for destination in (("--out", folder), ("--records", records)):
        invoke("simulate", "tahiti", "--deals", 5, "--seed", 2, *destination)
    assert invoke("replay", folder, "--deal", 3).stdout == invoke("replay", records, "--deal", 3).stdout
    assert "--deal" in invoke("replay", folder, status=2).stderr


@pytest.mark.parametrize(
    ("move", "fields", "cause"),
    [
        (1, {"seat": 0}, "move 2: it is the turn of seat 1, not of seat 0, whose play ended the turn"),
        (1, {"arguments": {"target": 0}}, "move 2: a play takes no arguments"),
        (1, {"table": ["2C 3C 4C 5C 6C"]}, "move 2: the hand has no 6C"),
        (1, {"cards": ["KD"]}, "move 2: the play names the cards KD"),
        (1, {"table": None}, "move 2: a play needs"),
        (0, {"action": "knock"}, "move 1: knock is not allowed"),
        (2, {"arguments": {"target": 0}}, "move 3: "),
        (2, {"chance": ["AS"]}, "move 3: the recorded chance"),
        (2, {"chance": ["9H", "9H"]}, "move 3: more outcomes"),
        (None, {"scores": [0, 3]}, "after move 3: the record has scores [0, 3], but the moves give [0, 2]"),
        (None, {"winners": [1]}, "after move 3: the record has winners"),
        (None, {"end": "blocked"}, "after move 3: the record has end"),
        (None, {"moves": []}, 'after move 0: the record has end "out", but the deal is not over'),
        (None, {"stock": []}, "the deal: the deal lacks"),
        (None, {"format": 4}, "it is in format 4"),
    ],
)
def test_it_names_the_line_and_the_move_that_is_wrong(move, fields, cause):
    good, bad = json.dumps(short_record()), short_record()
    (bad if move is None else bad["moves"][move]).update(fields)
    done = invoke("replay", "-", "--check", typed=f"{good}\n\n{json.dumps(bad)}\n{good}\n", status=2)
    assert f"line 3: {cause}" in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("broken", ['{"format": 1, "hands": [', '{"format": 1, "vari', "oops"])
def test_it_names_a_line_that_is_not_json(place, broken):
    lines = [json.dumps(short_record())] * 2
    lines.insert(place, broken)
    assert f"line {place + 1}: it is not" in invoke("replay", "-", typed="\n".join(lines), status=2).stderr


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_it_reads_saves_however_they_are_laid_out(indent, tmp_path):
    match, game = finish(Match("carousel", seed=1, match_deals=2)), Game("zap", seed=1)
    texts = [json.dumps(json.loads(saved.to_json()), indent=indent) for saved in (match, game)]
    (tmp_path / "saves.json").write_text("\n".join(texts), "utf-16", newline="\r\n")
    shown = invoke("replay", tmp_path / "saves.json").stdout
    assert f"The match was won by Seat {match.result.winners[0]}" in shown
    assert "Not over: Seat 0 to move" in shown
    assert "Checked 3 deals" in shown


def test_a_fault_in_a_match_names_its_deal():
    saved = json.loads(finish(Match("machiavelli", players=2, seed=1)).to_json())
    saved["deals"][1]["moves"][4]["seat"] = 7
    assert "line 1: deal 1: move 5: " in invoke("replay", "-", typed=json.dumps(saved), status=2).stderr


def test_nothing_to_replay_is_bad_input():
    assert "holds no deals" in invoke("replay", "-", typed="\n", status=2).stderr
    assert "holds no deal 99" in invoke("replay", DATA / "formats" / "records-1.jsonl", "--deal", 99, status=2).stderr


def test_a_plugins_records_need_the_plugin():
    plugin = ("--plugin", DATA / "plugins" / "swap.py")
    record = json.dumps(Game("machiavelli").record() | {"variant": "swap"})
    assert "unknown variant 'swap'" in invoke("replay", "-", typed=record, status=2).stderr
    assert "Checked 1 deal" in invoke("replay", "-", *plugin, typed=record).stdout


def test_a_deal_that_was_set_up_part_way_is_shown_with_its_table():
    shown = invoke("replay", DATA / "formats" / "game-part-way-2.json").stdout
    assert "8H 9H JK=TH" in shown.partition("    1. ")[0]
