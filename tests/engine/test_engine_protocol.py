"""JSON-RPC 2.0, and lines that are not."""

import io
import json
import random
import tracemalloc

import pytest

from helpers.engine import codes, encoded, exchange, request, served
from remeld._display.schemas import catalogue
from remeld._engine.limits import Limits
from remeld._engine.serving import serve

pytestmark = pytest.mark.lowest
GAMES = request("games", id="after")
ALIVE = {"jsonrpc": "2.0", "id": "after", "result": []}


def notification(method, params=None):
    return {name: value for name, value in request(method, params).items() if name != "id"}


@pytest.mark.parametrize("id", ["0", "-7", "1.50", "1e400", "9" * 5000, "null", '""', '"1"', r'"\u00e9\n"', '"♥"'])
@pytest.mark.parametrize("method", ["games", "nothing"])
def test_an_id_comes_back_as_it_was_written(id, method):
    response = served(f'{{"id": {id} , "method": "{method}", "jsonrpc": "2.0"}}\n'.encode())
    assert response.startswith(f'{{"jsonrpc":"2.0","id":{id},'.encode())


def test_a_notification_is_carried_out_and_never_answered():
    failing = [notification("nothing"), notification("view", {"game": "x"}), notification("close", [9])]
    responses = exchange(notification("create", ["zap"]), *failing, failing, GAMES)
    assert responses == [ALIVE | {"result": [1]}]


@pytest.mark.parametrize(
    "line",
    [
        b'{"jsonrpc": "2.0", "method": "games, "params": "bar", "baz]',
        b'[{"jsonrpc": "2.0", "method": "games", "id": 1}, {"jsonrpc": "2.0", "method"]',
        b'{"jsonrpc": "2.0", "method": "games", "id": 1} 2',
        b'{"jsonrpc": "2.0", "method": "games", "id": NaN}',
        b'{"jsonrpc": "2.0", "method": "games", "id": 01}',
        b'{"jsonrpc": "2.0", "method": "games", "id": "\xff"}',
        b'{"jsonrpc": "2.0", "method": "games", "id": "\\ud800"}',
        b'{"jsonrpc": "2.0", "method": "games", "id": "a\tb"}',
        json.dumps(GAMES).encode("utf-16"),
        b"\0",
        b"hello",
        b"[" * 200_000,
        b'{"a":' + b"[" * 500_000 + b"]" * 500_000 + b"}",
    ],
    ids=range(13),
)
def test_what_is_not_json_is_a_parse_error(line):
    refusal, after = exchange(line, GAMES)
    assert (refusal["id"], codes(refusal), after) == (None, (-32700, "not_json"), ALIVE)


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ([], None),
        (7, None),
        (None, None),
        ("games", None),
        ({}, None),
        ({"jsonrpc": "2.0", "method": 1, "params": "bar"}, None),
        (notification("games", 7), None),
        *((request("games", id=id), None) for id in (True, False, [], {})),
        *((request("games") | {"jsonrpc": version}, 1) for version in ("1.0", 2.0, None)),
        ({"id": 1, "method": "games"}, 1),
        ({"jsonrpc": "2.0", "id": 1}, 1),
        (request(None), 1),
        *((request("games") | {"params": params}, 1) for params in (None, "", 0, True)),
    ],
)
def test_what_is_not_a_request_is_invalid(message, id):
    refusal, after = exchange(message, GAMES)
    assert (set(refusal), refusal["id"], after) == ({"jsonrpc", "id", "error"}, id, ALIVE)
    assert codes(refusal) == (-32600, "bad_request")


@pytest.mark.parametrize("method", ["slove", "", "rpc.discover", "_find", "__init__"])
def test_an_unknown_method(method):
    (response,) = exchange(request(method))
    assert codes(response) == (-32601, "unknown_method")


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        (None, '"variant" is missing'),
        ([], '"variant" is missing'),
        ({"variant": 7}, 'expected "variant" to be'),
        ({"variant": "zap", "player": 2}, 'did you mean "players"? Choose from: variant, players, options'),
        (["zap", 2, {}, 1], "at most 3 params by position (variant, players, options), not 4"),
    ],
)
def test_wrong_params(params, cause):
    (response,) = exchange(request("rules", params))
    assert codes(response) == (-32602, "bad_params")
    assert cause in response["error"]["message"]


@pytest.mark.parametrize("method", catalogue()["methods"], ids=lambda method: method["name"])
def test_every_method_refuses_an_unknown_key_and_names_the_nearest(method):
    for key in method["keys"]:
        (response,) = exchange(request(method["name"], {key.title().replace("_", ""): 1}))
        assert f'did you mean "{key}"?' in response["error"]["message"]
    (response,) = exchange(request(method["name"], {"zzz": None}))
    assert response["error"]["message"].startswith('unknown key "zzz". ')


def test_a_key_that_is_given_twice_is_refused():
    (response,) = exchange(
        encoded(request("solve", {"variant": "zap", "hand": "7H", "@": "8H"})).replace(b"@", b"hand")
    )
    assert response["error"]["message"] == 'the key "hand" is given twice'


def test_params_go_by_name_or_by_position():
    named, placed = exchange(request("rules", {"players": 3, "variant": "zap"}), request("rules", ["zap", 3]))
    assert (named, named["result"]["players"]) == (placed, 3)


def test_a_batch_is_answered_in_order_without_its_notifications():
    batch = [request("games", id=1), notification("create", ["zap"]), 7, [], request("x", id=2), request("games", id=3)]
    responses, alone = exchange(batch, [request("games", id=None)])
    outcomes = [(one["id"], one["result"] if "result" in one else one["error"]["code"]) for one in responses]
    assert outcomes == [(1, []), (None, -32600), (None, -32600), (2, -32601), (3, [1])]
    assert alone == [{"jsonrpc": "2.0", "id": None, "result": [1]}]


def test_a_batch_over_the_limit_is_refused_whole():
    refusal, answered = exchange([request("create", ["zap"])] * 4, [GAMES] * 3, batch=3)
    assert (codes(refusal), answered) == ((-32600, "batch_too_long"), [ALIVE] * 3)


def test_marks_blank_lines_and_any_line_end_are_taken():
    line = json.dumps(GAMES).encode()
    responses = served(b"\xef\xbb\xbf" + line + b"\r\n\r\n \t\n  [" + line + b"] \n" + line)
    assert list(map(json.loads, responses.splitlines())) == [ALIVE, [ALIVE], ALIVE]


def test_no_reader_finds_a_line_end_within_a_response():
    id = "a\u2028b\u2029c\x85d"
    assert [one["id"] for one in exchange(json.dumps(request("games", id=id), ensure_ascii=False).encode())] == [id]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("excess", [0, 1, 2, 3, 200_000])
def test_the_limit_on_a_line_is_exact(excess, end):
    line = json.dumps(GAMES).encode().rjust(100 + excess)
    first, after = map(json.loads, served(line + end + encoded(GAMES), line_bytes=100).splitlines())
    assert after == ALIVE
    assert first == ALIVE if excess == 0 else codes(first) == (-32600, "line_too_long")


def test_an_oversized_line_is_never_whole_in_memory():
    requests, responses = io.BytesIO(b"x" * 50_000_000 + b"\n" + encoded(GAMES)), io.BytesIO()
    tracemalloc.start()
    try:
        serve(requests, responses, Limits(line_bytes=1_000_000))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 6_000_000
    assert json.loads(responses.getvalue().splitlines()[1]) == ALIVE


def test_no_params_cause_an_internal_error():
    chance = random.Random(1)
    odd = [None, True, -1, 0, 1, 2, 2**64, 1.5, "", "JK", "zap", "7H 8H 9H", "é" * 999, [], [[]], ["JK"], {}, {"a": []}]
    sound = {"game": 1, "seat": 0, "variant": "zap", "hand": "7H 8H 9H", "move": "draw", "name": "view", "save": {}}
    sound |= {"table": "", "new_table": "7H 8H 9H", "samples": 2}
    messages = [request("create", {"variant": "zap", "seed": 1, "match": True})]
    # A review comes first, while there are no moves to make it slow.
    for method in sorted(catalogue()["methods"], key=lambda method: method["name"] != "review_game"):
        name, fields = method["name"], method["keys"]
        base = {field: sound[field] for field in fields if field in sound}
        if name != "close":
            changes = [{field: value} for field in fields for value in odd]
            # Null samples are the default number, which is slow.
            messages += [request(name, base | change) for change in changes if change != {"samples": None}]
            messages += [request(name, chance.choices(odd, k=len(fields))) for _ in range(20)]
    deep = [b"[" * depth + b"]" * depth for depth in range(800, 1100)]
    messages += [
        encoded(request("solve", {"variant": "zap", "hand": "", "id": "@"})).replace(b'"@"', one) for one in deep
    ]
    responses = exchange(*messages)
    assert len(responses) == len(messages)
    assert [one for one in responses if one.get("error", {}).get("code") == -32603] == []
    assert sum("result" in one for one in responses) > 200
