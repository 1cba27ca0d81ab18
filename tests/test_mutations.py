"""Damaged notation, batch lines, records and saves give a `RemeldError` or an answer, and nothing else."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import remeld
from helpers.support import DATA, VARIANTS
from helpers.terminal import invoke
from remeld import Game, Match, RemeldError

QUICK = settings(max_examples=150, derandomize=True, deadline=None, database=None)
PINNED = DATA / "formats"
SAVES = {
    "zap": (Game, (PINNED / "game-1.json").read_text("utf-8")),
    "tahiti": (Game, (PINNED / "records-1.jsonl").read_text("utf-8").splitlines()[VARIANTS.index("tahiti")]),
    "match": (Match, (PINNED / "play-1.json").read_text("utf-8")),
}
LINE = {"id": 1, "variant": "tahiti", "table": ["8H 9H JK=TH", ["2C", "2D", "2S"]], "hand": "7H TC", "loose": "2H"}
LINE |= {"opened": True, "players": 3, "options": {"packs": 2, "ace": "wrap", "max_play": None}}
WORDS = ["JK", "JK=", "=", "7H", "10", "r13", "j", "*", "/", ",", "[", "♥", "\ufe0f", "\0", "\ud800", " ", "\n"]
ODD = [None, True, -1, 0, 1, 2, 9, 256, 2**32, 2**63, 2**64, 10**30, 0.5, [], {}, [[]], ["JK"] * 20, {"": ""}]
ODD += ["", "play", "draw", "zap", "knock", "forfeit", "JK", "7H 7H", "JK JK JK", "r7", "\0", "\ud800", "carousel"]


@st.composite
def mistyped(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        patch = draw(st.sampled_from(WORDS) | st.text(max_size=2))
        text = text[:start] + patch + text[start + draw(st.integers(0, 4)) :]
    return text


@st.composite
def mutated(draw, value):
    """`value` with one part changed, dropped or doubled."""
    if isinstance(value, str) and draw(st.booleans()):
        return draw(mistyped(value))
    if not isinstance(value, list | dict) or not value or draw(st.integers(0, 15)) == 15:
        return draw(st.sampled_from(ODD))
    value = value.copy()
    deep = [key for key in ("deals", "moves") if isinstance(value, dict) and key in value]
    key = draw(st.sampled_from([*value, *deep * 10] if isinstance(value, dict) else range(len(value))))
    change = draw(st.integers(0, 7))
    if change == 7:
        del value[key]
    elif change == 6 and isinstance(value, list):
        value.insert(key, value[key])
    else:
        value[key] = draw(mutated(value[key]))
    return value


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (remeld.Card, "10H"),
        (remeld.CardSet, "7♥ 10c 2S joker"),
        (remeld.Meld, "8H 9H JK=TH"),
        (remeld.Table, "8H 9H JK=TH / [2C, 2D, 2S]"),
    ],
)
def test_mistyped_text_that_is_read_is_written_back_as_the_same_value(read, text):
    accepted = []

    @QUICK
    @given(mistyped(text))
    def check(typed):
        try:
            value = read(typed)
        except RemeldError:
            return
        accepted.append(typed)
        assert read(str(value)) == value

    check()
    assert set(accepted) - {text}


@QUICK
@given(st.sampled_from(VARIANTS), mistyped("8H 9H JK=TH / [2C, 2D, 2S]"), mistyped("7♥ 10c r7 joker"))
def test_mistyped_notation(variant, table, hand):
    rules = remeld.rules(variant)
    for position in ((table, "7H"), ("2C 3C 4C", hand)):
        with suppress(RemeldError):
            remeld.Position(rules, *position).hint()
    with suppress(RemeldError):
        remeld.Position(rules, "2C 2D 2S", "8H 9H TH").check(table, hand)


@QUICK
@given(st.lists(mutated(LINE).map(json.dumps) | mistyped(json.dumps(LINE)), min_size=5, max_size=5))
def test_every_batch_line_gets_one_reply(lines):
    lines = [line.replace("\n", " ").replace("\r", " ") for line in ["{}", *lines]]
    done = invoke("solve", "--batch", "-", typed="\n".join(lines).encode(errors="surrogatepass"), status=2)
    replies = [json.loads(line) for line in done.stdout_bytes.splitlines()]
    assert [("error" in reply) != ("cards" in reply) for reply in replies] == [True] * len(lines)


@pytest.mark.parametrize("name", SAVES)
@QUICK
@given(st.data())
def test_a_mutated_save_is_refused_or_sound(name, data):
    kind, text = SAVES[name]
    text = data.draw(mutated(json.loads(text)).map(json.dumps) | mistyped(text))
    try:
        saved = kind.from_json(text).to_json()
    except remeld.RecordError:
        invoke("replay", "-", "--check", typed=text.encode(errors="surrogatepass"), status=2)
    else:
        assert kind.from_json(saved).to_json() == saved
        invoke("replay", "-", typed=text.encode())
