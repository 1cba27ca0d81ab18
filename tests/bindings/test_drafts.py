"""Drafts in Python's engine, the C library and the JavaScript package."""

import random

import pytest

from helpers.transcript import ELIGIBLE, Script


@pytest.fixture
def ask():
    return Script()


def move_at_random(ask, game, draft, chance):
    piles = {pile["number"]: pile["cards"] for pile in draft["piles"]}
    zones = {zone: cards for zone, cards in (piles | {"hand": draft["hand"], "loose": draft["loose"]}).items() if cards}
    source, split = chance.choice(list(zones)), chance.random() < 0.8
    start = chance.randrange(len(zones[source]))
    cards, target = zones[source][start : start + chance.randint(1, 2)], chance.choice([*zones, None])
    return ask("draft_move", game=game, seat=draft["seat"], cards=cards, source=source, target=target, split=split)


@pytest.mark.parametrize("variant", ELIGIBLE, ids=lambda variant: variant.name)
def test_turns_and_plans_go_alike(variant, ask, tmp_path):
    status = ask("create", variant=variant.name, players=max(3, min(variant.players)), seed=26, match=True)
    game, chance, commits = status["game"], random.Random(variant.name), 0
    while commits < 4 and not status["is_over"]:
        seat, other = status["to_move"], (status["to_move"] + 1) % status["players"]
        plan = ask("draft", game=game, seat=other)
        for _ in range(4):
            plan = move_at_random(ask, game, plan, chance) or plan
        moves, hint = status["move_count"], ask("hint_move", game=game)
        if hint and hint["cards"]:
            ask("draft_arrange", game=game, seat=seat, table=hint["table"], loose=hint["loose"])
            move_at_random(ask, game, ask("draft", game=game, seat=seat), chance)
            for method in ("draft_undo", "draft_history", "draft_redo", "draft_reset", "draft_undo"):
                ask(method, game=game, seat=seat)
            ask("draft", game=game, seat=seat, public=True)
            ask("draft_commit", game=game, seat=other)
            ask("draft_load", game=game, draft=ask("review", game=game, table=hint["table"], loose=hint["loose"]))
            status, commits = ask("draft_commit", game=game, seat=seat)["status"], commits + 1
        else:
            status = ask("default_move", game=game)["status"]
        assert ask("draft_load", game=game, draft=plan, moves=moves)["seat"] == other
        ask("draft_reset", game=game, seat=other)
    assert commits
    ask.require_alike(tmp_path)


def test_jokers_and_bad_requests_go_alike(ask, tmp_path):
    hands = ["9C 9D JK KD", "2D"]
    game = ask("from_cards", variant="tahiti", hands=hands, table="3H 4H 5H", loose="7S", opened=True)["game"]
    draft = ask("draft_move", game=game, seat=0, cards="9C 9D JK", source="hand")
    assert draft["problems"][0]["code"] == "ambiguous_joker"
    assert ask("draft_declare", game=game, seat=0, pile=1, cards="JK=9S")["problems"] == []
    for method, params in [
        ("draft_move", {"cards": "2C", "source": "hand"}),
        ("draft_move", {"cards": "", "source": "hand"}),
        ("draft_move", {"cards": "KD", "source": "loose"}),
        ("draft_move", {"cards": "KD", "source": "stock"}),
        ("draft_move", {"cards": "KD", "source": 7}),
        ("draft_move", {"cards": "KD", "source": 2**32}),
        ("draft_move", {"cards": "KD=3H", "source": "hand"}),
        ("draft_move", {"cards": "KD", "source": "hand", "target": "loose"}),
        ("draft_move", {"cards": "KD", "source": "hand", "target": 0, "at": 4}),
        ("draft_move", {"cards": "3H", "source": 0, "target": "hand"}),
        ("draft_move", {"cards": "3H", "source": 0, "picked": [1]}),
        ("draft_declare", {"pile": 0, "cards": "3H"}),
        ("draft_arrange", {"table": "3H 4H"}),
        ("draft_redo", {}),
        ("draft", {"seat": 2}),
    ]:
        assert ask(method, **{"game": game, "seat": 0} | params) is None
    for stored in ({"seat": 0}, draft | {"hand": []}, draft | {"piles": 3}, draft | {"hands": []}):
        assert ask("draft_load", game=game, draft=stored) is None
    assert ask("draft_load", game=game, draft=draft, moves=1) is None
    assert ask("draft_commit", game=game, seat=0)["move"]["table"] == ["3H 4H 5H", "9C 9D JK=9S"]
    ask.require_alike(tmp_path)
