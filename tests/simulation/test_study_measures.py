"""Measures of each deal, native and users' own, and the table of turns."""

import json
import math
import threading
from collections import Counter

import duckdb
import numpy
import pandas
import polars
import pytest

import remeld
from helpers.simulation import (
    OWN_MEASURES,
    QUICK,
    QUICK_ARGUMENTS,
    bounds,
    fraction,
    rows,
    shards,
    snapshot,
    stop_at,
    t_interval,
)
from helpers.support import finish, run
from remeld import studies

pytestmark = pytest.mark.lowest


def by_hand(game):
    """The native measures, and the turns, from nothing but the public moves and views."""
    again, seats, turns = remeld.Game(game.rules, seed=game.seed, deal=game.deal), range(game.rules.players), {}
    hands, plays = [again.hands], [[] for _ in seats]
    for seat, action in game.moves:
        turn = turns.setdefault(again.view(seat).turns, Counter(seat=seat))
        again.apply(action)
        laid, view = list(action.play.cards) if action.play else [], again.view(seat)
        turn.update(draws=action.kind == "draw", plays=bool(laid), cards_laid=len(laid))
        turn.update(jokers_laid=sum(card.is_joker for card in laid))
        turn["hand_size"], turn["stock_size"] = len(view.hand), view.stock_size
        turn["table_size"] = sum(map(len, view.table))
        hands.append(again.hands)
        plays[seat].append(len(laid))
    row = {}
    for seat in seats:
        own = [turn for turn in turns.values() if turn["seat"] == seat]
        row |= {f"{name}_{seat}": sum(turn[name] for turn in own) for name in ("plays", "draws", "jokers_laid")}
        row[f"first_play_{seat}"] = next((place for place, turn in enumerate(own, 1) if turn["plays"]), None)
        row[f"largest_play_{seat}"] = max(plays[seat], default=0)
        row[f"largest_hand_{seat}"] = max(len(held[seat]) for held in hands)
    return row, [{"turn": number, **turn} for number, turn in turns.items()]


@pytest.mark.parametrize("variant", ["rummikub", "carousel", "shanghai", "guadalupe", "zap"])
def test_native_measures_and_turns_are_those_of_the_moves(variant, tmp_path):
    places = {"out": tmp_path / "deals", "turn_table": tmp_path / "turns"}
    remeld.simulate(
        variant, bots="random,greedy,hoarder", deals=12, rotate=True, measures="common", threads=1, **places
    )
    study, turns = studies.load(tmp_path / "deals"), pandas.read_parquet(tmp_path / "turns")
    for row in rows(tmp_path / "deals"):
        measures, expected = by_hand(study.game(row["index"]))
        assert measures.items() <= row.items()
        found = turns[turns["index"] == row["index"]].drop(columns=["index", "setting"])
        assert found.to_dict("records") == expected


def test_means_and_intervals_follow_from_the_rows(tmp_path):
    arguments = {"bots": "random,greedy", "deals": 80, "measures": ["plays", *OWN_MEASURES], "threads": 1}
    summary = remeld.simulate("machiavelli", **QUICK, **arguments, out=tmp_path)
    table, found = rows(tmp_path), summary.measures
    assert list(found) == ["plays", "fraction", "left", "long"]
    assert [row["fraction"] for row in table] == [row["turns"] / 7 for row in table]
    assert bounds(found["fraction"].overall) == t_interval([row["fraction"] for row in table])
    assert (found["fraction"].by_seat, found["fraction"].by_bot) == ([], {})
    assert bounds(found["plays"].overall) == t_interval([(row["plays_0"] + row["plays_1"]) / 2 for row in table])
    assert bounds(found["plays"].by_order[0]) == t_interval([row[f"plays_{row['first']}"] for row in table])
    assert bounds(found["left"].by_bot["greedy"]) == t_interval([row["left_1"] for row in table])
    present = [row["long"] for row in table if row["long"] is not None]
    assert 2 < len(present) < len(table)
    assert bounds(found["long"].overall) == t_interval(present)
    assert studies.load(tmp_path).summaries == [summary]


@pytest.mark.parametrize("size", [{"deals": 60}, {"matches": 12, "match_deals": 3}], ids=["deals", "matches"])
def test_threads_processes_shards_and_resuming_change_nothing(size, tmp_path):
    def simulate(name, **means):
        places = {"out": tmp_path / name, "turn_table": tmp_path / f"{name}-turns"}
        arguments = QUICK | size | {"bots": "random,greedy", "rotate": True, "measures": ["common", *OWN_MEASURES]}
        summary = remeld.simulate("machiavelli", **arguments, **places, **means)
        return summary, rows(places["out"]), polars.read_parquet(places["turn_table"]).rows()

    with pytest.raises(KeyboardInterrupt):
        simulate("resumed", threads=1, progress=stop_at(5))
    assert simulate("one", threads=1) == simulate("two", processes=2, shard_size=7) == simulate("resumed", threads=1)


def test_a_table_of_turns_can_be_added_later_or_mended(tmp_path):
    def simulate(**places):
        return studies.sweep("machiavelli", {"jokers": [0, 2]}, **QUICK, deals=30, out=tmp_path / "deals", **places)

    simulate(shard_size=10)
    before = snapshot(tmp_path / "deals")
    summaries = simulate(turn_table=tmp_path / "turns")
    shards(tmp_path / "turns")[1].unlink()
    assert simulate(turn_table=tmp_path / "turns") == summaries
    assert snapshot(tmp_path / "deals") == before
    counts = duckdb.sql(f"SELECT index, setting, count(*) FROM '{tmp_path}/turns/*.parquet' GROUP BY ALL ORDER BY ALL")
    assert counts.fetchall() == [(row["index"], row["setting"], row["turns"]) for row in rows(tmp_path / "deals")]
    with pytest.raises(remeld.InputError, match="the turns of a different run"):
        remeld.simulate("tahiti", out=tmp_path / "other", turn_table=tmp_path / "turns")
    assert not (tmp_path / "other").exists()


def test_a_measure_that_raises_is_named_with_its_deal_and_the_run_resumes(tmp_path):
    def simulate(bad, folder):
        def length(game):
            return game.result.turns // (game.deal != bad)

        return remeld.simulate("machiavelli", **QUICK, deals=60, seed=3, measures=length, shard_size=10, out=folder)

    with pytest.raises(studies.MeasureError, match="seed 3, deal 45: the measure length raised ZeroDivisionError"):
        simulate(45, tmp_path / "broken")
    assert 40 <= len(polars.read_parquet(tmp_path / "broken")) == studies.load(tmp_path / "broken").done <= 45
    assert simulate(None, tmp_path / "broken") == simulate(None, tmp_path / "whole")


@pytest.mark.parametrize(
    "answer", ["7", math.inf, 10**400, [1], [1, "2"], {"a": {"b": 1}}, {"new": 1}, [1, 2], 1j], ids=lambda _: ""
)
def test_an_answer_that_fits_no_column_is_refused(answer):
    with pytest.raises(studies.MeasureError, match="seed 0, deal 2: the measure odd gave"):
        remeld.simulate("tahiti", 2, measures={"odd": lambda game: answer if game.deal == 2 else 1}, threads=1)


def test_any_kind_of_number_will_do_and_some_may_be_missing():
    measures = {
        "flag": lambda game: numpy.bool_(game.deal % 2),
        "array": lambda game: numpy.array([game.deal, math.nan]),
        "late": lambda game: None if game.deal < 3 else (1, 2),
        "never": lambda game: None,
        "meddling": lambda game: game.undo(),
        "over": lambda game: game.is_over,
    }
    summary = remeld.simulate("tahiti", 2, deals=4, measures=measures, threads=1)
    found = summary.measures
    assert (found["flag"].overall.mean, found["array"].overall.mean, found["over"].overall.mean) == (0.5, 1.5, 1)
    assert (found["array"].by_seat[1], found["never"].overall) == (None, None)
    assert bounds(found["late"].by_seat[1]) == (2, None, None)
    assert "never" in str(summary)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"measures": "play"}, "did you mean 'plays'"),
        ({"measures": 3}, "a function of a Game, not 3"),
        ({"measures": lambda game: 1}, "cannot be named '<lambda>'"),
        ({"measures": {"Turns": fraction}}, "already a column Turns"),
        ({"measures": {"score": lambda game: game.result.scores}}, "already a column score_0"),
        ({"measures": [fraction, fraction]}, "already a column fraction"),
        ({"measures": {"mine": "plays"}}, "another name"),
        ({"measures": "none.py:mine"}, "cannot read none.py"),
        ({"turn_table": "turns"}, "give out as well"),
        ({"turn_table": "deals/turns", "out": "deals"}, "outside deals"),
        ({"turn_table": "deals", "out": "deals"}, "outside deals"),
    ],
)
def test_bad_measures_are_refused_and_write_nothing(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(remeld.InputError, match=cause):
        remeld.simulate("machiavelli", **arguments)
    assert not list(tmp_path.iterdir())


def test_a_folder_does_not_resume_with_other_measures(tmp_path):
    remeld.simulate("tahiti", deals=3, measures=fraction, threads=1, out=tmp_path)
    for measures, cause in ((None, "the measures fraction, not none"), ({"fraction": lambda game: 1}, "differently")):
        with pytest.raises(remeld.InputError, match=cause):
            remeld.simulate("tahiti", deals=3, measures=measures, threads=1, out=tmp_path)


def test_the_command_takes_measures_and_the_report_shows_them(tmp_path):
    (tmp_path / "mine.py").write_text("def moves(game):\n    return len(game.moves)\n")
    measures = "--measure", "largest-hand,draws", "--measure", "mine.py:moves"
    arguments = "simulate", *QUICK_ARGUMENTS, "--deals", 20, *measures, "--out", "deals", "--turn-table", "turns"
    printed = json.loads(run(*arguments, "--json", cwd=tmp_path).stdout)
    assert list(printed["measures"]) == ["largest_hand", "draws", "moves"]
    assert printed["measures"]["moves"]["overall"] == printed["length"]
    study = studies.load(tmp_path / "deals")
    for text in (str(study.summaries[0]), study.report().read_text(encoding="utf-8")):
        assert f"{study.summaries[0].measures['largest_hand'].overall:.2f}" in text


@pytest.mark.parametrize("variant", ["carousel", "zap"])
def test_a_measure_is_given_the_whole_game_whoever_played_it(variant):
    def same(game):
        again = finish(remeld.Game(variant, seed=1, deal=game.deal))
        facts = [(one.to_json(), one.events(0), one.view(1), one.result, one.stock) for one in (game, again)]
        for one in (game, again):
            one.undo()
        return facts[0] == facts[1] and game.hands == again.hands

    assert remeld.simulate(variant, deals=6, seed=1, measures=same, threads=1).measures["same"].overall.mean == 1


@pytest.mark.filterwarnings("error")
def test_a_measure_that_cannot_be_pickled_runs_on_threads():
    lock = threading.Lock()

    def apart(game):
        with lock:
            return threading.current_thread() is not threading.main_thread()

    assert remeld.simulate("tahiti", deals=9, measures=apart, threads=2).measures["apart"].overall.mean == 1
