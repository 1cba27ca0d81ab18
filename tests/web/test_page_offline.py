"""Playing in dist/play.html, opened from a disk in a real browser."""

import json

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import Finger, assert_accessible, card, choose_file, control, point, press, resume
from helpers.site import seated, staged
from helpers.support import DATA, run

_WORDS = "cards => cards.map(card => card.dataset.word)"
_MELDS = "piles => piles.map(pile => [...pile.querySelectorAll('.card')].map(card => card.dataset.word))"
_TURN_OR_END = """() => document.querySelector("dialog.ending") ? "end"
    : document.querySelector(".my-turn") && !document.querySelector('[aria-busy="true"]') && "turn" """
_STORE = """([key, table]) => new Promise((resolve) => {
    indexedDB.open("remeld").onsuccess = ({ target: { result } }) => {
        const transaction = result.transaction("tables", "readwrite");
        transaction.objectStore("tables").put(table, key);
        transaction.oncomplete = resolve;
    };
})"""


def hand_of(page):
    return page.locator("#rack .card").evaluate_all(_WORDS)


def play_deal(page, rules, player):
    """Lays the melds that the hand holds, or adds a card to a meld, or draws. Gives how often it did each."""
    counts = {"melds": 0, "additions": 0, "draws": 0}
    while page.wait_for_function(_TURN_OR_END).json_value() == "turn":
        hand, opened = [word for word in hand_of(page) if word != "j"], counts["melds"] > 0
        held, lines = page.locator("#rack .card").count(), page.locator("#log p").count()
        if hint := remeld.Position(rules, "", hand, opened=opened).solve():
            for meld in hint.play.table:
                player.lay(words := str(meld).split())
                expect(page.locator("#rack .card")).to_have_count(held := held - len(words))
            kind = "melds"
        elif addition := opened and find_addition(page, rules, hand):
            player.add(*addition)
            expect(page.locator("#rack .card")).to_have_count(held - 1)
            kind = "additions"
        else:
            kind = "draws"
        player.draw() if kind == "draws" else player.press(control(page, "End turn"))
        counts[kind] += 1
        expect(page.locator("#log p")).not_to_have_count(lines)
    return counts


def find_addition(page, rules, hand):
    """A card, and the meld that takes it, if need be by splitting."""
    piles = page.locator("#felt .pile")
    for place, meld in enumerate(piles.evaluate_all(_MELDS)):
        if "=" not in "".join(meld) and (hint := remeld.Position(rules, " ".join(meld), hand).solve(most=1)):
            return str(hint.play.cards), piles.nth(place).locator(".card").last


class Touches:
    def __init__(self, page):
        self._page, self._finger = page, Finger(page)

    def press(self, element):
        self._finger.touch("Start", point(element))
        self._finger.touch("End")

    def lay(self, words):
        for count, word in enumerate(words, 1):
            self.press(card(self._page, word))
            expect(self._page.locator('#rack [aria-pressed="true"]')).to_have_count(count)
        self.press(control(self._page, "New meld"))

    def add(self, word, last):
        self._finger.drag(point(card(self._page, word)), point(last, 0.9))

    def draw(self):
        self.press(self._page.locator("#stock"))


class Keys:
    def __init__(self, page):
        self._page = page

    def reach(self, element, key="Tab"):
        found = element.element_handle()
        for _ in range(30):
            if found.evaluate("element => element.contains(document.activeElement)"):
                return
            self._page.keyboard.press(key)
        pytest.fail("the keyboard does not reach it")

    def press(self, element):
        self.reach(element)
        self._page.keyboard.press("Enter")

    def pick(self, region, element):
        self.reach(self._page.locator(region), "Shift+Tab")
        place = element.evaluate("card => [...card.closest('section').querySelectorAll('button')].indexOf(card)")
        for key in ("Home", *["ArrowRight"] * place, "Space"):
            self._page.keyboard.press(key)

    def lay(self, words):
        for word in words:
            self.pick("#rack", card(self._page, word))
        self._page.keyboard.press("n")

    def add(self, word, last):
        self.pick("#rack", card(self._page, word))
        self.pick("#felt", last)

    def draw(self):
        self.press(control(self._page, "Draw"))


def test_a_whole_deal_by_touch_on_a_phone(open_file):
    page = open_file("/", "phone")
    player = Touches(page)
    for element in (page.locator("#level").get_by_role("radio", name="7"), control(page, "Play")):
        player.press(element)
    assert all(play_deal(page, remeld.rules("rummikub", 2), player).values())
    expect(page.get_by_role("dialog")).to_contain_text("won the deal")
    assert_accessible(page)
    player.press(control(page, "Next deal"))
    expect(page.locator("#status")).to_contain_text("Your turn")
    expect(page.locator("#deal")).to_contain_text("2 of")


def test_a_whole_deal_by_keyboard(open_file):
    page = open_file()
    player = Keys(page)
    player.reach(page.get_by_role("radio", name="Rummikub"))
    player.reach(page.get_by_role("radio", name="Machiavelli"), "ArrowLeft")
    expect(page.locator("#sample .paper").first).to_be_visible()
    player.press(control(page, "Play"))
    assert all(play_deal(page, remeld.rules("machiavelli", 2), player).values())
    player.press(page.get_by_role("dialog").get_by_role("link", name="Review deal 1"))
    expect(page.locator("#status")).to_contain_text("As dealt")


def test_a_reload_keeps_the_turn_and_a_tab_that_falls_behind_changes_nothing(open_file):
    page = resume(open_file(), staged("machiavelli", ["3H 4H 5H 9C", "KD KS"]))
    press(page, "Hint", "Lay it out")
    page.reload()
    expect(page.locator("#status")).to_contain_text("That works")
    expect(page.locator("#seats")).to_contain_text("1 hint")
    other = page.context.new_page()
    other.goto(page.url)
    press(other, "End turn")
    expect(other.locator("#log")).to_contain_text("drew")
    press(page, "Reset")
    expect(page.locator("#notice")).to_contain_text("another tab")
    page.reload()
    expect(page.locator("#log")).to_contain_text("You laid")
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert remeld.Match.load(download.value.path()).result.winners == (1,)


def test_the_page_answers_while_a_bot_thinks_for_ever(open_file):
    page = open_file()
    page.context.add_init_script("Worker.prototype.postMessage = () => { window.isAsked = true; }")
    page.reload()
    resume(page, staged("machiavelli", ["3H 4H 5H 9C", "KD KS"]) | {"data": {"seats": seated("Ada", "master")}})
    press(page, "Draw")
    page.wait_for_function("() => window.isAsked")
    card(page, "3H").click()
    press(page, "New meld")
    expect(card(page, "3H", "#felt")).to_be_visible()
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("dialog.ending")).to_contain_text("Master won the match")


def test_a_users_variant_is_played_and_a_match_keeps_the_version_that_it_began_with(open_file, tmp_path):
    def add(hand_size):
        rules = tmp_path / "short.toml"
        rules.write_text(f'base = "rummikub"\n[options]\nhand_size = {hand_size}\n')
        expect(control(page, "Play")).to_be_visible()
        with page.expect_event("load"):
            choose_file(page, "#variant-file", run("bundle", rules).stdout.encode("utf-16"))
        expect(page.get_by_role("radio", name="Short")).to_be_checked()
        control(page, "Play").click()
        expect(page.locator("#rack .card")).to_have_count(hand_size)
        return page.url

    page = open_file()
    expect(control(page, "Play")).to_be_visible()
    choose_file(page, "#variant-file", {"format": 3})
    expect(page.locator("#trouble")).to_contain_text("variants")
    first = add(5)
    press(page, "Draw")
    expect(page.locator("#log p")).to_have_count(2)
    page.get_by_role("link", name="Remeld").click()
    add(8)
    page.goto(first)
    expect(page.locator("#rack .card")).to_have_count(6)
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("5 tiles")


def test_a_stored_table_of_format_1_opens_and_a_newer_one_is_refused(open_file):
    table, page = json.loads((DATA / "formats" / "play-table-1.json").read_text()), open_file()
    expect(control(page, "Play")).to_be_visible()
    start = page.url
    page.evaluate(_STORE, ["old", table])
    page.evaluate(_STORE, ["new", table | {"format": 2}])
    page.goto(f"{start}#table/old")
    expect(page.locator("#status")).to_contain_text("That works")
    page.goto(f"{start}#table/new")
    expect(page.locator("#notice")).to_contain_text("needs a newer version")
