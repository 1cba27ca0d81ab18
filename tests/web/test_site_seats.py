"""Who gets a seat, and what those without one can learn."""

import json
import secrets

import pytest

import remeld
from helpers.site import Site, seeded, staged
from helpers.support import finish
from remeld._web import transfers
from remeld._web.errors import RequestError
from remeld._web.stored import Link


def test_the_host_gets_no_seat_and_no_card_is_shown_until_all_are_there(site):
    table = site.invite("rummikub", "Seat 1", "greedy", "Seat 3")
    assert set(table) == {"key", "invitation"}
    invitation = table["invitation"]
    host, ada = site.visit(invitation), site.visit(site.take_seat(invitation, 0, name=" Ada "))
    assert (ada.hello["free"], ada.hello["seats"][0]["name"]) == ([2], "Ada")
    assert [ada.refusal("act", move="draw"), ada.refusal("resign")] == ["out_of_turn"] * 2
    assert [site.take_seat(invitation, seat, name="Eve") for seat in (0, 1, 3, -1)] == ["seat_taken"] * 4
    assert [site.take_seat(invitation, 2, name=name) for name in ("ADA", "Greedy", "You")] == ["name_taken"] * 3
    assert site.take_seat(table["key"], 2, name="Eve") == "unknown_link"
    token = site.take_seat(invitation, 2, name="Ben")
    assert (ada.refusal("act", move="draw"), ada.snapshot, host.snapshot) == ("out_of_turn", None, None)
    assert len(site.visit(token).until(lambda snapshot: True)["view"]["hand"]) == 14
    assert ada.until(lambda snapshot: True)["turn"]
    assert "hand" not in host.until(lambda snapshot: True)["view"]
    assert token not in "".join([*host.heard, *ada.heard])
    assert host.refusal("transfer") == "onlooker"


def test_a_claim_can_be_repeated_but_takes_only_one_seat(site):
    invitation, token = site.invite("zap", "Seat 1", "Seat 2")["invitation"], secrets.token_hex(18)
    assert [site.take_seat(invitation, seat, token, name="Ada") for seat in (0, 0, 1)] == [token, token, "seated"]


def test_a_seat_moves_once_and_only_by_its_own_code(site):
    table = site.table("zap", "Ada", "Ben")
    invitation, ada = table["invitation"], site.visit(table["seats"][0])
    replaced, code = (ada.do("transfer")["code"] for _ in range(2))
    assert [site.take_seat(invitation, 0, code=replaced), site.take_seat(invitation, 1, code=code)] == ["bad_code"] * 2
    assert site.visit(site.take_seat(invitation, 0, code=code)).snapshot["view"] == ada.snapshot["view"]
    assert ada.next_of("refused")["error"]["code"] == "seat_moved"
    assert site.take_seat(invitation, 0, code=code) == "bad_code"
    assert site.http.get(f"/api/links/{table['seats'][0]}/handbook").status_code == 404


def test_a_code_runs_out(monkeypatch):
    codes, seat, now = transfers.Transfers(), Link("token", "table", 0), [0]
    monkeypatch.setattr(transfers.time, "monotonic", lambda: now[0])
    code, now[0] = codes.issue(seat), 600
    with pytest.raises(RequestError, match="out of date"):
        codes.redeem(seat, code)


def leave(client, *others):
    client.socket.close()
    for other in others:
        while client.hello["seat"] in other.next_of("present")["seats"]:
            pass


def test_a_bot_plays_for_someone_who_has_left_until_they_are_back(site):
    table = site.table(seeded("rummikub"), "Ada", "Ben")
    ada, ben, watcher = map(site.visit, [*table["seats"], table["invitation"]])
    ada.do("act", move="draw")
    assert [ada.refusal("seat_bot", seat=seat) for seat in (0, 1, 2)] == ["not_away", "not_away", "bad_input"]
    leave(ben, ada)
    assert watcher.refusal("seat_bot", seat=1) == "onlooker"
    ada.do("seat_bot", seat=1)
    assert watcher.until(lambda snapshot: snapshot["stand_ins"])["log"] == [["A bot plays for Ben"]]
    ada.until(lambda snapshot: snapshot["at"] == 2)
    ben = site.visit(table["seats"][1])
    assert ada.until(lambda snapshot: not snapshot["stand_ins"])["log"] == [["Ben came back"]]
    ada.do("act", move="draw")
    ben.until(lambda snapshot: snapshot["turn"])
    ben.do("act", move="draw")


def test_no_deal_waits_for_someone_whose_bot_plays_nor_stops_when_they_return(site):
    table = site.table(staged("machiavelli", ["3H 4H 5H", "KD"], match_deals=2), "Ada", "Ben")
    ada = site.visit(table["seats"][0])
    ada.do("seat_bot", seat=1)
    ada.do("act", move={"table": "3H 4H 5H"})
    ada.do("seen", deals=1)
    ada.until(lambda snapshot: snapshot["turn"])
    site.visit(table["seats"][1])
    assert ada.until(lambda snapshot: not snapshot["stand_ins"])["turn"]


def test_a_reload_loses_no_seat_to_a_bot(tmp_path):
    with Site(tmp_path, "--pause", 60) as site:
        ada, ben = map(site.visit, site.table("zap", "Ada", "Ben")["seats"])
        leave(ben, ada)
        assert ada.refusal("seat_bot", seat=1) == "not_away"


def test_a_bot_takes_a_seat_that_nobody_came_for(site):
    invitation = site.invite("rummikub", "Seat 1", "Seat 2")["invitation"]
    ada = site.visit(site.take_seat(invitation, 0, name="Ada"))
    ada.do("seat_bot", seat=1)
    assert ada.until(lambda snapshot: True)["turn"]
    assert site.take_seat(invitation, 1, name="Eve") == "seat_taken"


def test_the_first_offer_of_a_rematch_stands_until_its_table_is_deleted(site):
    table = site.table({"variant": "rummikub", "players": 2, "options": {"hand_size": 5}}, "Ada", "Ben")
    ada, ben = map(site.visit, table["seats"])
    assert ada.refusal("rematch") == "not_over"
    ada.do("resign")
    save = site.http.get(f"/api/links/{table['invitation']}/save").json()
    first, second = (site.invite(save, "Ada", "Ben", restart=True) for _ in range(2))
    offers = [None, first["invitation"], second["invitation"], None]
    assert [ben.do("rematch", invitation=offer) for offer in offers] == [None, *[first["invitation"]] * 3]
    ada.until(lambda snapshot: snapshot["has_rematch"])
    site.http.delete(f"/api/tables/{first['key']}")
    assert ada.do("rematch", invitation=second["invitation"]) == second["invitation"]
    again = site.visit(site.table(save, "Ada", "Ben", restart=True)["seats"][0])
    assert (again.hello["cards_known"], again.snapshot["view"]["hand_sizes"]) == (False, [5, 5])
    assert again.snapshot["view"]["hand"] != save["deals"][0]["hands"][0]


def test_hints_are_off_where_two_people_play(site):
    shared, alone = (site.visit(site.table("zap", "Ada", other, hints=None)["seats"][0]) for other in ("Ben", "greedy"))
    assert shared.refusal("hint") == "no_hints"
    assert "result" in alone.ask("hint")


def test_a_hint_is_shown_to_all_and_counted_once_a_move(site):
    table = site.table(staged("machiavelli", ["3H 4H 5H 9C", "KD"]), "Ada", "Ben", hints=True)
    ada, ben = map(site.visit, table["seats"])
    assert [ada.do("hint")["cards"] for _ in range(2)] == [["3H", "4H", "5H"]] * 2
    assert ben.until(lambda snapshot: any(snapshot["hints_used"]))["log"] == [["Ada asked for a hint"]]
    assert "3H" not in "".join(ben.heard)
    assert site.visit(table["invitation"]).snapshot["hints_used"] == [1, 0]


@pytest.mark.parametrize("finished", [0, 1])
def test_the_owner_of_a_save_knows_none_of_the_cards_that_people_go_on_with(site, finished):
    match = remeld.Match("rummikub", 2, seed=1, match_deals=3)
    if finished:
        finish(match.game)
    match.apply("draw")
    table = site.table(json.loads(match.to_json()), "Ada", "Ben", keep_cards=False)
    ada = site.visit(table["seats"][0])
    assert (ada.hello["cards_known"], ada.snapshot["totals"]) == (False, list(match.totals))
    ada.do("resign")
    played = remeld.Match.from_json(site.http.get(f"/api/links/{table['invitation']}/save").text)
    assert (played.seed != match.seed, played.results[:finished]) == (True, match.results)
    match.undo()
    assert played.games[finished].stock != match.game.stock


def test_guests_are_told_before_they_sit_down_if_a_saves_cards_are_kept(site):
    assert site.visit(site.invite(seeded("zap"), "Ada", "Ben", keep_cards=True)["invitation"]).hello["cards_known"]
    alone = site.visit(site.table(staged("zap", ["3H", "KD"]), "Ada", "greedy", keep_cards=False)["seats"][0])
    assert (alone.hello["cards_known"], alone.snapshot["view"]["hand"]) == (False, ["3H"])
