"""The table's page, in a real browser."""

import pytest
from playwright.sync_api import expect

import remeld
from helpers.pages import Finger, assert_accessible, card, control, drag, expect_piles, point, press, sit
from helpers.site import Site, staged

HANDS = ["3H 4H 5H 6H 9C", "6C 6S 7H 8H KD"]


def begun(site, variant="machiavelli", hands=HANDS):
    """A table at which Ada has laid 3H 4H 5H 6H, and Ben is to move."""
    return site.table(staged(variant, hands, "3H 4H 5H 6H"), "Ada", "Ben")


def test_two_people_and_a_bot_finish_a_deal(site, open_page):
    hands = ["r10 r11 r12 r13 k9", "b10 o10 k10 r9", "o11 o12 o13 k1"]
    table = site.table(staged("rummikub", hands), "Ada", "<b>Ben</b>", "greedy")
    ada, ben, watcher = (sit(open_page, site, token) for token in (*table["seats"][:2], table["invitation"]))
    card(ada, "r10").click()
    card(ada, "r11").click()
    press(ada, "New meld")
    expect(ada.locator("#status")).to_contain_text("a meld has at least 3")
    expect(ben.locator(".pile.invalid .card")).to_have_count(2)
    drag(ada, point(card(ada, "r12")), point(card(ada, "r11", "#felt"), 0.9))
    expect(ada.locator(".opening")).to_have_text("Opening: 33 of 30")
    press(ada, "Undo")
    expect_piles(watcher, "r10 r11")
    press(ada, "Redo", "End turn")
    expect(ben.locator("#status")).to_contain_text("Your turn")
    press(ben, "Hint", "Next step")
    expect(ben.locator("#steps")).to_contain_text("Step 1 of 1")
    expect_piles(ben, "r10 r11 r12 / b10 o10 k10")
    press(ben, "Lay it out", "End turn")
    expect_piles(ada, "r10 r11 r12 / b10 o10 k10 / o11 o12 o13")
    expect(ada.locator("#status")).to_contain_text("Your turn")
    card(ada, "r13").click()
    card(ada, "r12", "#felt").click()
    expect(ada.locator("#status")).to_contain_text("That works")
    press(ada, "End turn")
    expect(ben.locator("#status")).to_contain_text("Your turn")
    drag(ben, point(card(ben, "r9")), point(card(ben, "r10", "#felt"), 0.1))
    expect_piles(ben, "", "#rack")
    press(ben, "End turn")
    for page in (ada, ben, watcher):
        expect(page.get_by_role("dialog")).to_contain_text("won the match")
    expect(watcher.locator("#log")).to_contain_text("<b>Ben</b> went out")
    assert_accessible(ben)
    with ben.expect_download() as download:
        ben.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert remeld.Match.load(download.value.path()).is_over


def test_real_touches_move_parts_of_melds_on_a_phone(site, open_page):
    page = sit(open_page, site, begun(site)["seats"][1], "phone")
    finger = Finger(page)
    finger.drag(point(card(page, "7H")), point(card(page, "6H", "#felt"), 0.9))
    expect_piles(page, "3H 4H 5H 6H 7H")
    held = point(card(page, "6H", "#felt"))
    finger.hold(held, cards=2)
    finger.slide(held, point(control(page, "New meld")))
    expect_piles(page, "3H 4H 5H / 6H 7H")
    card(page, "8H").tap()
    card(page, "7H", "#felt").tap()
    expect_piles(page, "3H 4H 5H / 6H 7H 8H")
    finger.drag(point(card(page, "3H", "#felt")), point(page.locator("#rack")))
    expect(page.locator("#status")).to_contain_text("did not come from the hand")
    finger.drag(point(card(page, "KD")), point(card(page, "6C"), 0.1))
    expect_piles(page, "KD 6C / 6S", "#rack")
    control(page, "End turn").tap()
    expect(page.locator("#status")).to_contain_text("Ada is to move")
    control(page, "Sort").tap()
    control(page, "Sort").tap()
    expect_piles(page, "6C 6S / KD", "#rack")


def test_a_turn_needs_only_the_keyboard(site, open_page):
    page = sit(open_page, site, begun(site)["seats"][1])

    def type_keys(keys):
        for key in keys.split():
            page.keyboard.press(key)

    def tab_to(element, key="Tab"):
        for _ in range(20):
            if element.evaluate("element => element.contains(document.activeElement)"):
                return
            page.keyboard.press(key)
        pytest.fail("the keyboard does not reach it")

    expect_piles(page, "6C / KD / 6S / 7H 8H", "#rack")
    tab_to(page.locator("#rack"))
    type_keys("Space ArrowRight Space ArrowRight Space n")
    expect_piles(page, "3H 4H 5H 6H / 6C KD 6S")
    expect(page.get_by_role("group", name="Meld 2, invalid")).to_be_visible()
    tab_to(page.locator("#felt"), "Shift+Tab")
    type_keys("Home ArrowDown ArrowRight Space h")
    expect_piles(page, "3H 4H 5H 6H / 6C 6S")
    tab_to(page.locator("#felt"), "Shift+Tab")
    type_keys("Home ArrowDown ArrowLeft Enter ArrowRight Enter")
    expect_piles(page, "3H 4H 5H / 6C 6H 6S")
    type_keys("Control+z")
    expect_piles(page, "3H 4H 5H 6H / 6C 6S")
    type_keys("Control+y")
    expect_piles(page, "3H 4H 5H / 6C 6H 6S")
    tab_to(control(page, "End turn"))
    type_keys("Enter")
    expect(page.locator("#status")).to_contain_text("Ada is to move")


def test_a_restart_and_a_reload_in_mid_turn_lose_nothing(open_page, tmp_path):
    with Site(tmp_path) as site:
        ada, ben = (sit(open_page, site, token) for token in begun(site)["seats"])
        card(ben, "7H").click()
        card(ben, "6H", "#felt").click()
        expect_piles(ada, "3H 4H 5H 6H 7H")
        site.stop()
        expect(ben.get_by_role("alert")).to_contain_text("connection is lost")
        site.start()
        expect(ben.locator("#notice")).to_be_empty()
        ada.reload()
        expect_piles(ada, "3H 4H 5H 6H 7H")
        press(ben, "End turn")
        expect(ada.locator("#status")).to_contain_text("Your turn")


def test_one_invitation_seats_two_browsers_and_a_seat_moves_to_a_third(site, open_page):
    ada = open_page(site, "/")
    control(ada, "Play with friends").click()
    invitation = ada.get_by_label("Send this invitation").input_value().removeprefix(site.address)
    ben = open_page(site, invitation, "phone")
    ada.get_by_label("Your name").fill("Ada")
    control(ada, "Sit here: Seat 1").click()
    expect(ben.locator("#room li").first).to_have_text("Adahere")
    ben.get_by_label("Your name").fill("ada")
    control(ben, "Sit here: Seat 2").click()
    expect(ben.locator("#room .trouble")).to_contain_text("in use")
    assert_accessible(ben)
    ben.reload()
    ben.get_by_label("Your name").fill("Ben")
    control(ben, "Sit here: Seat 2").click()
    for page in (ada, ben):
        expect(page.locator("#rack .card")).to_have_count(14)
        expect(control(page, "Hint")).to_be_hidden()
        assert page.url == site.address + invitation
    other = open_page(site, invitation)
    expect(other.locator("#seats li")).to_have_count(2)
    expect(other.locator("#rack .card")).to_have_count(0)
    control(ben, "Move seat").click()
    other.goto(ben.get_by_label("Only for you").input_value())
    control(other, "Move my seat here").click()
    expect(other.locator("#rack .card")).to_have_count(14)
    expect(ben.locator("#notice")).to_contain_text("moved to another device")
    expect(ben.locator("#rack")).to_be_hidden()


def test_draw_asks_before_it_takes_a_play_back(site, open_page):
    page = sit(open_page, site, begun(site)["seats"][1])
    card(page, "KD").click()
    press(page, "New meld", "Draw", "Keep arranging", "Reset")
    card(page, "7H").click()
    card(page, "6H", "#felt").click()
    expect(page.locator("#status")).to_contain_text("That works")
    press(page, "Draw", "Make my play")
    expect(page.locator("#log")).to_contain_text("You laid")
    page = sit(open_page, site, begun(site)["seats"][1])
    press(page, "Hint", "Lay it out", "Draw", "Draw instead")
    expect(page.locator("#rack .card")).to_have_count(6)
    expect(page.locator("#seats li").last).to_contain_text("1 hint")


def test_the_next_deal_waits_behind_the_scores_even_after_a_reload(site, open_page):
    table = site.table(staged("machiavelli", ["3H 4H 5H", "KD"], match_deals=2), "Ada", "Ben", turn_seconds=600)
    ada, ben = (sit(open_page, site, token) for token in table["seats"])
    press(ada, "Hint", "Lay it out", "End turn")
    expect(ben.get_by_role("dialog").get_by_role("heading")).to_have_text("Ada won the deal")
    press(ben, "Next deal")
    expect(ben.locator("#status")).to_contain_text("Waiting for Ada")
    expect(ben.locator("#clock")).to_be_hidden()
    ada.reload()
    press(ada, "Next deal")
    expect(ben.locator("#status")).to_contain_text("Your turn")
    expect(ben.locator("#clock")).to_be_visible()


def test_a_joker_is_declared_and_a_plugins_action_is_offered(site, open_page):
    page = sit(open_page, site, begun(site, "tahiti", [HANDS[0], "6C 6S JK KD"])["seats"][1])
    for word in ("6C", "6S", "JK"):
        card(page, word).click()
    press(page, "New meld", "End turn")
    page.get_by_role("dialog").get_by_role("button", name="joker as 6 of diamonds").click()
    expect(page.locator("#status")).to_contain_text("Ada is to move")
    expect(card(page, "JK=6D", "#felt")).to_be_visible()
    page = sit(open_page, site, site.table(staged("zap", ["JK 2C 9D", "KD", "KS"]), "Ada", "Ben", "Cy")["seats"][0])
    press(page, "Zap…", "Cy")
    expect(page.locator("#seats li").nth(2)).to_contain_text("2 cards")
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("may zap any opponent")
    press(page, "Close", "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#log")).to_contain_text("You resigned")


def test_an_opponents_rearrangement_glides_into_place(site, open_page):
    table = begun(site)
    page = sit(open_page, site, table["seats"][0], motion="no-preference")
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = new Set();
        Element.prototype.animate = function (...given) {
            if (this.closest("#felt")) window.moved.add(this.dataset.word);
            return animate.apply(this, given);
        };
    }""")
    site.visit(table["seats"][1]).do("act", move={"table": "3H 4H 5H / 6C 6H 6S"})
    expect_piles(page, "3H 4H 5H / 6C 6H 6S")
    assert {"6C", "6H", "6S"} <= set(page.evaluate("() => [...window.moved]"))
    expect(page.locator("#felt .marked")).to_have_count(2)


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_eighty_tiles_fit_without_scrolling_and_axe_finds_nothing(site, open_page, screen):
    runs = [" ".join(f"{colour}{rank}" for rank in range(low, low + 3)) for colour in "bork" for low in (1, 4, 7)]
    melds = [*runs, *runs, "b10 o10 r10 k10", "b11 o11 r11 k11"]
    hand = "b10 o10 r10 k10 b11 o11 r11 k11 b12 o12 r12 k12 b13 j"
    save = staged("rummikub", [" ".join([*melds, "k13"]), hand, "o13", "r13"], " / ".join(melds))
    page = sit(open_page, site, site.table(save, "Ada", "Ben", "Cy", "Di", turn_seconds=3600)["seats"][1], screen)
    boxes = page.locator(".pile .card").evaluate_all("cards => cards.map(card => card.getBoundingClientRect())")
    size = page.viewport_size
    assert len(boxes) == 80 + 14
    assert all(box["width"] >= 22 and box["left"] >= 0 and box["right"] <= size["width"] for box in boxes)
    expect(page.locator(".scrolls")).to_have_count(0)
    expect(control(page, "End turn")).to_be_in_viewport(ratio=1)
    card(page, "b13").click()
    press(page, "New meld")
    assert_accessible(page)


def test_special_tiles_are_laid_in_order_and_further_colours_have_signs(site, open_page):
    save = staged("twist", ["r2 r3 mirror r3 r2 r4 r4 k1", "b1"], opening_points=9)
    page = sit(open_page, site, site.table(save, "Ada", "Ben")["seats"][0])
    press(page, "Hint", "Lay it out")
    expect(page.locator("#felt .card")).to_have_count(7)
    press(page, "Reset")
    expect_piles(page, "")
    card(page, "mirror").click()
    press(page, "New meld")
    for word, across, wanted in [("r3", 0.1, "r3 mirror"), ("r3", 0.9, "r3 mirror r3"), ("r2", 0.9, "r3 mirror r2 r3")]:
        drag(page, point(card(page, word)), point(card(page, "mirror", "#felt"), across))
        expect_piles(page, wanted)
    drag(page, point(page.locator("#felt .card").last), point(page.locator("#rack")))
    expect_piles(page, "r3 mirror r2")
    save = staged("machiavelli", ["b26 o26 r26 k26 g26 p26 w26 m26 m1", "b1"], suits=8, ranks=26)
    page = sit(open_page, site, site.table(save, "Ada", "Ben")["seats"][0])
    assert len(set(page.locator("#rack .sign").all_text_contents())) == 8
    press(page, "Hint", "Lay it out", "End turn")
    expect(page.locator("#felt").get_by_label("magenta 26")).to_be_visible()


def test_a_player_who_must_play_is_told_and_can_leave_it_to_the_game(site, open_page):
    table = site.table(staged("machiavelli", HANDS, "3H 4H 5H 6H", must_play="always"), "Ada", "Ben")
    ben = sit(open_page, site, table["seats"][1])
    expect(ben.locator("#status")).to_contain_text("you must lay cards")
    press(ben, "Play for me")
    expect(ben.locator("#status")).to_contain_text("Ada is to move")
    expect(ben.locator("#default-move")).to_be_hidden()
