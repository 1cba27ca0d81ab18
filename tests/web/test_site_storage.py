"""Tables outlast the server."""

import json
import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import remeld
from helpers.site import Site, seated, seeded
from helpers.support import DATA, run, wait_for

RELEASED = DATA / "formats" / "0.2.0" / "tables.sqlite"


def query(path, text):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(text).fetchall()


def listed(path):
    return json.loads(run("tables", "--data", path, "--json").stdout)


def lasting(snapshot):
    """All but the log, which is longer on joining, and the draft's history."""
    turn = snapshot["turn"] and {key: snapshot["turn"][key] for key in ("actions", "draft")}
    return snapshot | {"log": None, "turn": turn}


def test_after_a_kill_every_table_is_as_its_players_last_saw_it(tmp_path):
    with Site(tmp_path) as site:
        seen = {}
        for variant in ("zap", "rummikub", "carousel"):
            tokens = site.table(seeded(variant), "Ada", "Ben")["seats"]
            clients = [site.visit(token) for token in tokens]
            for at in range(13):
                snapshots = [client.until(lambda snapshot, at=at: snapshot["at"] == at) for client in clients]
                mover = clients[snapshots[0]["view"]["to_move"]]
                if at < 12:
                    mover.take_turn()
            mover.do("move_cards", cards=mover.snapshot["view"]["hand"][:1], source="hand")
            clients[1 - clients.index(mover)].until(lambda snapshot: snapshot["draft"])
            seen |= {token: lasting(client.snapshot) for token, client in zip(tokens, clients, strict=True)}
        site.stop()
        site.start()
        assert {token: lasting(site.visit(token).snapshot) for token in seen} == seen
        second = run("serve", "--port", 0, "--data", site.data)
        assert (second.returncode, "another server is using it" in second.stderr) == (2, True)
        assert site.data.stat().st_mode & 0o077 == 0
        assert (site.stop(signal.SIGINT), site.errors) == (130, "")


def test_a_database_of_format_1_opens(tmp_path):
    shutil.copy(DATA / "formats" / "tables-1.sqlite", tmp_path / "tables.sqlite")
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as database:
        (token,) = database.execute("SELECT token FROM links WHERE seat = 0").fetchone()
    with Site(tmp_path) as site:
        ada = site.visit(token)
        assert [seat["name"] for seat in ada.hello["seats"]] == ["Ada", "Greedy"]
        assert [pile["cards"] for pile in ada.snapshot["turn"]["draft"]["piles"]] == [["3H", "4H", "5H", "6H"], ["9C"]]
        assert ada.snapshot["log"][-1] == ["Greedy laid ", ["6H"]]


def test_a_table_of_tiles_from_0_2_0_goes_on_by_its_old_links(tmp_path):
    path = shutil.copy(RELEASED, tmp_path)
    tokens = dict(query(path, "SELECT seat, token FROM links"))
    assert [(one["variant"], one["players"], one["moves"]) for one in listed(path)] == [
        ("rummikub", ["Ada", "Ben"], 12)
    ]
    assert Path(path).read_bytes() == RELEASED.read_bytes()
    with Site(tmp_path) as site:
        ada, ben, watcher = (site.visit(tokens[seat]) for seat in (0, 1, None))
        assert (ada.hello["cards_known"], ada.hello["hints"], watcher.snapshot["at"]) == (True, False, 12)
        piles = [" ".join(pile["cards"]) for pile in ada.snapshot["turn"]["draft"]["piles"]]
        assert piles == ["j=r11 r12 r13", "b2 b3 b4", "b9 o9 r9", "r3 r4 r5", "b6 o6 r6", "r1"]
        ada.do("act", move="draw")
        ben.until(lambda snapshot: snapshot["turn"])
        transfer = ben.do("transfer")
        moved = site.take_seat(transfer["invitation"], 1, code=transfer["code"])
        site.stop()
        site.start()
        assert site.visit(moved).snapshot["turn"]
        assert site.http.get(f"/api/links/{tokens[1]}/handbook").status_code == 404
    assert query(path, "PRAGMA user_version") == [(2,)]


@pytest.mark.parametrize(
    ("names", "status"), [("TERM", -15), ("HUP", 129), ("QUIT", 131), ("INT INT INT", 130), ("HUP TERM INT", None)]
)
def test_however_it_is_stopped_the_one_file_is_whole(tmp_path, names, status):
    with Site(tmp_path, "--plugin", Path(__file__).with_name("troublesome.py")) as site:
        rules = {"variant": "troublesome", "players": 2, "options": {"gate": str(tmp_path)}}
        site.visit(site.table(rules, "Ada", "sleeper")["seats"][0]).do("act", move="draw")
        wait_for((tmp_path / "waiting").exists)
        ended = site.stop(*(signal.Signals[f"SIG{name}"] for name in names.split()))
        assert (ended, site.errors) == (status or ended, "")
    assert [path.name for path in tmp_path.glob("tables*")] == ["tables.sqlite"]
    assert query(site.data, "SELECT count(*) FROM moves") == [(1,)]


def test_the_host_lists_backs_up_and_deletes_the_tables_of_a_running_server(tmp_path):
    backup = tmp_path / "copy #1?.sqlite"
    with Site(tmp_path) as site:
        waiting, table = site.invite("zap", "Seat 1", "greedy"), site.table("rummikub", "Ada", "Ben")
        ada = site.visit(table["seats"][0])
        ada.do("act", move="draw")
        shown, (first, second) = run("tables", "--data", site.data).stdout, listed(site.data)
        assert [line.split()[3:] for line in shown.splitlines()[1:]] == [
            ["0", "zap", "(free),", "Greedy"],
            ["1", "rummikub", "Ada,", "Ben"],
        ]
        assert not any(secret in shown for secret in (*waiting.values(), *table["seats"]))
        assert run("tables", "backup", backup, "--data", site.data).returncode == 0
        for words, cause in [(["backup", backup], "exists already"), (["delete", first["id"], "7"], "no table '7'")]:
            done = run("tables", *words, "--data", site.data)
            assert (done.returncode, cause in done.stderr) == (2, True)
        assert run("tables", "delete", second["id"], "--data", site.data).returncode == 0
        assert ada.next_of("refused")["error"]["code"] == "unknown_link"
        assert query(site.data, "SELECT id FROM tables") == [(waiting["key"],)]
        site.stop(signal.SIGTERM)
        assert backup.stat().st_mode & 0o077 == 0
        backup.replace(site.data)
        site.start()
        assert site.visit(table["seats"][1]).snapshot["at"] == 1
    missing = run("tables", "--data", backup)
    assert (missing.returncode, "there is no file" in missing.stderr, backup.exists()) == (2, True, False)


def test_a_full_server_puts_its_longest_idle_table_aside_as_a_save(tmp_path):
    with Site(tmp_path, "--max-tables", 4) as site:
        unreadable, watched, idle, recent = (site.table(seeded("rummikub"), "Ada", "Ben") for _ in range(4))
        with site.visit(idle["seats"][0]).socket as socket:
            socket.send(json.dumps({"type": "act", "id": 0, "at": 0, "move": "draw"}))
        wait_for(lambda: query(site.data, "SELECT * FROM moves"))
        site.stop()
        query(site.data, f"UPDATE tables SET used = used - 8 * 86400 WHERE id != '{recent['key']}'")
        query(
            site.data, f"UPDATE tables SET start = replace(start, 'rummikub', 'gone') WHERE id = '{unreadable['key']}'"
        )
        site.start()
        site.visit(watched["invitation"])
        new = site.invite("zap", "Cy", "Di")
        kept = {key for (key,) in query(site.data, "SELECT id FROM tables")}
        assert kept == {table["key"] for table in (unreadable, watched, recent, new)}
        full = site.http.post("/api/tables", json={"seats": seated("Cy", "Di"), "save": seeded("zap")})
        assert full.status_code == 507
    (save,) = (tmp_path / "tables.sqlite-saves").iterdir()
    match = remeld.Match.load(save)
    assert (match.seed, match.move_count, match.data["seats"][1]["name"]) == (1, 1, "Ben")
    assert save.parent.stat().st_mode & 0o077 == 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_bots_go_on_once_a_full_disk_clears(tmp_path):
    with Site(tmp_path, "--plugin", Path(__file__).with_name("troublesome.py")) as site:
        rules = {"variant": "troublesome", "players": 2, "options": {"gate": str(tmp_path)}}
        ada = site.visit(site.table(rules, "Ada", "sleeper")["seats"][0])
        ada.do("act", move="draw")
        limits = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
        (tmp_path / "open").touch()
        assert ada.next_of("error")["error"]["code"] == "storage_failed"
        assert ada.refusal("resign") == "storage_failed"
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, limits)
        assert ada.until(lambda snapshot: snapshot["turn"])["at"] == 2


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("PRAGMA user_version = 3", "needs a newer version"),
        ("PRAGMA application_id = 7", "some other program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_to_use_is_refused_and_left_alone(tmp_path, script, words):
    path = shutil.copy(DATA / "formats" / ("tables-1.sqlite" if script else "game-1.json"), tmp_path / "tables")
    if script:
        with closing(sqlite3.connect(path)) as database:
            database.execute(script)
    before, done = path.read_bytes(), run("serve", "--port", 0, "--data", path)
    assert (done.returncode, words in done.stderr, path.read_bytes() == before) == (2, True, True)


def test_a_database_of_format_2_opens(tmp_path):
    shutil.copy(DATA / "formats" / "0.3.0" / "tables.sqlite", tmp_path)
    with Site(tmp_path) as site:
        ada = site.visit("842de45a4ae3f23ff6c2baf84e2306b3115b")
        assert [seat["name"] for seat in ada.hello["seats"]] == ["Ada", "Greedy"]
        assert ada.snapshot["view"]["hand"] == list(map(str, remeld.Game("rummikub", 2, seed=1).hands[0]))
