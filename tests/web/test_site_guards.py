"""What the server refuses."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from helpers.site import Site, seated
from helpers.support import DATA, PATIENCE, run
from remeld._web import limits as limits_module
from remeld._web.client import Client
from remeld._web.limits import Limits, TokenBucket
from remeld._web.stored import Link

pytestmark = pytest.mark.lowest
TWO = {"seats": seated("Ada", "Ben")}
ZAP = {"variant": "zap", "players": 2}
HOUSE_RULES = str(DATA / "formats" / "house-rules-1.toml")


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_another_name_or_origin_is_refused(site):
    for host in ("games.example", f"games.example:{site.port}", "localhost.example", "[", ""):
        assert refusal(site.http.get("/", headers={"Host": host})) == (421, "bad_host")
    assert site.http.get("/", headers={"Host": f"LOCALHOST:{site.port}"}).status_code == 200
    token = site.table("zap", "Ada", "Ben")["invitation"]
    for origin in ("http://games.example", "null", "http://127.0.0.1:1"):
        response = site.http.post("/api/tables", json=TWO | {"rules": ZAP}, headers={"Origin": origin})
        assert refusal(response) == (403, "bad_origin")
        with pytest.raises(InvalidStatus, match="403"), site.socket(token, origin=origin):
            pass
    with site.socket(token, origin=site.address) as socket:
        assert json.loads(socket.recv(PATIENCE))["type"] == "hello"


@pytest.mark.parametrize("path", ["/", "/table", "/js/backend.js", "/api/catalogue", "/nowhere"])
def test_every_response_has_the_policy(site, path):
    headers = site.http.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_only_the_pages_are_served(site):
    assert {site.http.get(path).status_code for path in ("/%2e%2e/store.py", "/js/%2e%2e/%2e%2e/app.py", "/js")} == {
        404
    }


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("tables", TWO | {"rules": {"variant": HOUSE_RULES[-100:]}}, "has no variant"),
        ("handbook", {"variant": "house.toml"}, "has no variant"),
        ("hint", {"variant": HOUSE_RULES, "hand": "7H"}, "unknown variant"),
        ("tables", TWO | {"rules": ZAP | {"options": {"seed": 1}}}, "no option 'seed'"),
        ("tables", TWO | {"rules": ZAP | {"options": {"packs": 9}}}, "packs must be"),
        ("tables", TWO | {"rules": ZAP, "seed": 1}, "unknown field `seed`"),
        ("tables", TWO | {"rules": ZAP | {"players": 3}}, "2 seats for 3 players"),
        ("tables", TWO, "either rules or a save"),
        ("tables", TWO | {"save": {"format": 1}}, "not a record or a save"),
        ("tables", {"rules": ZAP, "seats": seated("Ada", "expert:effort=10000")}, "has no bot"),
        ("tables", {"rules": ZAP, "seats": seated("Ada", "ladder:level=9")}, "has no bot"),
        ("tables", {"rules": ZAP, "seats": seated("Ada", "B" * 31)}, "length <= 30"),
        ("tables", {"rules": ZAP, "seats": seated("Ada", "B\x1b[2J")}, "no control characters"),
        ("links/any/seats", {"type": "claim", "seat": 0, "name": "Ada", "token": "short"}, "$.token"),
        ("links/any/seats", {"type": "claim", "seat": 0, "name": "A\x1b[2J", "token": "a" * 24}, "no control"),
        ("read", {"variant": "zap", "hand": "7X"}, "7X"),
        ("replay", {"record": [1], "names": []}, "not a record or a save"),
        ("review", {"record": {"format": 3}, "seat": 0}, "not a record or a save"),
        ("hint", [], "Expected `object`"),
    ],
)
def test_bad_input_is_refused_with_its_cause(site, path, body, words):
    response = site.http.post(f"/api/{path}", json=body)
    assert response.status_code == 400
    assert words in response.json()["error"]["message"]


def test_a_broken_message_is_answered_and_a_huge_one_ends_the_connection(site):
    ada = site.visit(site.table("zap", "Ada", "Ben")["seats"][0])
    for message in ("{", "[" * 5000, b"\xff", '{"type": "undo", "id": 1, "at": 0}', '"\\ud800"'):
        ada.socket.send(message)
        assert ada.reply()["error"]["code"] == "bad_input"
    assert ada.refusal("move_cards", cards=["7X"], source=99) == "bad_input"
    ada.socket.send(" " * (Limits().message_bytes + 1))
    with pytest.raises(ConnectionClosed, match="1009"):
        ada.reply()


def test_a_huge_request_is_refused(site):
    assert refusal(site.http.post("/api/replay", content=b" " * (Limits().request_bytes + 1))) == (413, "too_large")


def test_the_connections_to_one_link_are_limited(site):
    table = site.table("zap", "Ada", "Ben")
    watchers = [site.visit(table["invitation"]) for _ in range(Limits().connections_per_link)]
    with site.socket(table["invitation"]) as one_more:
        assert json.loads(one_more.recv(PATIENCE))["error"]["code"] == "too_many_connections"
    assert site.visit(table["seats"][0]).snapshot["turn"]
    for watcher in watchers:
        watcher.socket.close()


def test_a_server_of_its_own_limits_tables_and_rates_and_takes_a_name(tmp_path):
    with Site(tmp_path, "--max-tables", 1, "--allow-host", "Games.example") as site:
        assert site.http.get("/", headers={"Host": "games.example"}).status_code == 200
        key = site.table("zap", "Ada", "Ben")["key"]
        assert refusal(site.http.post("/api/tables", json=TWO | {"rules": ZAP})) == (507, "too_many_tables")
        site.http.delete(f"/api/tables/{key}")
        assert site.table("zap", "Ada", "Ben")
        assert any(site.http.get("/api/nothing").status_code == 429 for _ in range(5000))
        taken = run("serve", "--port", site.port, "--data", tmp_path / "other.sqlite")
        assert (taken.returncode, "cannot listen" in taken.stderr) == (2, True)


def test_a_token_bucket_saves_up_only_so_much(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits_module.time, "monotonic", lambda: now[0])
    bucket = TokenBucket(rate=2, burst_seconds=3)
    spent = []
    for now[0] in (0, 1, 100):
        spent.append(sum(bucket.spend() for _ in range(20)))
    assert spent == [6, 2, 6]


def test_a_client_who_reads_nothing_is_cut_off():
    client = Client(Link("token", "table", 0), most_unread=2)
    for number in range(9):
        client.send(number)
    assert [client.outbox.get_nowait() for _ in range(client.outbox.qsize())] == ["0", "1", None]
