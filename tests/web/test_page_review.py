"""The review of a deal, in a real browser."""

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import assert_accessible, choose_file, control, expect_piles, press, resume
from helpers.site import missed_win, seated
from helpers.support import DATA


@pytest.mark.parametrize(
    ("open_either", "name"), [("served", "match-1.json"), ("file", "records-1.jsonl")], indirect=["open_either"]
)
def test_it_steps_through_a_file(open_either, name):
    path = DATA / "formats" / name
    first = path.read_text().splitlines()[0]
    game = remeld.Match.from_json(first).games[0] if name.startswith("match") else remeld.Game.from_json(first)
    page = open_either("/replay")
    expect(page.locator("#status")).to_contain_text("Open a saved game")
    page.get_by_label("Open a file").set_input_files(path)
    press(page, "Next")
    expect(page.locator("#status")).to_contain_text(f"Move 1 of {len(game.moves)}")
    page.get_by_role("slider").press("End")
    expect(page.locator("#felt .card")).to_have_count(len(game.view(None).table.cards + game.view(None).loose))
    expect(page.locator("#hands .card")).to_have_count(sum(map(len, game.hands)))
    page.get_by_role("spinbutton").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_contain_text("deal 2")
    choose_file(page, "#file", b"[1]")
    expect(page.locator("#trouble")).to_contain_text("not a record or a save")


def test_a_missed_win_is_shown_and_opens_in_the_solver_and_at_a_new_table(open_either):
    save = missed_win(match_deals=2, jokers=0)
    save["data"] = {"seats": seated("Ada", "greedy")}
    page = resume(open_either("/", "phone"), save)
    press(page, "Draw")
    page.get_by_role("dialog").get_by_role("link", name="Review deal 1").tap()
    expect(page.locator("#lapses li")).to_have_count(1)
    expect(page.locator("#assumed")).to_contain_text("club")
    expect(page.locator("#deals")).to_be_hidden()
    page.get_by_role("button", name="Better: lay 4 tiles").tap()
    expect(page.locator("#status")).to_contain_text("chose to draw")
    expect(page.locator("#status")).to_contain_text("(100%)")
    press(page, "Show better")
    expect(page.locator("#felt .marked")).to_have_count(4)
    assert_accessible(page)
    control(page, "Open in solver").tap()
    expect_piles(page, "r6 r7 r8 r9", "#rack")
    assert "o.jokers=0" in page.url
    page.go_back()
    expect(page.locator("#status")).to_contain_text("chose to draw")
    control(page, "Play on").tap()
    press(page, "Hint", "Lay it out", "End turn")
    expect(page.get_by_role("dialog")).to_contain_text("You won the deal")
