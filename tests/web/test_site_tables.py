"""Playing at a table, through the server's own protocol."""

import json
import re
from pathlib import Path

import pytest

import remeld
from helpers.site import missed_win, seeded, staged
from helpers.support import DATA, PATIENCE, VARIANTS, wait_for
from remeld._web.auto_moves import after_time_up
from remeld._web.messages import Edit, read
from remeld._web.state import TableState
from remeld._web.stored import Setup, StoredTable

RUNS = ["3H 4H 5H 9C KD", "6H 7C 7D 7S QS"]


def play_out(client):
    while (snapshot := client.until(lambda snapshot: snapshot["turn"] or snapshot["winners"] is not None))["turn"]:
        client.take_turn()
    return snapshot


def named_cards(rules, text):
    """Every card that some text names, in either notation, but for what a wild card stands for."""
    known = {format(card, notation): card for card in rules.cards for notation in ("cards", "tiles")}
    return {known[word] for word in re.findall(r"(?<![=\w])\w+", text) if word in known}


@pytest.mark.parametrize("variant", [*VARIANTS, "spies"])
def test_the_wire_holds_no_card_that_a_seat_may_not_see_and_no_seed(site, variant):
    remeld.register(DATA / "plugins" / "spies.py")
    start = remeld.Match(variant, 3, seed=8_675_309_123, match_deals=1).to_json()
    table = site.table(json.loads(start), "Ada", "greedy", "random")
    watcher, ada = site.visit(table["invitation"]), site.visit(table["seats"][0])
    snapshot = play_out(ada)
    watcher.until(lambda snapshot: snapshot["winners"] is not None)
    match = remeld.Match.from_json(site.http.get(f"/api/links/{table['invitation']}/save").text)
    assert list(match.result.scores) == snapshot["totals"]
    assert snapshot["wins"] == (list(match.standing.wins) if variant in ("rummikub", "twist") else None)
    assert "could not choose" not in "".join(ada.heard)
    for seat, client in ((0, ada), (None, watcher)):
        game, allowed = match.game.copy(), {}
        for number in range(game.move_count, -1, -1):
            view, events = game.view(seat), game.events(seat)
            seen = [view.table.cards, view.loose, view.retired, *(event.cards or () for event in events)]
            hand = () if seat is None else view.hand
            allowed[number] = {card for cards in (*seen, hand) for card in cards}
            allowed[number] |= named_cards(game.rules, repr(view.state))
            if number:
                game.undo()
        at = 0
        for text in client.heard:
            message = json.loads(text)
            at = message.get("at", at)
            assert str(match.seed) not in text
            # Ada lays out only what she then plays, so the others see in her draft what her next move shows.
            if draft := message.pop("draft", None):
                assert named_cards(match.rules, json.dumps(draft)) <= allowed[at + 1], text
            if at == match.move_count:
                message.pop("last_deal", None)
            assert named_cards(match.rules, json.dumps(message)) <= allowed[at], text


def test_others_see_a_turn_in_the_making_but_not_the_hand(site):
    table = site.table(staged("machiavelli", RUNS), "Ada", "Ben")
    ada, ben = map(site.visit, table["seats"])
    ada.do("move_cards", cards=["3H", "4H"], source="hand")
    draft = ben.until(lambda snapshot: snapshot["draft"])["draft"]
    assert [(pile["cards"], pile["problem"]["code"]) for pile in draft["piles"]] == [(["3H", "4H"], "invalid_meld")]
    assert not re.search("5H|9C|KD", "".join(ben.heard))
    assert ada.refusal("commit") == "invalid_meld"
    ada.do("move_cards", cards=["5H"], source="hand", target=0)
    ada.do("commit")
    assert ben.until(lambda snapshot: snapshot["turn"])["log"] == [["Ada laid ", ["3H", "4H", "5H"]]]


def test_a_plan_is_seen_by_nobody_else_and_becomes_its_owners_turn(site):
    table = site.table(staged("machiavelli", RUNS), "Ada", "Ben")
    ada, ben, watcher = map(site.visit, [*table["seats"], table["invitation"]])
    ben.do("move_cards", cards=["7C", "7D"], source="hand")
    assert ben.snapshot["plan"]["draft"]["laid"] == ["7C", "7D"]
    assert (ben.refusal("commit"), watcher.refusal("history", how="reset")) == ("out_of_turn", "onlooker")
    ada.do("act", move={"table": "3H 4H 5H"})
    turn = ben.until(lambda snapshot: snapshot["turn"])["turn"]
    assert [pile["cards"] for pile in turn["draft"]["piles"] if pile["problem"]] == [["7C", "7D"]]
    assert (ben.snapshot["table_last_turn"], ada.snapshot["table_last_turn"]) == ([], ["3H 4H 5H"])
    ben.do("move_cards", cards=["7S"], source="hand")
    assert site.visit(table["invitation"]).snapshot["draft"] is None
    ben.do("resign")
    for client in (ada, watcher):
        client.until(lambda snapshot: snapshot["winners"])
        snapshots = [text for text in client.heard if json.loads(text)["type"] == "snapshot"]
        assert (len(snapshots), re.findall("7[CDS]", "".join(snapshots[:-1]))) == (3, [])


def test_only_the_seat_to_move_can_move_and_only_once(site):
    table = site.table(staged("machiavelli", RUNS), "Ada", "Ben")
    ada, ben, watcher = map(site.visit, [*table["seats"], table["invitation"]])
    attempts = [("act", {"move": {"cards": "3H 4H 5H"}}), ("act", {"move": {"cards": "AS"}}), ("commit", {})]
    for kind, members in [*attempts, ("hint", {}), ("arrange", {"table": [], "loose": []})]:
        assert (ben.refusal(kind, **members), watcher.refusal(kind, **members)) == ("out_of_turn", "onlooker")
    assert ada.refusal("act", move={"table": "7C 7D 7S"}) == "not_in_hand"
    ada.do("act", move="draw")
    assert ada.refusal("act", move="draw", at=0) == "stale"
    assert ada.snapshot["view"]["hand_sizes"] == [6, 5]


def test_a_save_is_kept_back_until_the_end_and_then_opens_with_its_seats(site):
    table = site.table("rummikub", "Ada", "Ben")
    path = f"/api/links/{table['seats'][0]}/save"
    assert site.http.get(path).json()["error"]["code"] == "not_over"
    ben = site.visit(table["seats"][1])
    ben.do("resign")
    assert (ben.snapshot["winners"], ben.snapshot["log"]) == ([0], [["You resigned"]])
    text = site.http.get(path).text
    assert remeld.Match.from_json(text).result.winners == (0,)
    save = json.loads(text)
    names = [seat["name"] for seat in save["data"]["seats"]]
    replay = site.http.post("/api/replay", json={"record": save["deals"][0], "names": names}).json()
    assert [frame["log"] for frame in replay["frames"]] == [[], [["Ben resigned"]]]


def two_deals(site, *names, **setup):
    """The clients of a table at which Ada has just ended the first deal."""
    hands = ["3H 4H 5H", "KD", "KS"][: len(names)]
    table = site.table(staged("machiavelli", hands, match_deals=2), *names, **setup)
    clients = [site.visit(token) for token in table["seats"] if token]
    clients[0].do("act", move={"table": "3H 4H 5H"})
    for client in clients:
        client.until(lambda snapshot: snapshot["scores"])
    return table, *clients


def test_a_new_deal_waits_until_its_people_have_seen_the_last_one_end(site):
    table, ada, ben = two_deals(site, "Ada", "Ben", turn_seconds=600)
    ending = ada.snapshot["last_deal"]
    assert (ending["hands"], ending["table"], ada.snapshot["scores"]) == ([[], ["KD"]], ["3H 4H 5H"], [[0, 1]])
    assert (ben.snapshot["view"]["to_move"], ben.snapshot["turn"], ben.snapshot["seconds_left"]) == (1, None, None)
    ben.do("seen", deals=1)
    ada.do("seen", deals=0)
    assert (ben.refusal("act", move="draw"), ben.refusal("stop_waiting")) == ("out_of_turn", "not_away")
    assert site.visit(table["invitation"]).snapshot["awaited"] == [0]
    ada.do("seen", deals=1)
    assert ben.until(lambda snapshot: snapshot["turn"])["seconds_left"] > 500


def test_bots_wait_for_the_new_deal_too_and_people_can_go_on_without_one_who_left(site):
    table, ada, cy = two_deals(site, "Ada", "greedy", "Cy")
    ada.do("seen", deals=1)
    cy.socket.close()
    while ada.next_of("present")["seats"] != [0]:
        pass
    assert (ada.snapshot["at"], ada.snapshot["awaited"]) == (1, [2])
    ada.do("stop_waiting")
    ada.until(lambda snapshot: snapshot["at"] == 2)
    assert site.visit(table["seats"][2]).snapshot["is_ending_unseen"]


@pytest.mark.parametrize("variant", ["machiavelli", "zap"])
def test_the_deals_for_review_tell_nothing_of_the_rest_of_the_match(site, variant):
    match = remeld.Match(variant, 2, seed=8_675_309_123, match_deals=3)
    start = site.table(json.loads(match.to_json()), "Ada", "Ben")["invitation"]
    assert site.http.get(f"/api/links/{start}/deals").json()["deals"] == []
    bot = remeld.bot("random")
    while not match.results or match.game.move_count < 2:
        match.apply(bot.choose(match.view(match.seat)))
    text = site.http.get(f"/api/links/{site.table(json.loads(match.to_json()), 'Ada', 'Ben')['invitation']}/deals").text
    given = remeld.Match.from_json(text)
    assert (len(json.loads(text)["deals"]), str(match.seed) in text) == (1, False)
    assert (given.games[0].moves, given.results) == (match.games[0].moves, match.results)
    assert given.game.stock[-20:] != match.game.stock[-20:]


def test_a_review_is_of_one_deal_and_one_seat(site):
    save = missed_win("draw", "b4 b5 b6 b7 / k4 k5 k6 / o7 o8 o9")
    [lapse] = site.http.post("/api/review", json={"record": save["deals"][0], "seat": 0}).json()["lapses"]
    best = lapse["best"]
    assert (lapse["number"], best["move"]["cards"], best["win"]["mean"]) == (1, ["r6", "r7", "r8", "r9"], 1)
    assert site.http.post("/api/review", json={"record": save["deals"][0], "seat": 1}).json()["lapses"] == []
    assert "one deal" in site.http.post("/api/review", json={"record": save, "seat": 0}).json()["error"]["message"]


def lay(cards, target=None):
    return "move_cards", {"cards": cards.split(), "source": "hand", "target": target}


@pytest.mark.parametrize(
    ("edits", "table"),
    [
        ([lay("3H 4H 5H")], "3H 4H 5H"),
        ([lay("3H 4H 5H"), lay("JK")], "3H 4H 5H"),
        ([lay("4H 4C JK")], "4C 4H JK=4D"),
        ([lay("3H 4H")], ""),
        ([lay("3H 4H 5H"), ("move_cards", {"cards": ["5H"], "source": 0, "target": "hand"})], ""),
        ([lay("3H 4H 5H"), ("history", {"how": "reset"}), lay("3H"), lay("4H"), lay("5H")], ""),
    ],
)
def test_the_clock_makes_the_valid_play_that_is_laid_out_and_otherwise_draws(edits, table):
    start = json.dumps(staged("machiavelli", ["3H 4H 5H 4C JK", "KD"], jokers=2))
    state = TableState.restored(StoredTable(Setup([], 1, False, False, started=True), start, [], None))
    for kind, members in edits:
        state = state.after_request(0, read(json.dumps({"type": kind, "id": 0, "at": 0} | members), Edit))
    view = after_time_up(state).match.view(0)
    assert (str(view.table), len(view.hand), view.to_move) == (table, 2 if table else 6, 1)


def test_a_whole_turn_is_made_for_a_player_whose_time_is_up(site):
    ada = site.visit(site.table(seeded("carousel"), "Ada", "Ben", turn_seconds=1)["seats"][0])
    snapshot = ada.until(lambda snapshot: snapshot["view"]["to_move"] == 1)
    assert (snapshot["view"]["hand_sizes"], snapshot["log"][0]) == ([13, 10], ["You ran out of time"])


@pytest.mark.parametrize("culprit", ["plugin", "bot"])
def test_a_stalled_table_holds_up_no_other(site, tmp_path, culprit):
    rules = {"variant": "troublesome", "players": 2, "options": {"gate": str(tmp_path)}}
    stalled = site.visit(site.table(rules, "Ada", "sleeper" if culprit == "bot" else "Ben")["seats"][0])
    stalled.send("act", move="draw" if culprit == "bot" else "stall")
    wait_for((tmp_path / "waiting").exists)
    other = site.visit(site.table(staged("machiavelli", ["3H 4H 5H", "KD"]), "Cy", "greedy")["seats"][0])
    assert play_out(other)["winners"] == [0]
    (tmp_path / "open").touch()
    assert stalled.until(lambda snapshot: snapshot["at"] == (2 if culprit == "bot" else 1))


def test_a_stalled_move_does_not_lock_its_own_table(site, tmp_path):
    table = site.table({"variant": "troublesome", "players": 2, "options": {"gate": str(tmp_path)}}, "Ada", "Ben")
    stalled = site.visit(table["seats"][0])
    stalled.send("act", move="stall")
    wait_for((tmp_path / "waiting").exists)
    site.visit(table["seats"][0]).do("act", move="draw")
    (tmp_path / "open").touch()
    assert stalled.reply()["error"]["code"] == "stale"


def test_a_person_can_draw_while_a_search_for_a_play_is_stuck(site, tmp_path):
    remeld.register(Path(__file__).with_name("troublesome.py"))
    ada = site.visit(site.table(staged("troublesome", RUNS, gate=str(tmp_path)), "Ada", "Ben")["seats"][0])
    assert not (tmp_path / "waiting").exists()
    ada.send("hint")
    wait_for((tmp_path / "waiting").exists)
    ada.do("act", move="draw")
    (tmp_path / "open").touch()
    assert ada.snapshot["view"]["hand_sizes"] == [6, 5]


def test_a_failing_plugin_or_bot_is_told_to_the_host_alone_and_play_goes_on(site):
    ada = site.visit(site.table("troublesome", "Ada", "cheat")["seats"][0])
    assert [ada.refusal("act", move=move) for move in ("crash", "exit")] == ["server_failed"] * 2
    assert "seat 1 holds" in site.errors
    assert "seat 1 holds" not in "".join(ada.heard)
    ada.do("act", move="draw")
    assert ada.until(lambda snapshot: snapshot["at"] == 2)["log"] == [
        ["Cheat could not choose a move"],
        ["Cheat drew 1 card"],
    ]


def test_a_deleted_table_sends_its_clients_away(site):
    table = site.table("zap", "Ada", "Ben")
    ada = site.visit(table["seats"][0])
    site.http.delete(f"/api/tables/{table['seats'][0]}")
    ada.do("act", move="draw")
    site.http.delete(f"/api/tables/{table['key']}")
    assert ada.next_of("refused")["error"]["code"] == "unknown_link"
    with site.socket(table["seats"][0]) as again:
        assert json.loads(again.recv(PATIENCE))["error"]["code"] == "unknown_link"
