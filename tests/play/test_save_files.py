"""Saves as files: their encodings, their modes, and what they may replace."""

import json
import os
import sys
from types import SimpleNamespace

import pytest

import remeld
from helpers.support import DATA, finish
from helpers.terminal import invoke
from remeld import Game, InputError, Match, RecordError
from remeld._support.writing import sync


def named(kind):
    game = kind("machiavelli", 2, seed=1)
    game.data = {"name": "Łukasz", "town": "X"}
    return game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("kind", [Game, Match])
def test_a_name_survives_every_encoding_of_json(kind, encoding, tmp_path):
    path = tmp_path / "save.json"
    path.write_text(
        json.dumps(json.loads(named(kind).to_json()), indent=1, ensure_ascii=False), encoding, newline="\r\n"
    )
    kind.load(path).save(path)
    assert kind.load(path).data["name"] == "Łukasz"


@pytest.mark.parametrize("kind", [Game, Match])
def test_a_bad_byte_is_named_and_never_repaired(kind, tmp_path):
    path, text = tmp_path / "save.json", named(kind).to_json()
    path.write_bytes(data := b"\n" + text.encode().replace(b'"X"', b'"\xe9"'))
    cause = f"byte 0xE9 at line 2, column {text.rindex('X') + 1} is not valid UTF-8"
    for read in (lambda: kind.load(path), lambda: kind.from_json(data)):
        with pytest.raises(RecordError, match=cause):
            read()
    assert "line 2: byte 0xE9" in invoke("replay", path, status=2).stderr
    assert "byte 0xE9" in invoke("play", "--resume", path, status=2).stderr
    assert path.read_bytes() == data


def test_half_a_character_of_utf_16_is_refused(tmp_path):
    (path := tmp_path / "save.json").write_bytes(named(Game).to_json().encode("utf-16") + b"\n")
    with pytest.raises(RecordError, match=r"byte 0x0A .* UTF-16"):
        Game.load(path)
    assert "byte 0x0A" in invoke("replay", path, status=2).stderr


WRITERS = {
    "game": lambda path: Game("machiavelli", seed=1).save(path),
    "match": lambda path: Match("machiavelli", seed=1).save(path),
    "records": lambda path: remeld.simulate("machiavelli", deals=2, records=path),
}
OTHERS = {
    "notes": b'{"note": "milk"}\n{"note": "eggs"}\n',
    "settings": b'{"format": 1, "moves": [], "deals": []}',
    "picture": b"\x89PNG\r\n\x1a\n\0\0",
    "followed": (DATA / "formats" / "assist-2.json").read_bytes(),
}


@pytest.mark.parametrize("there", [*WRITERS, *OTHERS])
@pytest.mark.parametrize("kind", WRITERS)
def test_a_file_is_replaced_only_by_one_of_its_kind(kind, there, tmp_path):
    path = tmp_path / "file"
    WRITERS[there](path) if there in WRITERS else path.write_bytes(OTHERS[there])
    before = path.stat().st_ino, path.read_bytes()
    if kind == there:
        WRITERS[kind](path)
    else:
        with pytest.raises(InputError, match="already exists and is not"):
            WRITERS[kind](path)
    assert (before == (path.stat().st_ino, path.read_bytes())) == (kind != there)


def test_a_finished_game_with_an_apps_data_is_not_taken_for_records(tmp_path):
    finish(named(Game)).save(path := tmp_path / "save.json")
    with pytest.raises(InputError, match="is not a file of records"):
        WRITERS["records"](path)


@pytest.mark.skipif(os.name == "nt", reason="needs modes")
@pytest.mark.parametrize("kind", WRITERS)
def test_hidden_cards_are_for_the_owner_alone(kind, tmp_path):
    path = tmp_path / "file"
    for _ in ("new", "replaced"):
        WRITERS[kind](path)
        assert path.stat().st_mode & 0o777 == 0o600
        path.chmod(0o644)


@pytest.mark.skipif(os.name == "nt", reason="needs modes")
@pytest.mark.parametrize("command", [("play", "machiavelli"), ("assist", "machiavelli", "--hand", "2C 3C")])
def test_so_are_the_terminals_saves(command, tmp_path):
    invoke(*command, "--save", tmp_path / "file", typed="quit\n")
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    calls = []
    with open(tmp_path / "file", "wb") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda *call: calls.append(call)))
        sync(file)
        assert calls == [(file.fileno(), 51)]
