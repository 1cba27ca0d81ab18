"""Whatever is passed to the public API, the answer is a result or a `RemeldError`, and an error changes nothing."""

import pickle
from itertools import count, repeat

import pytest

import remeld
from helpers.staging import move, snapshot
from remeld import Action, Card, CardSet, Game, Match, Meld, Play, Position, Table
from remeld._support.messages import shown

RULES = remeld.rules("carousel")
POSITION = Position(RULES, "8H 9H JK=TH", "7H TC TS")
PLAY = POSITION.best_play()
LIMITS = {"must_lay": "7H", "must_keep": "", "fewest": 1, "most": 3, "budget": 10_000}


def junk():
    numbers = [None, True, -1, 0, 3, 2**64, -(10**5000), 1.5, float("nan"), 1j]
    texts = ["", "nonsense", "\x00", "\ud800", "x" * 100_000, "missing.toml", "\x00.toml", b"7H", bytearray(b"7H")]
    piles = [[], [None], [[]], [3], [[3]], (b"x",), {}, {"7H": "x"}, {3: 3}, {"7H": 10**30}, {3}, range(10**12)]
    others = [object(), int, len, ..., repeat("7H"), repeat([]), count(), Card("7H"), CardSet("7H"), RULES, PLAY]
    return [*numbers, *texts, *piles, *others]


def try_junk(call, arguments, state=lambda: None):
    """Calls `call` with one argument at a time replaced by junk. Numbers name positional arguments."""
    found = []
    for name in arguments:
        for value in junk():
            given, before = arguments | {name: value}, state()
            by_position = [given.pop(key) for key in arguments if isinstance(key, int)]
            try:
                call(*by_position, **given)
            except remeld.RemeldError as error:
                if state() != before or not 0 < len(str(error)) < 1000:
                    found.append((name, shown(value), "changed the state, or has a message of a wrong length"))
            except Exception as error:
                found.append((name, shown(value), repr(error)[:100]))
    assert not found, "\n".join(map(str, found))


CALLS = {
    "Card": (Card, {0: "7H"}),
    "CardSet": (CardSet, {0: "7H"}),
    "CardSet.count": (CardSet("7H").count, {0: "7H"}),
    "Meld": (Meld, {0: "7H 8H 9H", "rules": RULES}),
    "Table": (Table, {0: "7H 8H 9H", "rules": RULES}),
    "Play": (Play, {"cards": "7H", "table": "7H 8H 9H", "loose": ""}),
    "Action": (Action, {0: "zap", "target": 1}),
    "Position": (Position, {"rules": RULES, "table": "", "hand": "7H", "loose": "", "opened": True}),
    "best_play": (POSITION.best_play, {"goal": "cards", "weights": {}, **LIMITS}),
    "can_play": (POSITION.can_play, LIMITS),
    "playable_cards": (POSITION.playable_cards, LIMITS),
    "plays": (lambda **limits: list(POSITION.plays(**limits)), LIMITS),
    "can_go_out": (POSITION.can_go_out, {"budget": 100}),
    "lay": (POSITION.lay, {0: "7H", "budget": 100}),
    "check": (POSITION.check, {0: PLAY.table, "loose": ""}),
    "hint": (POSITION.hint, {"play": None, "goal": "cards", "budget": 1000}),
    "arrange": (remeld.arrange, {0: RULES, 1: "7H 8H 9H", "budget": 100}),
    "best_plays": (
        remeld.best_plays,
        {0: [POSITION], "goal": "cards", "threads": 1, "budget": 999, "return_errors": False},
    ),
    "Rules.points": (RULES.points, {0: "7H"}),
    "rules": (
        remeld.rules,
        {0: "rummikub", "players": 2, "packs": 2, "ace": "low", "max_play": 5, "opening_points": 9},
    ),
    "rules from rules": (remeld.rules, {0: RULES, "players": 4, "winner_deal_bonus": True}),
    "bot": (remeld.bot, {0: "expert", "seed": 1, "effort": 1, "goal": "wins"}),
    "advise": (
        remeld.advise,
        {0: Game("guadalupe", seed=1).view(0), "goal": "wins", "samples": 2, "seed": 1, "assume": "club"},
    ),
    "review": (
        remeld.review,
        {
            0: Game("zap"),
            "seats": [0],
            "goal": "wins",
            "worst": 1,
            "samples": 2,
            "seed": 1,
            "assume": "club",
            "deal": 0,
        },
    ),
    "typed_view": (
        remeld.typed_view,
        {0: Position(remeld.rules("zap", 2), hand="7H"), "others": [3], "stock": 104, "phase": "turn"}
        | {"unopened": [], "passed": [], "retired": "", "turns_left": None},
    ),
    "choose": (remeld.bot("greedy").choose, {0: None}),
    "Game": (Game, {0: "zap", "players": 2, "seed": 1, "deal": 0, "jokers": 1}),
    "Match": (Match, {0: "zap", "players": 2, "seed": 1, "match": 0, "match_deals": 1}),
    "from_cards": (Game.from_cards, {0: "zap", "hands": ["2C", "3C"], "stock": "", "loose": "", "first": 0, "seed": 0}),
    "a hand of from_cards": (lambda hand: Game.from_cards("zap", ["2C", hand]), {0: "3C"}),
    "Game.from_json": (Game.from_json, {0: ""}),
    "Match.from_json": (Match.from_json, {0: ""}),
    "Game.load": (Game.load, {0: ""}),
    "Match.load": (Match.load, {0: ""}),
    "register": (remeld.register, {0: ""}),
}
METHODS = {
    "apply": {0: "draw"},
    "check": {0: "draw"},
    "view": {0: 0},
    "save": {0: "saved.json"},
    "events": {0: 0, "since": 0},
    "play_out": {0: "greedy"},
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", CALLS)
def test_a_function(name):
    try_junk(*CALLS[name])


@pytest.mark.parametrize("variant", ["machiavelli", "zap"])
@pytest.mark.parametrize("name", METHODS)
def test_a_method_of_a_game(variant, name):
    game = move(Game(variant, 2, seed=1), "draw")
    try_junk(getattr(game, name), METHODS[name], lambda: snapshot(game))


@pytest.mark.parametrize("name", [name for name in METHODS if hasattr(Match, name)])
def test_a_method_of_a_match(name):
    match = Match("zap", 2, seed=1)
    try_junk(getattr(match, name), METHODS[name], lambda: snapshot(match.game))


def test_a_sample():
    try_junk(Game("zap", seed=1).view(0).sample, {0: 1})


def test_a_plugin_s_action():
    game = Game.from_cards("zap", ["JK 2C 3C", "4C"])
    try_junk(lambda target: game.check(Action("zap", target=target)), {0: 1}, lambda: snapshot(game))


@pytest.mark.parametrize(
    "error",
    [
        remeld.IllegalMove("words", "invalid_meld", CardSet("7H")),
        remeld.AmbiguousJoker("words", ["7C 7D JK=7H"]),
        remeld.SearchLimit("words", PLAY),
    ],
)
def test_an_error_keeps_its_details_between_processes(error):
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), vars(twin)) == (type(error), "words", vars(error))
