"""The lobby and the viewer, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import assert_accessible, control, press
from helpers.site import seated, seeded
from helpers.support import DATA


def test_the_lobby_sets_up_a_plugins_variant_and_deletes_it(site, open_page):
    page = open_page(site, "/")
    page.get_by_role("combobox", name="Game").select_option("spies")
    page.get_by_role("combobox", name="Players").select_option("2")
    page.get_by_text("Options", exact=True).click()
    expect(page.get_by_role("spinbutton", name="Min run")).to_have_value("3")
    page.get_by_label("Hand size").fill("999")
    page.get_by_label("Name 2").fill("Pat")
    expect(page.locator("#rules .trouble")).to_contain_text("hand_size")
    page.get_by_label("Hand size").fill("4")
    page.get_by_role("combobox", name="Seat 2").select_option("patient")
    page.get_by_label("Name 2").focus()
    expect(page.locator("#rules .trouble")).to_be_empty()
    expect(page.locator("#seats select")).to_have_count(2)
    assert_accessible(page)
    press(page, "Set up the table")
    page.get_by_label("Your name").fill("Ada")
    address = page.url
    control(page, "Sit here: Seat 1").click()
    expect(page.locator("#rack .card")).to_have_count(4)
    expect(control(page, "Peek…")).to_be_visible()
    expect(control(page, "Hint")).to_be_visible()
    expect(page.locator("#scores")).to_contain_text("Looks: [2,2]")
    page.goto(site.address)
    press(page, "Delete", "Delete it")
    expect(page.locator("#tables li")).to_have_count(0)
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("no such table")


def test_a_save_is_read_strictly_and_brings_its_seats(site, open_page):
    save = json.dumps(seeded("zap") | {"data": {"seats": seated("Łukasz", "Ben")}}, ensure_ascii=False)
    page = open_page(site, "/")
    expect(page.locator("#seats select")).to_have_count(4)
    page.get_by_text("Go on from a saved match").click()

    def choose(content):
        page.locator("#save").set_input_files({"name": "save.json", "mimeType": "text/plain", "buffer": content})

    choose(save.encode().replace(b"Ben", b"B\xe9n"))
    expect(page.locator("#trouble")).to_contain_text("not valid UTF-8")
    choose(save.encode("utf-16"))
    expect(page.locator("#resuming")).to_contain_text("dealt again")
    control(page, "Set up the table").click()
    expect(control(page, "Sit here: Łukasz")).to_be_visible()


@pytest.mark.parametrize("name", ["match-1.json", "records-1.jsonl"])
def test_the_viewer_steps_through_a_file(site, open_page, name):
    path = DATA / "formats" / name
    first = path.read_text().splitlines()[0]
    game = remeld.Match.from_json(first).games[0] if name.startswith("match") else remeld.Game.from_json(first)
    page = open_page(site, "/replay")
    page.get_by_label("Open a file").set_input_files(path)
    press(page, "Next")
    expect(page.locator("#status")).to_contain_text(f"Move 1 of {len(game.moves)}")
    page.get_by_role("slider").press("End")
    expect(page.locator("#felt .card")).to_have_count(len(game.view(None).table.cards + game.view(None).loose))
    expect(page.locator("#hands .card")).to_have_count(sum(map(len, game.hands)))
    assert_accessible(page)
    page.get_by_role("spinbutton").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_contain_text("deal 2 of")
