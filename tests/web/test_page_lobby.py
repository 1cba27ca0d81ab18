"""The first page, and who plays next, in a real browser."""

import json

import pytest
from playwright.sync_api import expect

from helpers.pages import assert_accessible, choose_file, control, press, resume, sit
from helpers.site import seated, seeded, staged


@pytest.mark.parametrize(
    ("open_either", "screen"), [("served", "phone"), ("file", "sideways")], indirect=["open_either"]
)
def test_one_tap_starts_a_game_against_a_bot(open_either, screen):
    page = open_either("/", screen)
    for shown in (control(page, "Play"), page.get_by_role("radio", name="Vatikan"), page.locator("#level")):
        expect(shown).to_be_in_viewport(ratio=1)
    expect(page.get_by_text("Yardsticks")).to_be_hidden()
    assert_accessible(page)
    control(page, "Play").tap()
    expect(page.locator("#rack .card")).to_have_count(14)
    expect(page.locator("#status")).to_contain_text("Your turn")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_game_and_the_level_are_described_and_remembered(open_either):
    page = open_either("/")
    page.get_by_role("radio", name="Shanghai").check()
    page.locator("#level").get_by_role("radio", name="1").check()
    expect(page.locator("#level-about")).to_contain_text("Beginner")
    press(page, "Rules")
    expect(page.get_by_role("dialog").get_by_role("heading").first).to_contain_text("Shanghai")
    assert_accessible(page)
    press(page, "Close", "Play")
    expect(page.locator("#seats li")).to_have_count(3)
    expect(page.locator("#seats li").last).to_contain_text("level 1")
    page.get_by_role("link", name="Remeld").click()
    expect(page.get_by_role("radio", name="Shanghai")).to_be_checked()
    expect(page.locator("#level-about")).to_contain_text("Beginner")
    page.get_by_role("link", name="Last game").click()
    expect(page.locator("#seats li")).to_have_count(3)
    address = page.url
    page.get_by_role("link", name="Remeld").click()
    press(page, "Delete", "Delete it")
    expect(page.locator("#tables li")).to_have_count(0)
    page.goto(address)
    expect(page.locator("#notice")).to_contain_text("no such table")


def test_the_folded_choices_set_up_a_plugins_variant_and_bot(site, open_page):
    page = open_page(site, "/")
    page.get_by_role("radio", name="Spies").check()
    for fold in ("Options", "Seats and hints"):
        page.get_by_text(fold, exact=True).click()
    hand_size = page.locator("#options [name=hand_size]")
    expect(page.locator("#options [name=suits]")).to_be_hidden()
    hand_size.fill("999")
    page.get_by_label("Name 2").fill("Pat")
    expect(page.locator("#refusal")).to_contain_text("999")
    expect(page.locator("#refusal")).not_to_contain_text("hand_size")
    hand_size.fill("4")
    page.get_by_role("combobox", name="Seat 2").select_option("patient")
    page.get_by_label("Name 2").focus()
    expect(page.locator("#refusal")).to_be_empty()
    assert_accessible(page)
    control(page, "Play").click()
    expect(page.locator("#rack .card")).to_have_count(4)
    expect(page.locator("#seats")).to_contain_text("Pat")
    expect(control(page, "Peek…")).to_be_visible()
    expect(control(page, "Hint")).to_be_visible()
    expect(page.locator("#scores")).to_contain_text("Looks: [2,2]")


def test_a_save_is_read_strictly_and_brings_its_seats(site, open_page):
    save = json.dumps(seeded("zap") | {"data": {"seats": seated("Łukasz", "Ben")}}, ensure_ascii=False)
    page = open_page(site, "/")
    page.get_by_text("Go on from a saved match").click()
    for content, words in {save.encode().replace(b"Ben", b"B\xe9n"): "not valid UTF-8", b"{": "not a saved"}.items():
        choose_file(page, "#save", content)
        expect(page.locator("#trouble")).to_contain_text(words)
    choose_file(page, "#save", save.encode("utf-16"))
    expect(page.locator("#resuming")).to_contain_text("dealt again")
    control(page, "Set up the table").click()
    expect(control(page, "Sit here: Łukasz")).to_be_visible()


def test_a_rematch_against_a_bot_has_the_same_rules(open_either):
    page = resume(open_either("/"), staged("machiavelli", ["3H 4H 5H", "KD"], hand_size=6))
    press(page, "Hint", "Lay it out", "End turn")
    expect(page.get_by_role("dialog")).to_contain_text("You won the match")
    page.get_by_role("dialog").get_by_role("button", name="Rematch").click()
    expect(page.locator("#rack .card")).to_have_count(6)


def test_two_people_have_a_rematch_and_a_bot_plays_for_the_one_who_leaves(site, open_page):
    table = site.table(staged("machiavelli", ["3H 4H 5H", "KD"], hand_size=6), "Ada", "Ben")
    ada, ben = (sit(open_page, site, token) for token in table["seats"])
    press(ada, "Hint", "Lay it out", "End turn")
    ada.get_by_role("dialog").get_by_role("button", name="Rematch").click()
    expect(control(ada, "Seat a bot: Ben")).to_be_visible()
    assert_accessible(ada)
    ben.get_by_role("dialog").get_by_role("button", name="Join the rematch").click()
    for page in (ada, ben):
        expect(page.locator("#rack .card")).to_have_count(6)
    address = ben.url
    ben.goto("about:blank")
    press(ada, "Draw")
    expect(ada.locator("#away")).to_contain_text("Ben has left")
    assert_accessible(ada)
    press(ada, "Let a bot play until they are back")
    expect(ada.locator("#status")).to_contain_text("Your turn")
    ben.goto(address)
    expect(ada.locator("#log")).to_contain_text("Ben came back")
