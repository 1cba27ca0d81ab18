"""Saving and loading games and matches."""

import json
import os
import pickle
import sys

import pytest

import remeld
from helpers.support import DATA, VARIANTS, finish
from helpers.terminal import invoke
from remeld import Game, Match, RecordError
from remeld._play.match import _DEALS_KEPT_WHOLE
from remeld._play.records import MOST_BYTES
from remeld.plugin import Variant, hookimpl

PINNED = DATA / "formats"


def advanced(game, moves):
    player = remeld.bot("random")
    while moves and not game.is_over:
        game.apply(player.choose(game.view(game.seat)))
        moves -= 1
    return game


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("moves", [0, 25, 10_000])
@pytest.mark.parametrize("kind", [Game, Match])
def test_a_loaded_game_goes_on_as_the_original(kind, moves, variant, tmp_path):
    original = advanced(kind(variant, players=3, seed=moves, match_deals=2), moves)
    original.save(tmp_path / "save.json")
    twins = kind.load(tmp_path / "save.json"), kind.from_json(original.to_json()), pickle.loads(pickle.dumps(original))
    for twin in twins:
        assert [twin.view(seat) for seat in range(3)] == [original.view(seat) for seat in range(3)]
    ending = finish(original, "random").to_json()
    assert [finish(twin, "random").to_json() for twin in twins] == [ending] * 3


def test_a_loaded_match_can_be_undone_to_its_start():
    match = Match("zap", players=2, seed=4)
    history = [match.to_json()]
    while not match.is_over:
        history.append(advanced(match, 1).to_json())
    match = Match.from_json(history.pop())
    for earlier in reversed(history):
        match.undo()
        assert match.to_json() == earlier


def test_the_cards_of_a_record_need_not_be_those_of_its_seed():
    game = Game.from_cards("machiavelli", ["2C 3C 4C", "9H"], stock="KS", first=1)
    game.apply("draw")
    loaded = Game.from_json(game.to_json())
    assert (loaded.seat, loaded.hands) == (0, (remeld.CardSet("2C 3C 4C"), remeld.CardSet("9H KS")))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_has_saved_it(encoding, tmp_path):
    match = advanced(Match("tahiti", seed=1), 30)
    (tmp_path / "save.json").write_text(json.dumps(json.loads(match.to_json()), indent=2), encoding, newline="\r\n")
    assert Match.load(tmp_path / "save.json").to_json() == match.to_json()


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


DAMAGE = {
    "whole, valid JSON": lambda text: text[:-20],
    "too large": lambda text: text + " " * MOST_BYTES,
    "nested too deeply": lambda text: '{"x":' + "[" * 1_000_000,
    "needs a newer version": lambda text: '{"format": 4, "all": "changed"}',
    "not a record or a save": lambda text: "[]",
    "unknown variant 'os.system'": changed(variant="os.system"),
    "unknown variant 'house.toml'": changed(variant="house.toml"),
    "unknown option": changed(options={"__class__": 1}),
    "the seed": changed(seed=-1),
}


@pytest.mark.parametrize("cause", DAMAGE)
@pytest.mark.parametrize("kind", [Game, Match])
def test_a_damaged_file_is_refused_with_its_cause(kind, cause, tmp_path):
    (tmp_path / "save.json").write_text(DAMAGE[cause](kind("zap", seed=1).to_json()))
    with pytest.raises(RecordError, match=rf"save\.json.*{cause}"):
        kind.load(tmp_path / "save.json")


def test_the_wrong_kind_of_file_says_what_opens_it(tmp_path):
    with pytest.raises(RecordError, match="open it with Match"):
        Game.from_json(Match("zap").to_json())
    with pytest.raises(RecordError, match="open it with Game"):
        Match.from_json(Game("zap").to_json())
    for path in (tmp_path, tmp_path / "missing.json"):
        with pytest.raises(RecordError, match="cannot read"):
            Game.load(path)


@pytest.mark.parametrize("path", [None, 3, b"save.json", "a\0b", "\ud800"])
def test_what_cannot_name_a_file_is_refused(path, tmp_path, monkeypatch):
    if path == "\ud800" and os.name == "nt":
        pytest.skip("Windows allows it")
    monkeypatch.chdir(tmp_path)
    for use in (Game.load, Game("zap").save):
        with pytest.raises(remeld.InputError, match="expected the path"):
            use(path)


def test_a_match_refuses_deals_that_are_not_its_own():
    saved = json.loads(finish(Match("machiavelli", players=2, seed=1)).to_json())
    first, second = saved["deals"]
    unfinished = Game("machiavelli", players=2, seed=1).record()
    for deals, cause in (
        ([second, first], "deal 0: its rules, seed or number"),
        ([first, second, second], "deal 2: the match is already over"),
        ([unfinished, second], "deal 1: the deal before is not over"),
    ):
        with pytest.raises(RecordError, match=cause):
            Match.from_json(json.dumps(saved | {"deals": deals}))


def test_a_failed_write_leaves_the_old_save_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    game, path = Game("zap", seed=1), tmp_path / "save.json"
    game.save(path)
    before = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(remeld.RemeldError, match="No space"):
        advanced(game, 3).save(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_saving_keeps_a_link_and_a_mode(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    Game("zap", seed=5).save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, Game.load(real).seed) == (True, 0o600, 5)


def test_pinned_records_open():
    lines = (PINNED / "records-1.jsonl").read_text("utf-8").splitlines()
    for line in lines:
        assert list(Game.from_json(line).result.scores) == json.loads(line)["scores"]
    assert len(lines) == 9


@pytest.mark.parametrize(("name", "kind"), [("game", Game), ("match", Match)])
def test_pinned_saves_and_pickles_open(name, kind):
    saved = json.loads((PINNED / f"{name}-1.json").read_bytes())
    moves = saved.get("deals", [saved])[-1]["moves"]
    assert any(move["action"] == "zap" for move in moves)
    for loaded in (kind.load(PINNED / f"{name}-1.json"), pickle.loads((PINNED / f"{name}-1.pickle").read_bytes())):
        assert getattr(loaded, "game", loaded).record()["moves"] == moves
        assert finish(loaded).result.winners


def test_a_pinned_sitting_resumes_with_its_seats(tmp_path):
    assert Match.load(PINNED / "play-1.json").rules.variant == "carousel"
    shown = invoke("play", "--resume", PINNED / "play-1.json", "--save", tmp_path / "copy.json").stdout
    assert "North (seat 0), South (seat 1), Bot 2 (hoarder)." in shown


def test_a_match_may_be_larger_than_any_one_record(tmp_path, monkeypatch):
    match, path = finish(Match("machiavelli", 2, seed=1, match_deals=12)), tmp_path / "save.json"
    for module in ("records", "saves"):
        monkeypatch.setattr(f"remeld._play.{module}.MOST_BYTES", len(match.to_json()) // 4)
    monkeypatch.setattr("remeld.cli._replay.MOST_BYTES", 0)
    match.save(path)
    assert Match.load(path).result == pickle.loads(pickle.dumps(match)).result == match.result
    assert "Checked 12 deals" in invoke("replay", path, "--check").stdout


def test_a_finished_deal_keeps_its_record_in_place_of_its_moments():
    match = finish(Match("zap", 2, seed=1, match_deals=_DEALS_KEPT_WHOLE + 2))
    early, alone = match.games[0], finish(Game(match.rules, seed=1))
    assert early._frame.before is None
    assert (early.moves, early.events(0), early.view(1)) == (alone.moves, alone.events(0), alone.view(1))
    result = match.result
    while match.results:
        match.undo()
    assert finish(match).result == result


@pytest.mark.parametrize("kind", [Game, Match])
def test_a_save_is_of_one_moment_while_another_thread_moves(kind):
    """The other thread is played by a profiler, which cuts in at every call and return unless it is locked out."""
    played, player = kind("machiavelli", 2, seed=1, packs=1, hand_size=5), remeld.bot("greedy")

    def back_and_forth():
        while True:
            while not played.is_over:
                yield played.apply(player.choose(played.view(played.seat)))
            while played.move_count:
                yield played.undo()

    def cut_in(*event):
        if kind is Game or not played._lock._is_owned():
            next(moves)

    moves, texts, profiler = back_and_forth(), set(), sys.getprofile()
    played.to_json()
    for _ in range(100):
        sys.setprofile(cut_in)
        try:
            texts.add(played.to_json())
        finally:
            sys.setprofile(profiler)
    assert len(texts) > 3
    assert all(kind.from_json(text).to_json() == text for text in texts)


def test_the_releases_pickles_of_other_values_open():
    kept, game = pickle.loads((PINNED / "values-1.pickle").read_bytes()), Game("zap", 3, seed=1)
    assert kept["view"] == kept["sample"].view(0) == game.view(0)
    assert (kept["draft"].problems[0].code, len(kept["draft"].laid)) == ("invalid_meld", 2)
    assert (kept["result"].deals[0].end, kept["event"].detail, str(kept["bot"])) == ("out", "out", "expert:effort=3")
    kept["draft"].move(kept["draft"].laid, 0, "hand")
    assert kept["draft"].hand == game.hands[0]


def test_a_match_keeps_its_seats_and_plugins(tmp_path):
    saved = json.loads((PINNED / "play-1.json").read_bytes()) | {"plugins": ["/games/house.py"]}
    match = Match.from_json(json.dumps(saved))
    for twin in (match, match.copy(), pickle.loads(pickle.dumps(match))):
        twin.save(tmp_path / "again.json")
        again = json.loads((tmp_path / "again.json").read_bytes())
        assert (again["seats"], again["plugins"]) == (saved["seats"], saved["plugins"])


@pytest.mark.parametrize("kind", [Game, Match])
def test_a_save_goes_on_from_any_of_its_moves(kind):
    played = kind("zap", 2, seed=4, hand_size=4, match_deals=_DEALS_KEPT_WHOLE + 2)
    history = [played.to_json()]
    while not played.is_over:
        played.apply(remeld.bot("greedy").choose(played.view(played.seat)))
        history.append(played.to_json())
    loaded = kind.from_json(history[-1])
    for moves in (len(history) - 1, len(history) // 2, 3, 0):
        loaded.rewind(moves)
        assert loaded.to_json() == history[moves]
        assert finish(loaded).to_json() == history[-1]
    with pytest.raises(remeld.InputError, match="the number of moves"):
        loaded.rewind(len(history))


def test_a_match_of_chosen_cards_passes_the_start_on_and_opens_again():
    class Backwards:
        @hookimpl
        def remeld_variant(self):
            return Variant("backwards", base="machiavelli")

        @hookimpl
        def remeld_next_starter(self, standing):
            return (standing.last_starter - 1) % 3

    for variant, starter in (("machiavelli", 0), (remeld.register(Backwards), 1)):
        match = Match.from_cards(variant, ["9S", "KD", "5H"], table="2H 3H 4H", first=2)
        match.apply(match.hint().play)
        assert (match.results[0].winners, match.seat, Match.from_json(match.to_json()).seat) == ((2,), starter, starter)
